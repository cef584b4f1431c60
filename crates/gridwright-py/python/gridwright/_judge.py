"""The four judge problems."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arguments import Source, board, content
from ._result import Result


def solve(problem: str, text: Source | ArrayLike, *, strict: bool = False) -> str:
    """The judge's output for an input of "sharks", "racetrack", "keys" or "monkey".

    `text` is the input itself, or a `pathlib.Path` to it; a racetrack may also be nested lists or
    an array. Damaged input raises ValueError, and so with `strict` does one that breaks a limit or
    guarantee of the problem's statement.
    """
    return _input(problem, text, strict, explain=False).solve()["output"]


class Explanation(Result):
    """The judge's output, and why. It prints as lines for people, with positions as ``x,y``."""

    output: str
    """What `solve` returns."""

    _PICKLED = ("output", "_text")

    def __init__(self, native: _native.Input) -> None:
        result = native.solve()
        self.output, self._text = result["output"], result["explanation"]
        self._draw = native.picture

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Explanation(output={self.output!r})"


def explain(problem: str, text: Source | ArrayLike, *, strict: bool = False) -> Explanation:
    """Like `solve`, with the reason for the answer in words and as a picture."""
    return Explanation(_input(problem, text, strict, explain=True))


def _input(problem: str, text: Any, strict: bool, explain: bool) -> _native.Input:
    if isinstance(text, list | tuple | np.ndarray) and problem.lower() == "racetrack":
        # Adding 0 makes numbers of truth values.
        text = str((board(text, "board") + 0).tolist())
    return _native.Input(problem, content(text), strict, explain)
