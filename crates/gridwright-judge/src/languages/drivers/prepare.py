"""Compiles a solution for the driver, and prints where this interpreter is.

The first argument is "function" or "program".
"""

from __future__ import annotations

import ast
import marshal
import sys


def without_trials(statements: list[ast.stmt]) -> list[ast.stmt]:
    """Drops what an author added to try the function out, such as `print(solution(sample))`.

    It would run before every case, and leave its state behind or wait for input.
    """
    tainted = {"solution", "Solution", "input", "stdin", "open"}
    kept = []
    for statement in statements:
        used, bound = set(), set()
        for node in ast.walk(statement):
            if isinstance(node, ast.Name):
                (bound if isinstance(node.ctx, ast.Store) else used).add(node.id)
            elif isinstance(node, ast.Attribute):
                used.add(node.attr)
        if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
            if used & tainted:
                tainted.add(statement.name)
        elif used & tainted and "solution" not in bound:
            tainted |= bound
            continue
        else:
            tainted -= bound - {"solution"}
        kept.append(statement)
    return kept


def main() -> None:
    sys.tracebacklimit = 0
    with open("solution.py", "rb") as source:
        tree = ast.parse(source.read(), "solution.py")
    if sys.argv[1] == "function":
        tree.body = without_trials(tree.body)
    with open("solution.code", "wb") as compiled:
        marshal.dump(compile(tree, "solution.py", "exec", dont_inherit=True), compiled)
    print(sys.executable)


main()
