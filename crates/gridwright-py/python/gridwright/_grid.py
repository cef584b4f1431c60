"""A map, and the questions that can be asked of it."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, get_type_hints

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arguments as arguments
from . import _native
from ._arguments import Cell, CellLike, CellsLike, FileName, Source
from ._picture import Picture
from ._result import PICKLE_VERSION, require_known_version
from ._route import Route, Rules

if TYPE_CHECKING:
    from typing_extensions import Unpack

_RULE_TYPES = get_type_hints(Rules)


class Grid:
    """A map of walls and open cells, prepared for routing. Threads can share it, and it pickles.

    Make one with `load`, `from_walls` or `from_weights`. A cell is ``(row, column)``. A heading is
    ``"N"`` (towards row 0), ``"E"``, ``"S"`` or ``"W"``, or with diagonals ``"NE"`` and so on.
    `Rules` lists the keywords for the rules of movement.
    """

    _map: _native.Map

    def __init__(self, *_: object) -> None:
        raise TypeError("make a Grid with Grid.load, Grid.from_walls or Grid.from_weights")

    @classmethod
    def _of(cls, native: _native.Map) -> Grid:
        grid = cls.__new__(cls)
        grid._map = native
        return grid

    @classmethod
    def load(
        cls,
        path: FileName,
        *,
        format: str | None = None,
        weights: bool = False,
        radius: float | None = None,
        keepout: FileName | None = None,
        rules: Source | None = None,
        level: str | None = None,
    ) -> Grid:
        """Read a map of any kind that the command line reads, with the options of its flags."""
        meanings = None if rules is None else arguments.file_or_content(rules)
        options = {"weights": weights, "radius": radius, "level": level}
        options = arguments.keywords(options, {"weights": bool})
        native, doubts = _native.Map.load(path, format, keepout, meanings, options)
        for doubt in doubts:
            warnings.warn(doubt, stacklevel=2)
        return cls._of(native)

    @classmethod
    def from_walls(cls, walls: ArrayLike) -> Grid:
        """Copy a two-dimensional array in which true or non-zero is a wall."""
        cells = np.ascontiguousarray(arguments.board(walls, "walls") != 0)
        return cls._of(_native.Map.from_walls(cells.view(np.uint8), None))

    @classmethod
    def from_weights(cls, weights: ArrayLike) -> Grid:
        """Copy a two-dimensional array of what it costs to enter each cell; 0 is a wall."""
        cells = np.require(arguments.board(weights, "weights"), np.float64, ("C", "A"))
        bad = (cells < 0) | np.isinf(cells)
        arguments.refuse_any(bad, cells, "weights", "a finite weight above 0, or 0 for a wall")
        return cls._of(_native.Map.from_weights(cells, None))

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        return self._map.shape

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A read-only copy of the cells, true for a wall."""
        return _read_only(self._map.walls())

    @property
    def weights(self) -> NDArray[np.float64]:
        """A read-only copy of the cells' weights, 0 for a wall."""
        return _read_only(self._map.weights())

    def open(self, cell: CellLike) -> None:
        """Make a wall an open cell of weight 1. An open cell stays as it is."""
        self._map.open(arguments.cell(cell, "cell"))

    def close(self, cell: CellLike) -> None:
        """Make a cell a wall."""
        self.set_weight(cell, 0)

    def set_weight(self, cell: CellLike, weight: float) -> None:
        """Give a cell a weight, or with 0 make it a wall. The rest is not prepared again."""
        if not 0 <= weight < np.inf:
            raise ValueError(f"{weight} is not a finite weight above 0, or 0 for a wall")
        self._map.set_weight(arguments.cell(cell, "cell"), weight)

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell of a ROS map that holds a point, given in metres in the map's frame."""
        return self._map.cell_at(x, y)

    def centre_of(self, cell: CellLike) -> tuple[float, float]:
        """The centre of a cell of a ROS map, as (x, y) in metres."""
        return self._map.centre_of(arguments.cell(cell, "cell"))

    def route(
        self,
        start: CellLike,
        goal: CellLike,
        *,
        facing: str | None = None,
        arrive: str | None = None,
        all_best: bool = False,
        **rules: Unpack[Rules],
    ) -> Route | None:
        """The cheapest route, or None if there is none.

        `facing` is the heading before the first move and `arrive` the one after the last; each is
        free if absent. An end on a wall or off the grid raises ValueError.
        """
        asked = _asked(rules)
        ends = arguments.cell(start, "start"), arguments.cell(goal, "goal"), facing, arrive
        [found] = asked.routes(self._map, [ends], all_best, 1)
        return None if found is None else Route(found, self._map)

    def routes(
        self,
        starts: CellsLike,
        goals: CellsLike,
        *,
        facing: str | Sequence[str | None] | None = None,
        arrive: str | Sequence[str | None] | None = None,
        threads: int | None = None,
        **rules: Unpack[Rules],
    ) -> list[Route | None]:
        """A `route` for each start and goal, in order, on all cores unless `threads` says fewer.

        Each of the first four arguments is one value for all queries, or a value for each.
        """
        asked = _asked(rules)
        ends = arguments.cells(starts, "starts"), arguments.cells(goals, "goals")
        lengths = {len(cells) for cells in ends if cells.ndim == 2}
        lengths |= {len(h) for h in (facing, arrive) if not (h is None or isinstance(h, str))}
        if len(lengths) > 1:
            raise ValueError(f"the arguments disagree on the number of queries: {sorted(lengths)}")
        count = lengths.pop() if lengths else 1
        first, last = (arguments.as_tuples(np.broadcast_to(cells, (count, 2))) for cells in ends)
        batch = zip(first, last, _each(facing, count), _each(arrive, count), strict=True)
        found = asked.routes(self._map, list(batch), False, _threads(threads))
        return [None if route is None else Route(route, self._map) for route in found]

    def optimize_for(self, **rules: Unpack[Rules]) -> None:
        """Spend the time of about twenty fields to make later routes under these rules faster.

        It pays from about 160 routes on, and never changes a cost. `routes` does it unasked.
        """
        _asked(rules).optimize(self._map)

    def field(
        self,
        goal: CellsLike,
        *,
        facing: str | None = None,
        arrive: str | None = None,
        by_heading: bool = False,
        dtype: DTypeLike = np.float64,
        **rules: Unpack[Rules],
    ) -> NDArray[Any]:
        """The cost from every cell to `goal`, or to the nearest of a list of goals.

        Where there is no route it is infinity, or with ``dtype="uint32"`` the largest value.
        `by_heading` adds a leading axis for the heading faced in the cell, clockwise from north.
        """
        asked = _asked(rules)
        out = np.empty(self._field_shape(by_heading, rules), _table_type(dtype))
        goals = arguments.as_tuples(arguments.cells(goal, "goal"))
        asked.fields(self._map, [goals], (facing, arrive, by_heading), 1, out.reshape(-1))
        return out

    def fields(
        self,
        goals: CellsLike,
        *,
        facing: str | None = None,
        arrive: str | None = None,
        by_heading: bool = False,
        dtype: DTypeLike | None = None,
        out: NDArray[Any] | None = None,
        threads: int | None = None,
        **rules: Unpack[Rules],
    ) -> NDArray[Any]:
        """A `field` for each goal, along a leading axis, on all cores unless `threads` says fewer.

        `out` is an array to fill and return; a memory-mapped one holds tables larger than memory.
        """
        asked = _asked(rules)
        each = arguments.as_tuples(arguments.cells(goals, "goals"))
        shape = (len(each), *self._field_shape(by_heading, rules))
        if not (out is None or isinstance(out, np.ndarray)):
            raise TypeError(f"out must be a numpy array, not {type(out).__name__}")
        kind = _table_type(dtype if dtype is not None or out is None else out.dtype)
        if out is None:
            out = np.empty(shape, kind)
        elif (out.shape, out.dtype) != (shape, kind) or not out.flags["CARRAY"]:
            raise ValueError(f"out must be a writable {kind} array of shape {shape}, in C order")
        batch, layers = [[goal] for goal in each], (facing, arrive, by_heading)
        asked.fields(self._map, batch, layers, _threads(threads), out.reshape(-1))
        return out

    def field_picture(
        self,
        goal: CellsLike,
        *,
        facing: str | None = None,
        arrive: str | None = None,
        by_heading: bool = False,
        **rules: Unpack[Rules],
    ) -> Picture:
        """Draw a `field` as a heat map."""
        goals = arguments.as_tuples(arguments.cells(goal, "goal"))
        return Picture(_asked(rules).field_picture(self._map, goals, (facing, arrive, by_heading)))

    def _field_shape(self, by_heading: bool, rules: Rules) -> tuple[int, ...]:
        return (8 if rules.get("diagonal") else 4, *self.shape) if by_heading else self.shape

    def __repr__(self) -> str:
        return f"Grid(shape={self.shape})"

    def __getstate__(self) -> dict[str, Any]:
        """Plain values only, so that a pickle depends on no version of numpy."""
        cells: NDArray[Any]
        if self._map.is_weighted():
            cells = self.weights
            encoding = "u1" if cells.max() < 256 and (cells == cells.round()).all() else "<f8"
            cells = cells.astype(encoding)
        else:
            cells, encoding = np.packbits(self.walls), "bits"
        return {
            "version": PICKLE_VERSION,
            "shape": self.shape,
            "encoding": encoding,
            "cells": cells.tobytes(),
            "frame": self._map.frame(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        require_known_version(state)
        rows, columns = state["shape"]
        if state["encoding"] == "bits":
            walls = np.unpackbits(np.frombuffer(state["cells"], np.uint8))[: rows * columns]
            self._map = _native.Map.from_walls(walls.reshape(rows, columns), state["frame"])
        else:
            weights = np.frombuffer(state["cells"], state["encoding"]).astype(np.float64)
            self._map = _native.Map.from_weights(weights.reshape(rows, columns), state["frame"])


def _asked(rules: Rules) -> _native.Rules:
    reverse = rules.get("reverse")
    # Where a word may stand too, the schema knows only Python's own numbers.
    if not (reverse is None or isinstance(reverse, str)):
        rules["reverse"] = float(reverse)
    return _native.Rules(arguments.keywords(rules, _RULE_TYPES))


def _read_only(cells: NDArray[Any]) -> NDArray[Any]:
    """Writing to a copy would look like a change to the grid, and be none."""
    cells.flags.writeable = False
    return cells


def _each(headings: str | Sequence[str | None] | None, count: int) -> Sequence[str | None]:
    return [headings] * count if headings is None or isinstance(headings, str) else headings


def _threads(threads: int | None) -> int | None:
    return None if threads is None else arguments.count(threads, "threads", least=1)


def _table_type(dtype: DTypeLike | None) -> np.dtype[Any]:
    kind = np.dtype(dtype)
    if kind not in (np.float64, np.uint32):
        raise ValueError(f"a field's dtype is float64 or uint32, not {kind}")
    return kind
