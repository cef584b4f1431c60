"""What a check finds."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from . import _native
from ._arguments import Cell
from ._result import Result


@dataclass(frozen=True)
class Thing:
    """Something in a level."""

    what: str
    """Its character in a text level, or its name in an editor's file."""
    at: Cell
    """Its (row, column). For a wide door, the first of its cells."""
    kind: str
    """One of key, door, treasure, exit, button, one-way and teleporter."""


@dataclass(frozen=True)
class Blocked(Thing):
    """A door that stays shut, between the player and the goal."""

    keys: tuple[Cell, ...]
    """Where its keys lie, then where its buttons are."""


@dataclass(frozen=True)
class Treasures:
    """A count of a level's treasures."""

    reachable: int
    """How many are reached in at least one play."""
    total: int
    is_exact: bool
    """False if the budget ran out, so that more may be reachable."""


@dataclass(frozen=True)
class Tour:
    """A shortest walk that meets the goal."""

    steps: int
    path: list[Cell | None]
    """Where the player is at the start and after each step; None is outside."""


class Report(Result):
    """The verdict on a level. It is true only if the level is safe, and prints as paragraphs."""

    level: str | None
    """The level's name within its file, if it has one."""
    verdict: Literal["safe", "softlock", "unfinishable", "undecided"]

    _PICKLED = (
        *("level", "verdict", "reason", "treasures", "spheres", "out_of_reach", "blocked"),
        *("witness", "witness_path", "witness_is_shortest", "tour", "_text"),
    )

    def __init__(self, native: _native.Report) -> None:
        self._native, self._draw = native, native.picture
        self.level, self.verdict = native.headline()

    @cached_property
    def reason(self) -> str:
        """The reason for the verdict, in a sentence for people, with positions as ``x,y``."""
        return str(self._data["reason"])

    @cached_property
    def treasures(self) -> Treasures:
        """How many treasures there are, and how many of them some play reaches."""
        return Treasures(**{"is_exact": True} | self._data["treasures"])

    @cached_property
    def spheres(self) -> list[list[Thing]]:
        """What is within reach at the start, then with those keys, and so on, if none is spent."""
        return [[Thing(**thing) for thing in sphere] for sphere in self._data["spheres"]]

    @cached_property
    def out_of_reach(self) -> list[Thing]:
        """What is in no sphere, and the treasures that no play reaches."""
        return [Thing(**thing) for thing in self._data["out_of_reach"]]

    @cached_property
    def witness(self) -> list[Thing] | None:
        """For a soft lock, the fewest choices that cannot be undone and lose the goal."""
        choices = self._data["witness"]
        return None if choices is None else [Thing(**thing) for thing in choices]

    @cached_property
    def witness_path(self) -> list[Cell | None] | None:
        """A walk that makes the choices of `witness`; None in it is outside."""
        return None if self.witness is None else list(self._data["witness_path"])

    @cached_property
    def witness_is_shortest(self) -> bool | None:
        """False if the budget ran out before it was proved that no fewer choices lose the goal."""
        return None if self.witness is None else bool(self._data.get("witness_is_shortest", True))

    @cached_property
    def blocked(self) -> list[Blocked] | None:
        """For an unfinishable level, the doors in the way. There are none if walls are to blame."""
        doors = self._data["blocked"]
        return None if doors is None else [Blocked(**door) for door in doors]

    @cached_property
    def tour(self) -> Tour | None:
        """With ``tour=True``, a shortest walk that meets the goal, if there is one."""
        tour = self._data.get("tour")
        return None if tour is None else Tour(**tour)

    @cached_property
    def _data(self) -> dict[str, Any]:
        return self._native.data()

    @cached_property
    def _text(self) -> str:
        return self._native.text()

    def __bool__(self) -> bool:
        return self.verdict == "safe"

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Report(level={self.level!r}, verdict={self.verdict!r})"
