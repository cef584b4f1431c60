"""Running the shark rules to their end."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Cell, Source, content, count, file_or_content
from ._result import Result


@dataclass(frozen=True)
class Shark:
    """A shark at one tick."""

    number: int
    at: Cell
    heading: str


@dataclass(frozen=True, eq=False)
class Tick:
    """The whole state at one tick."""

    tick: int
    sharks: list[Shark]
    """Those that have not left, by number."""
    owner: NDArray[np.uint32]
    """For each cell, the number of the shark whose scent it has, or 0."""
    left: NDArray[np.uint32]
    """For each cell, the ticks until its scent is gone."""


class Simulation(Result):
    """How a run of the sharks turns out. It prints as a sentence."""

    outcome: Literal["ends", "cycle", "undecided"]
    tick: int
    """When one shark is left; the first tick whose state comes back; or the last one allowed."""
    period: int | None
    """For a cycle, the fewest ticks after which the state comes back."""

    _PICKLED = ("outcome", "tick", "period", "_text", "_input")

    def __init__(self, source: bytes, ticks: int) -> None:
        self._input = source
        result, self._text = _native.World(source).simulate(ticks)
        self.outcome, self.tick = result["outcome"], result["tick"]
        self.period = result.get("period")
        last_tick, text = self._last_tick(), self._text
        self._draw = lambda: _native.World(source).picture(last_tick, text)

    def trace(self) -> Iterator[Tick]:
        """Each tick in turn, from 0 to the one that settles the outcome."""
        world = _native.World(self._input)
        for tick in range(self._last_tick() + 1):
            yield Tick(tick, [Shark(**shark) for shark in world.tick()["sharks"]], *world.scents())
            world.step()

    def _last_tick(self) -> int:
        return self.tick + (self.period or 0)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Simulation(outcome={self.outcome!r}, tick={self.tick}, period={self.period})"


def simulate(source: Source, *, ticks: int = 10_000_000) -> Simulation:
    """Run an input of the sharks problem until it ends or repeats, for at most `ticks`.

    `source` is the text or a path. A string with no line break is the name of a file.
    """
    return Simulation(content(file_or_content(source)), count(ticks, "ticks", least=0))
