"""Asking a grid for tables: fields, their flow, and matrices."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _arguments as arguments
from . import _native
from ._arguments import Cell, CellLike, CellsLike
from ._picture import Picture
from ._rules import Rules, movement

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Flow(NamedTuple):
    """Which way to go from every cell. Both arrays have the shape of the field."""

    directions: NDArray[np.int8]
    """The next move, clockwise from north among the 4 or 8; -2 for a link, and -1 for none."""
    nearest: NDArray[np.int32]
    """The index of the goal that the cell leads to, or -1 where there is no route."""


class Fields:
    """The part of a `Grid` that finds the costs of many cells at once."""

    _map: _native.Map

    def field(
        self,
        goal: CellsLike | None = None,
        *,
        start: CellLike | None = None,
        facing: str | None = None,
        arrive: str | None = None,
        max_cost: float | None = None,
        by_heading: bool = False,
        dtype: DTypeLike = np.float64,
        **rules: Unpack[Rules],
    ) -> NDArray[Any]:
        """The cost from every cell to `goal` or the nearest of a list, or from `start` to each.

        Where there is no route, or none within `max_cost`, it is infinity, or with
        ``dtype="uint32"`` the largest value. `by_heading` adds a leading axis for the heading faced
        in the cell, clockwise from north.
        """
        outward = start is not None
        asked = _native.Fields(movement(rules), facing, arrive, max_cost, by_heading, outward)
        out = _table(self._field_shape(by_heading, rules), dtype, None)
        asked.fill(self._map, _ends(goal, start), out.reshape(-1))
        return out

    def fields(
        self,
        goals: CellsLike | None = None,
        *,
        starts: CellsLike | None = None,
        facing: str | None = None,
        arrive: str | None = None,
        max_cost: float | None = None,
        by_heading: bool = False,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
        threads: int | None = None,
        **rules: Unpack[Rules],
    ) -> NDArray[Any]:
        """A `field` for each goal or start, along a leading axis.

        It uses all cores unless `threads` says fewer. `out` is an array to fill and return; a
        memory-mapped one holds tables larger than memory.
        """
        outward = starts is not None
        asked = _native.Fields(movement(rules), facing, arrive, max_cost, by_heading, outward)
        each = arguments.cells(*_either(goals=goals, starts=starts)).reshape(-1, 2)
        out = _table((len(each), *self._field_shape(by_heading, rules)), dtype, out)
        asked.fill_each(self._map, each, arguments.threads(threads), out.reshape(-1))
        return out

    def field_picture(
        self,
        goal: CellsLike | None = None,
        *,
        start: CellLike | None = None,
        facing: str | None = None,
        arrive: str | None = None,
        max_cost: float | None = None,
        by_heading: bool = False,
        **rules: Unpack[Rules],
    ) -> Picture:
        """Draw a `field` as a heat map."""
        outward = start is not None
        asked = _native.Fields(movement(rules), facing, arrive, max_cost, by_heading, outward)
        return Picture(asked.picture(self._map, _ends(goal, start)))

    def flow(
        self,
        goal: CellsLike,
        *,
        facing: str | None = None,
        arrive: str | None = None,
        max_cost: float | None = None,
        by_heading: bool = False,
        **rules: Unpack[Rules],
    ) -> Flow:
        """The next move from each cell of a `field`, and the goal that it leads to.

        When turns cost something the next move depends on the heading, so follow `by_heading`.
        """
        asked = _native.Fields(movement(rules), facing, arrive, max_cost, by_heading, False)
        directions, nearest = asked.flow(self._map, _ends(goal, None))
        shape = self._field_shape(by_heading, rules)
        return Flow(directions.reshape(shape), nearest.reshape(shape))

    def matrix(
        self,
        stations: CellsLike,
        *,
        facing: str | None = None,
        arrive: str | None = None,
        max_cost: float | None = None,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
        threads: int | None = None,
        **rules: Unpack[Rules],
    ) -> NDArray[Any]:
        """The cost between every two stations as ``[start, goal]``, in the terms of `field`.

        `out` and `threads` are as for `fields`.
        """
        asked = _native.Fields(movement(rules), facing, arrive, max_cost, False, True)
        cells = arguments.as_tuples(arguments.cells(stations, "stations"))
        out = _table((len(cells), len(cells)), dtype, out)
        asked.matrix(self._map, cells, arguments.threads(threads), out.reshape(-1))
        return out

    def _field_shape(self, by_heading: bool, rules: Rules) -> tuple[int, ...]:
        shape = self._map.cells().shape()
        return (8 if rules.get("diagonal") else 4, *shape) if by_heading else shape


def _either(**two: Any) -> tuple[Any, str]:
    """The one of two arguments that is given, and its name."""
    given = [(value, name) for name, value in two.items() if value is not None]
    if len(given) != 1:
        raise TypeError(f"give either {' or '.join(two)}")
    return given[0]


def _ends(goal: CellsLike | None, start: CellLike | None) -> list[Cell]:
    value, name = _either(goal=goal, start=start)
    if name == "start":
        return [arguments.cell(value, name)]
    return arguments.as_tuples(arguments.cells(value, name))


def _table(
    shape: tuple[int, ...], dtype: DTypeLike | None, out: NDArray[Any] | None
) -> NDArray[Any]:
    """The array to fill: `out` if it suits, or else a new one."""
    if not (out is None or isinstance(out, np.ndarray)):
        raise TypeError(f"out must be a numpy array, not {type(out).__name__}")
    kind = np.dtype(dtype if dtype is not None or out is None else out.dtype)
    if kind not in (np.float64, np.uint32):
        raise ValueError(f"a field's dtype is float64 or uint32, not {kind}")
    if out is None:
        return np.empty(shape, kind)
    if (out.shape, out.dtype) != (shape, kind) or not out.flags["CARRAY"]:
        raise ValueError(f"out must be a writable {kind} array of shape {shape}, in C order")
    return out
