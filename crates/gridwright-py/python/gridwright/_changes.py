"""Turning the arguments of a change into flat arrays: which cells, and what each one gets."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from operator import index
from types import EllipsisType
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arguments as arguments
from ._arguments import Cell, CellLike, CellsLike

Axis: TypeAlias = slice | EllipsisType | SupportsIndex | Sequence[int]
Region: TypeAlias = tuple[Axis, Axis] | slice | EllipsisType
Selection: TypeAlias = CellLike | CellsLike | Region
Link: TypeAlias = tuple[Cell, Cell, float]
LinksLike: TypeAlias = ArrayLike | Iterable[tuple[CellLike, CellLike, float] | Sequence[float]]

# Each at the index by which the native module knows it.
ARROWS = ("", "N", "NE", "E", "SE", "S", "SW", "W", "NW")
_PAIRS = (tuple, list, np.ndarray)


def single(given: Any) -> Cell | None:
    """The cell, if that is plainly all. Its change then needs no array."""
    if not isinstance(given, _PAIRS):
        return None
    try:
        row, column = given
        return index(row), index(column)
    except (TypeError, ValueError):
        return None


def select(given: Any, shape: tuple[int, int]) -> tuple[NDArray[np.int64], tuple[int, ...]]:
    """The cells as shape (n, 2), and the shape that numpy would give their values."""
    if isinstance(given, Iterator):
        given = list(given)
    parts = given if isinstance(given, tuple) else (given,)
    if any(isinstance(part, slice | EllipsisType) for part in parts):
        return _region(parts, shape)
    if len(parts) == 2 and all(map(_is_array, parts)):
        # To numpy these are the rows and the columns, but they could as well be two cells.
        raise TypeError("give cells as a list or an array, as from np.argwhere, not as two arrays")
    if arguments.is_one_cell(given):
        return np.array([_clamped(arguments.cell(given, "cell"))], np.int64), ()
    if np.ma.is_masked(given):
        raise ValueError("the selection has masked cells; say what they are with .filled()")
    if _is_mask(given):
        if np.shape(given) != shape:
            raise ValueError(f"the mask has the shape {np.shape(given)}, but the grid has {shape}")
        given = np.argwhere(given)
    cells = np.ascontiguousarray(arguments.cells(given, "cells").reshape(-1, 2))
    return cells, (len(cells),)


def _is_array(value: object) -> bool:
    return isinstance(value, list | np.ndarray) and arguments.depth(value) > 0


def _is_mask(value: Any) -> bool:
    try:
        return bool(np.asarray(value).dtype == bool)
    except ValueError:
        return False


def _clamped(cell: Cell) -> list[int]:
    """A cell that is too far off the grid for an array stays off it."""
    return [max(-(2**62), min(number, 2**62)) for number in cell]


def _region(parts: Any, shape: tuple[int, int]) -> tuple[NDArray[np.int64], tuple[int, ...]]:
    if len(parts) > 2:
        raise TypeError(f"a region has rows and columns, not {len(parts)} axes")
    # These are views, so only the region takes memory.
    axes = np.indices(shape, np.int64, sparse=True)
    try:
        rows, columns = (np.broadcast_to(axis, shape)[parts] for axis in axes)
    except IndexError as error:
        raise ValueError(f"the region does not suit a grid of shape {shape}: {error}") from None
    return np.ascontiguousarray(np.stack([rows, columns], -1).reshape(-1, 2)), rows.shape


def spread(values: NDArray[Any], shape: tuple[int, ...], name: str) -> NDArray[Any]:
    """One of `values` for each cell of a selection of this shape."""
    try:
        return np.require(np.broadcast_to(values, shape).reshape(-1), requirements=("C", "A"))
    except ValueError:
        raise ValueError(f"{name} has the shape {values.shape}, but the cells {shape}") from None


def weights(given: ArrayLike) -> NDArray[np.float64]:
    return _amounts(given, "weight", "a finite weight above 0, or 0 for a wall")


def factors(given: ArrayLike, name: str) -> NDArray[np.float64]:
    return _amounts(given, name, "a finite factor above 0, or 0 to forbid the move")


def moves(given: ArrayLike, shape: tuple[int, int]) -> NDArray[np.float64]:
    if arguments.depth(given) == 0:
        raise TypeError("moves must be an array or nested lists; Grid.load reads a file")
    four, eight = (4, *shape), (8, *shape)
    if np.shape(given) not in (four, eight):
        raise ValueError(
            f"moves has the shape {np.shape(given)}, but needs {four}, or {eight} for diagonals"
        )
    return np.require(factors(given, "moves"), requirements=("C", "A"))


def _amounts(given: ArrayLike, name: str, expected: str) -> NDArray[np.float64]:
    if np.ma.is_masked(given):
        raise ValueError(f"{name} has masked cells; say what they are with .filled()")
    array = np.asarray(given)
    if array.dtype.kind not in "biufO" or given is None:
        raise TypeError(f"{name} must be real numbers, not {type(given).__name__} of {array.dtype}")
    array = array.astype(np.float64, copy=False)
    arguments.refuse_any(~((array >= 0) & (array < np.inf)), array, name, expected)
    return array


def arrows(given: ArrayLike | None) -> NDArray[np.uint8]:
    """The index in `ARROWS` of each heading."""
    array = np.asarray(given)
    if array.dtype.kind == "O":
        array = np.asarray(np.where(np.equal(array, np.array(None)), "", array), str)
    if array.dtype.kind != "U" and array.size:
        raise TypeError(f'heading must be names such as "N", or None, not {array.dtype}')
    names, places = np.unique(array, return_inverse=True)
    for name in names.tolist():
        if name.strip().upper() not in ARROWS:
            raise ValueError(f"{name!r} is not a heading; write {', '.join(ARROWS[1:])} or None")
    codes = np.array([ARROWS.index(name.strip().upper()) for name in names], np.uint8)
    return codes[places].reshape(array.shape)


def links(given: LinksLike) -> list[Link]:
    """Each row is (start, goal, cost), or the five numbers of those."""
    rows: Any = given.tolist() if isinstance(given, np.ndarray) else given
    if isinstance(rows, str | bytes) or not isinstance(rows, Iterable):
        raise TypeError("links must be an array or a list; Grid.load reads a file")
    if isinstance(given, np.ndarray) and given.shape == (5,):
        # np.loadtxt drops the axis of a single row.
        rows = [rows]
    return [_row(row, f"links[{number}]") for number, row in enumerate(rows)]


def _row(row: Any, name: str) -> Link:
    if arguments.depth(row) == 1 and len(row) == 5:
        # An array that holds the costs holds the cells as reals too.
        ends = [int(n) if isinstance(n, float | np.floating) and n % 1 == 0 else n for n in row[:4]]
        row = ends[:2], ends[2:], row[4]
    if arguments.depth(row) != 2 or len(row) != 3:
        raise ValueError(f"{name} must be (start, goal, cost) or five numbers, not {row!r}")
    return link(row[0], row[1], row[2], name)


def link(start: CellLike, goal: CellLike, cost: float, name: str) -> Link:
    if not 0 <= cost < np.inf:
        raise ValueError(f"{name} costs {cost}; a cost is a finite number, 0 or more")
    return (
        arguments.cell(start, f"the start of {name}"),
        arguments.cell(goal, f"the goal of {name}"),
        cost,
    )
