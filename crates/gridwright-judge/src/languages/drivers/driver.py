"""Runs the solution that prepare.py has compiled.

The first argument is "function" or "program". With no other, it runs once on standard input.
With a file's name, each byte of standard input runs it on that file in a forked process, and
each output is followed by a zero byte.
"""

import marshal
import os
import sys


def serve(input_file: str) -> None:
    """Returns only in the children, once for each case."""
    for common_module in ("collections", "copy", "heapq", "itertools", "math"):
        __import__(common_module)
    while os.read(0, 1):
        child = os.fork()
        if child == 0:
            os.dup2(os.open(input_file, os.O_RDONLY), 0)
            return
        if os.waitpid(child, 0)[1] != 0:
            os._exit(1)
        os.write(1, b"\0")
    os._exit(0)


def load(name: str) -> dict:
    module = sys.modules[name] = type(sys)(name)
    module.__file__ = os.path.abspath("solution.py")
    with open("solution.code", "rb") as compiled:
        code = marshal.loads(compiled.read())
    exec(code, vars(module))  # noqa: S102
    return vars(module)


def call_function() -> None:
    # Importing json would take longer than most cases do.
    rows = [[int(c) for c in row if c in "01"] for row in sys.stdin.read().split("]")]
    names = load("solution")
    if "solution" not in names and "Solution" not in names:
        sys.exit("It has no function solution(board).")
    function = names.get("solution") or names["Solution"]().solution
    answer = function([row for row in rows if row])
    if isinstance(answer, float) and answer.is_integer():
        answer = int(answer)
    sys.stdout.write(f"\x1ereturned:{answer}\n")
    sys.stdout.flush()
    # Tearing the interpreter down would take longer than the case did.
    os._exit(0)


if len(sys.argv) > 2:
    serve(sys.argv.pop())
if sys.argv.pop() == "function":
    call_function()
else:
    load("__main__")
