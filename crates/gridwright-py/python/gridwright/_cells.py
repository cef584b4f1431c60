"""What a grid holds: reading it, changing it, and placing it in metres."""

from __future__ import annotations

from functools import cached_property
from math import inf
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from . import _changes as changes
from . import _native
from ._arguments import Cell, CellLike, CellsLike
from ._changes import Link, Selection

_REALS = (int, float, np.integer, np.floating)


class Cells:
    """The part of a `Grid` that reads and changes its cells.

    Where a change takes a `cell`, that may also be a list or an array of cells, a boolean mask of
    the grid's shape, or slices such as ``np.s_[2:5, :3]``. Its value is then one for all, or an
    array that broadcasts as in numpy. If any part is refused, nothing changes.
    """

    _map: _native.Map

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        return self._map.cells().shape()

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A read-only copy of the cells, true for a wall."""
        return _read_only(self._map.cells().walls())

    @property
    def weights(self) -> NDArray[np.float64]:
        """A read-only copy of the cells' weights, 0 for a wall."""
        return _read_only(self._map.cells().weights())

    @property
    def arrows(self) -> NDArray[np.str_]:
        """A read-only copy of the heading of each one-way cell, and ``""`` for the others."""
        codes = self._map.cells().arrows()
        names = np.array(changes.ARROWS)
        return _read_only(np.zeros(self.shape, names.dtype) if codes is None else names[codes])

    @property
    def moves(self) -> NDArray[np.float64] | None:
        """A read-only copy of the factors as `set_moves` takes them, if any move was given one."""
        factors = self._map.cells().moves()
        return None if factors is None else _read_only(factors)

    @property
    def links(self) -> list[Link]:
        """The start, the goal and the cost of every link."""
        return self._map.cells().links()

    @property
    def teleporters(self) -> list[tuple[Cell, Cell]]:
        """The cell and the destination of every teleporter of a level that is read `as_played`."""
        return self._map.cells().teleporters()

    def open(self, cell: Selection) -> None:
        """Make a wall, or many, an open cell of weight 1. An open cell stays as it is."""
        if one := changes.single(cell):
            self._editor.open_one(one)
        else:
            self._editor.open(changes.select(cell, self.shape)[0])

    def close(self, cell: Selection) -> None:
        """Make a cell a wall, or many: a list, a mask, or slices such as ``np.s_[2:5, :3]``."""
        if one := changes.single(cell):
            self._editor.set_weight(one, 0.0)
        else:
            self.set_weight(cell, 0)

    def set_weight(self, cell: Selection, weight: ArrayLike) -> None:
        """Give a cell or many a weight, where 0 makes a wall. The rest is not prepared again.

        On an inflated grid this is the cell's own weight, and the cells around it follow.
        """
        if isinstance(weight, _REALS) and 0 <= weight < inf and (one := changes.single(cell)):
            return self._editor.set_weight(one, float(weight))
        cells, shape = changes.select(cell, self.shape)
        self._editor.set_weights(cells, changes.spread(changes.weights(weight), shape, "weight"))

    def set_arrow(self, cell: Selection, heading: ArrayLike | None) -> None:
        """Let moves leave a cell or many only that way, or with None any way again."""
        cells, shape = changes.select(cell, self.shape)
        self._editor.set_arrows(cells, changes.spread(changes.arrows(heading), shape, "heading"))

    def set_move(self, cell: Selection, direction: str, factor: ArrayLike) -> None:
        """Multiply the cost of the move from a cell or many in `direction`, or with 0 forbid it."""
        cells, shape = changes.select(cell, self.shape)
        factors = changes.spread(changes.factors(factor, "factor"), shape, "factor")
        self._editor.set_move(cells, direction, factors)

    def set_moves(self, moves: ArrayLike) -> None:
        """Give every move its factor, as ``moves[direction, row, column]``.

        The directions are N, E, S and W, or for ``diagonal=True`` eight clockwise from north.
        """
        self._editor.set_moves(changes.moves(moves, self.shape))

    def add_link(self, start: CellLike, goal: CellLike, cost: float) -> None:
        """Add a one-way move between two open cells. Of two between the same, the cheaper stays."""
        self._editor.add_links([changes.link(start, goal, cost, "the link")])

    def remove_link(self, start: CellLike, goal: CellLike) -> bool:
        """Remove a link, and say whether there was one."""
        ends = arguments.cell(start, "start"), arguments.cell(goal, "goal")
        return self._editor.remove_link(*ends)

    @property
    def resolution(self) -> float | None:
        """On a ROS map, the width of a cell in metres."""
        frame = self._map.cells().frame()
        return None if frame is None else frame[3]

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell of a ROS map that holds a point, given in metres in the map's frame."""
        return self._map.cells().cell_at(x, y)

    def centre_of(self, cell: CellLike) -> tuple[float, float]:
        """The centre of a cell of a ROS map, as (x, y) in metres."""
        return self._map.cells().centre_of(arguments.cell(cell, "cell"))

    def cells_at(self, points: ArrayLike) -> NDArray[np.int64]:
        """`cell_at` for each (x, y) in an array of shape (n, 2)."""
        array = np.require(points, np.float64, ("C", "A"))
        if array.shape == (0,):
            array = array.reshape(0, 2)
        if array.ndim not in (1, 2) or array.shape[-1] != 2:
            raise ValueError(f"points must be (x, y) pairs, but its shape is {array.shape}")
        return self._map.cells().cells_at(array.reshape(-1, 2)).reshape(array.shape)

    def centres_of(self, cells: CellsLike) -> NDArray[np.float64]:
        """`centre_of` for each cell in an array of shape (n, 2)."""
        array = np.ascontiguousarray(arguments.cells(cells, "cells"))
        return self._map.cells().centres_of(array.reshape(-1, 2)).reshape(array.shape)

    @cached_property
    def _editor(self) -> _native.Editor:
        return _native.Editor(self._map)


def _read_only(cells: NDArray[Any]) -> NDArray[Any]:
    """Writing to a copy would look like a change to the grid, and be none."""
    cells.flags.writeable = False
    return cells
