#!/usr/bin/env python3
"""Fills in a transcript of command lines with what a release's binary answers.

Usage: scripts/freeze-commands.py BINARY crates/gridwright-cli/tests/released/VERSION
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# Only the type of these fields is promised. They are wording, or follow from the generated cases.
WORDING = {"detail", "diagnosis", "error", "explanation", "notes", "reason"}
SEARCHED = {"cases", "expected", "got", "in", "input", "out"}
TYPES = {str: "<string>", int: "<number>", list: "<array>", type(None): "<any>"}


def promised(line, command):
    if not line.startswith("{"):
        return line
    row = json.loads(line)
    searched = {name for name in SEARCHED if row.get(name) is not None and "--cases" not in command}
    row |= {name: TYPES[type(row[name])] for name in (WORDING & row.keys()) | searched}
    return json.dumps(row, separators=(",", ":"), ensure_ascii=False)


def unused_flags(binary, commands):
    def listed(pattern, *arguments):
        text = subprocess.check_output([binary, *arguments, "--help"], text=True)
        return re.findall(pattern, text, re.MULTILINE)

    for name in set(listed(r"^  (\w+)  ")) - {"help"}:
        words = {
            word for line in commands if f"gridwright {name} " in line for word in line.split()
        }
        for flag in set(listed(r"^  (?:-\w, |    )(--[\w-]+)", name)) - words - {"--help"}:
            yield f"{name} {flag}"


def main(binary, folder):
    transcript = folder / "transcript.txt"
    lines = [line for line in transcript.read_text().splitlines() if line[:2] in ("", "# ", "$ ")]
    if unused := sorted(unused_flags(binary, [line for line in lines if line.startswith("$")])):
        raise SystemExit(f"no command line has these yet: {', '.join(unused)}")
    filled = []
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "gridwright").symlink_to(binary.resolve())
        os.environ["PATH"] = f"{scratch}:{os.environ['PATH']}"
        os.chdir(shutil.copytree(folder, Path(scratch, "files")))
        for line in lines:
            filled.append(line)
            if line.startswith("$ "):
                ran = subprocess.run(line[2:], shell=True, input="", capture_output=True, text=True)
                filled += [f"? {ran.returncode}"] * (ran.returncode != 0)
                filled += [promised(printed, line) for printed in ran.stdout.splitlines()]
    transcript.write_text("\n".join(filled) + "\n")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        raise SystemExit(__doc__)
    main(*(Path(argument).absolute() for argument in sys.argv[1:]))
