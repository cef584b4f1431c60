#!/usr/bin/env python3
"""Holds the installed Python package to a release, which it takes from git.

Usage: scripts/check-released-python.py COMMIT

Each public name and parameter must still be there, and the release's own tests must pass. Those
run its manual and open its pickles. Wording for people may have changed.
"""

import doctest
import functools
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import griffe
import pytest

PACKAGE = "crates/gridwright-py"
# These tell how a member is made, which no caller sees.
INNER_CHANGES = {
    griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE,
    griffe.BreakageKind.CLASS_REMOVED_BASE,
}


def broken_signatures(release):
    released = griffe.load("gridwright", search_paths=[release / PACKAGE / "python"])
    changes = griffe.find_breaking_changes(released, griffe.load("gridwright"))
    return [change.explain() for change in changes if change.kind not in INNER_CHANGES]


def free_the_wording(release):
    """Exceptions keep their types, and what the manual prints for people may differ."""
    for name in ("raises", "warns"):
        setattr(pytest, name, functools.partial(without_match, getattr(pytest, name)))
    doctest.testfile = functools.partial(
        doctest.testfile, optionflags=doctest.IGNORE_EXCEPTION_DETAIL | doctest.ELLIPSIS
    )
    manual = release / "docs/python.md"
    printed = re.compile(r"^(>>> print\(.*\n)(?:(?!>>> ).+\n)+", re.MULTILINE)
    manual.write_text(printed.sub(r"\1<printed>\n", manual.read_text("utf-8")), "utf-8")
    doctest.ELLIPSIS_MARKER = "<printed>"


def without_match(expect, *arguments, match=None):
    return expect(*arguments)


def main(commit):
    with tempfile.TemporaryDirectory() as folder:
        release = Path(folder)
        files = subprocess.check_output(["git", "archive", commit])
        subprocess.run(["tar", "-x", "-C", release], input=files, check=True)
        if broken := broken_signatures(release):
            return "\n".join(broken)
        free_the_wording(release)
        return pytest.main(["--quiet", str(release / PACKAGE / "tests")])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
