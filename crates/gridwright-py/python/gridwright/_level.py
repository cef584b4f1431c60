"""A level that is made in code."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from ._arguments import CellLike
from ._changes import Selection, select
from ._result import require_known_version

_PICKLE_VERSION = 1


class Level:
    """Walls, and the pieces that are placed among them. `check` and `check_each` take it.

    `walls` is an array in which true or non-zero is a wall. It is copied. `on` names the signals of
    switches that start on. `gravity` makes a side view, in which a jump rises `jump_height` cells
    and goes `jump_length` sideways: 1 and 1 by default.

    Each method places a piece on `at` and returns the level, so that calls can be chained. `at` is
    a ``(row, column)``, a list or an array of them, a boolean mask, or an index with a slice.
    Pieces and keywords are named as in a rules file. Mistakes that involve several pieces, such as
    two that cannot share a cell, are found when the level is checked.

    A condition is made of names, ``NAME >= N``, ``not``, ``and``, ``or`` and brackets. A name is a
    key, a signal, ``treasures``, ``all_treasures`` or ``all_targets``.

    >>> level = Level([[0, 0, 0, 1, 0]]).start((0, 0)).exit((0, 4))
    >>> level.key((0, 1), "brass").door((0, 3), "brass")
    Level(name=None, shape=(1, 5))
    """

    def __init__(
        self,
        walls: ArrayLike,
        *,
        name: str | None = None,
        on: str | Iterable[str] = (),
        gravity: bool = False,
        jump_height: int | None = None,
        jump_length: int | None = None,
    ) -> None:
        self._walls: NDArray[np.bool_] = np.ascontiguousarray(arguments.board(walls, "walls") != 0)
        self._settings: dict[str, Any] = {
            "name": _text_or_none(name, "name"),
            "on": _names(on, "on"),
            "gravity": _flag(gravity, "gravity"),
            **_jump(jump_height, jump_length),
        }
        self._pieces: list[dict[str, Any]] = []

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        rows, columns = self._walls.shape
        return rows, columns

    def start(self, at: Selection) -> Level:
        """Where the player starts. With no start, any border cell leads in from outside."""
        return self._place("start", at)

    def exit(self, at: Selection, *, when: str | None = None, walk_over: bool = False) -> Level:
        """An exit, which ends the play. Until `when` holds it is closed, or else `walk_over`."""
        when, walk_over = _text_or_none(when, "when"), _flag(walk_over, "walk_over")
        return self._place("exit", at, when=when, walk_over=walk_over)

    def treasure(self, at: Selection) -> Level:
        """A treasure."""
        return self._place("treasure", at)

    def key(
        self,
        at: Selection,
        key: str,
        *,
        removes: str | Iterable[str] = (),
        jump_height: int | None = None,
        jump_length: int | None = None,
    ) -> Level:
        """A key of this name. Picking it up first takes away every key named in `removes`.

        In a side view it may give a greater jump to whoever holds a key of its name.
        """
        key, jump = _text(key, "key"), _jump(jump_height, jump_length)
        return self._place("key", at, key=key, removes=_names(removes, "removes"), **jump)

    def door(
        self, at: Selection, key: str | None = None, *, cost: int = 1, merge: bool = True
    ) -> Level:
        """A door that `cost` keys of this name open, or a button. With no `key`, only a button.

        The cells of one call that touch are one door, unless `merge` is false.
        """
        key, cost = _text_or_none(key, "key"), arguments.count(cost, "cost", least=1)
        return self._place("door", at, key=key, cost=cost, merge=_flag(merge, "merge"))

    def button(self, at: Selection, opens: Selection) -> Level:
        """A button that opens, for good, the doors that have a cell among `opens`.

        Entering its cell presses it. If that is a wall, entering the floor beside it does.
        """
        return self._place("button", at, opens=self._cells(opens, "opens"))

    def one_way(self, at: Selection, heading: str) -> Level:
        """Floor that is left only toward ``"N"`` (towards row 0), ``"E"``, ``"S"`` or ``"W"``."""
        return self._place("one-way", at, heading=_text(heading, "heading"))

    def teleporter(self, at: Selection, to: CellLike, *, both_ways: bool = False) -> Level:
        """A cell that moves whoever steps onto it. `both_ways` puts one at `to` that leads back."""
        [end] = self._cells(arguments.cell(to, "to"), "to")
        return self._place("teleporter", at, to=end, both_ways=_flag(both_ways, "both_ways"))

    def block(self, at: Selection) -> Level:
        """A block. Stepping into it pushes it one cell, if that cell takes a block."""
        return self._place("block", at)

    def target(self, at: Selection) -> Level:
        """A target. With no exit, the goal is a block on every target."""
        return self._place("target", at)

    def pit(self, at: Selection) -> Level:
        """A pit, which is closed to the player. A block that enters is gone, and leaves floor."""
        return self._place("pit", at)

    def ice(self, at: Selection) -> Level:
        """Ice. A player or a block slides on until it is off the ice or the next cell is closed."""
        return self._place("ice", at)

    def crumble(self, at: Selection) -> Level:
        """Floor that becomes a pit when the player leaves it."""
        return self._place("crumble", at)

    def hazard(self, at: Selection) -> Level:
        """A deadly cell. A move or a slide into it is not part of any play."""
        return self._place("hazard", at)

    def plate(self, at: Selection, signal: str) -> Level:
        """A plate. Its signal is on while the player or a block is on any plate of that signal."""
        return self._place("plate", at, signal=_text(signal, "signal"))

    def switch(
        self, at: Selection, signal: str, *, sets: Literal["toggle", "on", "off"] = "toggle"
    ) -> Level:
        """A switch, which sets its signal each time that the player enters it."""
        return self._place("switch", at, signal=_text(signal, "signal"), sets=_text(sets, "sets"))

    def gate(self, at: Selection, when: str, *, merge: bool = True) -> Level:
        """A gate, which can be entered only while `when` holds. `merge` is as for `door`."""
        return self._place("gate", at, when=_text(when, "when"), merge=_flag(merge, "merge"))

    def ladder(self, at: Selection) -> Level:
        """In a side view, a ladder. The player can climb it, and stands in it and on it."""
        return self._place("ladder", at)

    def platform(self, at: Selection) -> Level:
        """In a side view, a cell that can be entered from below and the side, but not above."""
        return self._place("platform", at)

    def _place(self, meaning: str, at: Selection, **keys: object) -> Level:
        self._pieces.append({"is": meaning, "at": self._cells(at, f"the {meaning}"), **keys})
        return self

    def _cells(self, given: Selection, name: str) -> list[list[int]]:
        cells, _ = select(given, self.shape)
        if (off := ((cells < 0) | (cells >= self.shape)).any(axis=1)).any():
            raise ValueError(
                f"{name} {tuple(cells[off.argmax()].tolist())} is off the level, "
                f"whose shape is {self.shape}; a cell is (row, column)"
            )
        return list(cells.tolist())

    def _plan(self) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """The level as the native module takes it."""
        return self._walls.view(np.uint8), self._settings | {"pieces": self._pieces}

    def __repr__(self) -> str:
        return f"Level(name={self._settings['name']!r}, shape={self.shape})"

    def __getstate__(self) -> dict[str, Any]:
        walls = {"shape": self.shape, "walls": np.packbits(self._walls).tobytes()}
        plan = {"settings": self._settings, "pieces": self._pieces}
        return {"version": _PICKLE_VERSION} | walls | plan

    def __setstate__(self, state: dict[str, Any]) -> None:
        require_known_version(state, _PICKLE_VERSION)
        rows, columns = state["shape"]
        bits = np.unpackbits(np.frombuffer(state["walls"], np.uint8), count=rows * columns)
        self._walls = bits.astype(bool).reshape(rows, columns)
        self._settings, self._pieces = dict(state["settings"]), list(state["pieces"])


def _text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {value!r}")
    return str(value)


def _text_or_none(value: object, name: str) -> str | None:
    return None if value is None else _text(value, name)


def _names(value: object, name: str) -> list[str]:
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return [_text(value, name)]
    return [_text(item, f"each of {name}") for item in value]


def _flag(value: bool, name: str) -> bool:
    return bool(arguments.keywords({name: value}, {name: bool})[name])


def _jump(height: int | None, length: int | None) -> dict[str, Any]:
    jump = {"jump_height": height, "jump_length": length}
    return arguments.keywords(jump, dict.fromkeys(jump, int))
