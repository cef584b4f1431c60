"""A grid as plain values, so that a pickle depends on no version of numpy.

Version 1 holds the cells and the frame. Version 2 adds the parts in `_ADDED`. A grid with none of
those is written as version 1, so an older release reads all that it can hold whole, and no more.
Keepout zones only colour pictures, so either version may have them.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._result import require_known_version

_ADDED = ("arrows", "moves", "links", "teleporters", "inflation")


def state_of(cells: _native.Cells) -> dict[str, Any]:
    added: dict[str, Any] = dict.fromkeys(_ADDED)
    if (arrows := cells.arrows()) is not None:
        added["arrows"] = arrows.tobytes()
    if (moves := cells.moves()) is not None:
        layout = {"layers": len(moves), "is_table": cells.has_table_of_moves()}
        added["moves"] = layout | _packed(moves)
    added["links"], added["teleporters"] = cells.links() or None, cells.teleporters() or None
    if (inflation := cells.inflation()) is not None:
        # The cells are then those of the floor, from which the others are weighed again.
        (floor, obstacles, masks), numbers = inflation
        layers = {"obstacles": _packed(obstacles), "masks": _packed(masks)}
        added["inflation"] = layers | {"numbers": tuple(numbers)}
    state: dict[str, Any] = {"shape": cells.shape(), "frame": cells.frame()}
    if len(zones := cells.keepout_zones()):
        mask = np.zeros(cells.shape(), bool)
        mask[tuple(zones.T)] = True
        state["keepout_zones"] = _bits(mask)
    if inflation is not None:
        state |= _packed(floor)
    else:
        state |= _packed(cells.weights()) if cells.is_weighted() else _bits(cells.walls())
    return {"version": 2} | state | added if any(added.values()) else {"version": 1} | state


def map_of(state: dict[str, Any]) -> _native.Map:
    require_known_version(state, 2)
    if state["version"] == 1:
        state = state | dict.fromkeys(_ADDED)
    elif missing := [part for part in _ADDED if part not in state]:
        raise ValueError(f"this pickle has format version 2, but lacks its {missing[0]}")
    shape, arrows, moves = tuple(state["shape"]), state["arrows"], state["moves"]
    parts = {
        "floor": _floor(state, shape),
        "frame": state["frame"],
        "arrows": arrows and np.frombuffer(arrows, np.uint8).reshape(shape),
        "moves": moves and _unpacked(moves, (moves["layers"], *shape)),
        "has_table_of_moves": bool(moves and moves["is_table"]),
        "links": state["links"] or [],
        "teleporters": state["teleporters"] or [],
        "keepout_zones": (zones := state.get("keepout_zones")) and _walls(zones, shape),
    }
    return _native.Map.from_parts(parts)


def _floor(state: dict[str, Any], shape: tuple[int, ...]) -> object:
    if inflation := state["inflation"]:
        layers = state, inflation["obstacles"], inflation["masks"]
        return [_unpacked(layer, shape) for layer in layers], inflation["numbers"]
    return _walls(state, shape) if state["encoding"] == "bits" else _unpacked(state, shape)


def _packed(weights: NDArray[np.float64]) -> dict[str, Any]:
    """In the narrowest encoding that holds them."""
    is_whole = weights.max() < 256 and (weights == weights.round()).all()
    if is_whole and weights.max() <= 1:
        return _bits(weights == 0)
    encoding = "u1" if is_whole else "<f8"
    return {"encoding": encoding, "cells": weights.astype(encoding).tobytes()}


def _bits(walls: NDArray[np.bool_]) -> dict[str, Any]:
    return {"encoding": "bits", "cells": np.packbits(walls).tobytes()}


def _unpacked(packed: dict[str, Any], shape: tuple[int, ...]) -> NDArray[np.float64]:
    if packed["encoding"] == "bits":
        return np.logical_not(_walls(packed, shape)).astype(np.float64)
    return np.frombuffer(packed["cells"], packed["encoding"]).astype(np.float64).reshape(shape)


def _walls(packed: dict[str, Any], shape: tuple[int, ...]) -> NDArray[np.uint8]:
    bits = np.unpackbits(np.frombuffer(packed["cells"], np.uint8))
    return bits[: math.prod(shape)].reshape(shape)
