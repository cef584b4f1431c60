"""Turning what callers pass into the few plain forms that the native module takes."""

from __future__ import annotations

import os
import reprlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set, ValuesView
from operator import index
from pathlib import Path
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Cell: TypeAlias = tuple[int, int]
CellLike: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
CellsLike: TypeAlias = ArrayLike | Iterable[CellLike]
FileName: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = str | bytes | os.PathLike[str]

# The library's own limit, tried first because a view can be far larger than its memory.
_MAX_CELLS = 1 << 28
_COUNTS = (int, int | None)


def cell(value: CellLike, name: str) -> Cell:
    try:
        row, column = value
        return index(row), index(column)
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be (row, column) in whole numbers, not {value!r}") from None


def cells(values: CellsLike, name: str) -> NDArray[np.int64]:
    """One cell as shape (2,), or any number of them as shape (n, 2)."""
    listed = list(values) if isinstance(values, Iterator | Set | ValuesView) else values
    try:
        array = np.asarray(listed)
    except ValueError:
        raise ValueError(f"{name} must be (row, column) pairs, but some are not") from None
    if array.shape in ((0,), (0, 2)):
        return np.empty((0, 2), np.int64)
    if array.ndim not in (1, 2) or array.shape[-1] != 2:
        raise ValueError(f"{name} must be (row, column) pairs, but its shape is {array.shape}")
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold whole numbers, not {array.dtype}")
    return array.astype(np.int64)


def one_or_more(values: CellLike | CellsLike, name: str) -> list[Cell]:
    """One cell or a list of them. One is the usual case, and needs no array."""
    given: Any = values
    if hasattr(given, "__next__"):
        given = list(given)
    try:
        return [cell(given, name)]
    except TypeError:
        if is_one_cell(given):
            raise
    if several := as_tuples(cells(given, name)):
        return several
    raise ValueError(f"{name} must hold at least one cell")


def is_one_cell(values: Any) -> bool:
    """Whether this can only be meant as one cell."""
    return depth(values) == 0 or (depth(values) == 1 and len(values) > 0)


def depth(values: Any) -> int:
    """The number of axes of an array or of nested lists, which may be ragged."""
    if isinstance(values, np.ndarray) and values.dtype.kind != "O":
        return values.ndim
    if isinstance(values, str | bytes) or not isinstance(values, Collection):
        return 0
    return 1 + depth(next(iter(values), None))


def as_tuples(array: NDArray[np.int64]) -> list[Cell]:
    return [(row, column) for row, column in array.reshape(-1, 2).tolist()]


def board(values: ArrayLike, name: str) -> NDArray[Any]:
    """A two-dimensional array of real numbers or truth values, with none missing."""
    if isinstance(values, str | os.PathLike):
        raise TypeError(f"{name} must be an array or nested lists; Grid.load reads a file")
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked cells; say what they are with .filled()")
    if isinstance(values, list | tuple) and all(isinstance(row, list | tuple) for row in values):
        _require_equal_rows(values, name)
    array = np.asarray(values)
    if array.ndim != 2:
        raise ValueError(f"{name} must have rows and columns, but its shape is {array.shape}")
    if array.size > _MAX_CELLS:
        raise ValueError(f"the shape {array.shape} is over the limit of {_MAX_CELLS} cells")
    if array.dtype.kind == "O" and not any(isinstance(item, str | bytes) for item in array.flat):
        array = array.astype(np.float64)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers or truth values, not {array.dtype}")
    if array.dtype.kind == "f":
        refuse_any(np.isnan(array), array, name, "a number")
    return array


def _require_equal_rows(rows: Sequence[Any], name: str) -> None:
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise ValueError(
                f"{name}[{number}] has the length {len(row)}, but {name}[0] has {len(rows[0])}"
            )


def refuse_any(bad: NDArray[np.bool_], array: NDArray[Any], name: str, expected: str) -> None:
    if bad.any():
        first = np.unravel_index(bad.argmax(), bad.shape)
        place = f"[{', '.join(map(str, first))}]" if first else ""
        raise ValueError(f"{name}{place} is {array[first]}, not {expected}")


def count(value: SupportsIndex, name: str, least: int) -> int:
    """A whole number that fits the native module, where any larger would mean the same."""
    try:
        number = index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if number < least:
        raise ValueError(f"{name} is {value}; it must be {least} or more")
    return min(number, 2**63 - 1)


def threads(value: SupportsIndex | None) -> int | None:
    return None if value is None else count(value, "threads", least=1)


def keywords(given: Mapping[str, Any], types: Mapping[str, Any]) -> dict[str, Any]:
    """Holds flags and counts to their `types`. The native module would take "no" for true."""
    plain = dict(given)
    for name, value in given.items():
        kind = types.get(name)
        if kind is bool and not isinstance(value, bool | np.bool_):
            raise TypeError(f"{name} must be True or False, not {value!r}")
        if kind in _COUNTS and value is not None:
            plain[name] = count(value, name, least=0)
    return plain


def content(source: Source) -> bytes:
    """Text or bytes as they are, and the bytes of the file at a path."""
    if isinstance(source, str):
        return source.encode()
    if isinstance(source, bytes | bytearray):
        return bytes(source)
    if isinstance(source, os.PathLike):
        return Path(source).read_bytes()
    raise TypeError(f"expected text, bytes or a path, not {type(source).__name__}")


def file_or_content(source: Source) -> Path | bytes:
    """Takes a string with no line break for the name of a file, which then has to exist."""
    if isinstance(source, os.PathLike):
        return Path(source)
    if not isinstance(source, str) or "\n" in source or "\r" in source:
        return content(source)
    if not os.path.exists(source):
        name = repr(source) if len(source) < 300 else reprlib.repr(source)
        raise FileNotFoundError(
            f"there is no file {name}; if that is the text itself, end it with a line break"
        )
    return Path(source)
