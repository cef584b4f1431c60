"""What a check finds."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from . import _native
from ._arguments import Cell
from ._result import Result

# How the text of a first release's report begins each goal.
_GOALS_IN_WORDS = {
    "reach": "exit",
    "collect every treasure, then": "treasures, exit",
    "collect every treasure": "treasures",
    "collect every key": "keys",
}


@dataclass(frozen=True)
class Thing:
    """Something in a level."""

    what: str
    """Its character in a text level, or its name in an editor's file."""
    at: Cell
    """Its (row, column). For a wide door, the first of its cells."""
    kind: str
    """Its meaning as a rules file has it, such as key, door, one-way or block; or else ledge."""


@dataclass(frozen=True)
class Choice(Thing):
    """A step that cannot be undone, in a level with more than keys and doors.

    A block is `at` where it lay before that push.
    """

    direction: str
    """The way that the player goes: N (towards row 0), E, S or W."""
    step: int
    """Its index in `Report.witness_path`."""


@dataclass(frozen=True)
class Blocked(Thing):
    """A door, gate or exit that stays shut, between the player and the goal."""

    keys: tuple[Cell, ...]
    """Where its keys, switches and plates lie, then where its buttons are."""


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
    is_shortest: bool = True
    """False if the budget ran out, so that this is only the best walk that was found."""


@dataclass(frozen=True)
class Solution:
    """Some walk that meets the goal."""

    steps: int
    path: list[Cell | None]
    """Where the player is at the start and after each step; None is outside."""


class Report(Result):
    """The verdict on a level, which prints as paragraphs.

    It is true only if the verdict is safe, or finishable where no more than that was asked.
    """

    level: str | None
    """The level's name within its file, if it has one."""
    verdict: Literal["safe", "finishable", "softlock", "unfinishable", "undecided"]

    _PICKLED = (
        *("level", "verdict", "reason", "treasures", "spheres", "out_of_reach", "blocked"),
        *("witness", "witness_path", "witness_is_shortest", "tour", "_text"),
        *("goal", "assumed", "warnings", "obstacle", "solution"),
    )

    def __init__(self, native: _native.Report) -> None:
        self._native, self._draw = native, native.picture
        self.level, self.verdict = native.headline()

    @cached_property
    def reason(self) -> str:
        """The reason for the verdict, in a sentence for people, with positions as ``x,y``."""
        return str(self._data["reason"])

    @cached_property
    def goal(self) -> str:
        """One of "exit", "treasures, exit", "targets", "treasures" and "keys"."""
        return str(self._data["goal"])

    @cached_property
    def assumed(self) -> str:
        """The rules that the verdict rests on, in a few words for people."""
        return str(self._data["assumed"])

    @cached_property
    def warnings(self) -> list[str]:
        """What makes it doubtful that the file and the level were read as they were meant."""
        return list(self._data["warnings"])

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
        """For a soft lock, the fewest choices that cannot be undone and lose the goal.

        In a level with more than keys and doors, each is a `Choice`.
        """
        if (choices := self._data["witness"]) is None:
            return None
        return [Choice(**made) if "step" in made else Thing(**made) for made in choices]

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
    def obstacle(self) -> Thing | None:
        """What else is in the way of an unfinishable level: an exit, a teleporter, a ledge."""
        thing = self._data["obstacle"]
        return None if thing is None else Thing(**thing)

    @cached_property
    def solution(self) -> Solution | None:
        """With ``finishable=True``, some walk that meets the goal, if there is one."""
        walk = self._data.get("solution")
        return None if walk is None else Solution(**walk)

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

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "goal" in state["values"]:
            return
        # The first release kept these only in its text, and had none of the others.
        rows = dict(re.findall(r"^(Goal|Assumed) +(.*)$", self._text, re.MULTILINE))
        goals = (goal for words, goal in _GOALS_IN_WORDS.items() if rows["Goal"].startswith(words))
        self.goal, self.assumed = next(goals), rows["Assumed"]
        self.warnings, self.obstacle, self.solution = [], None, None

    def __bool__(self) -> bool:
        return self.verdict in ("safe", "finishable")

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Report(level={self.level!r}, verdict={self.verdict!r})"
