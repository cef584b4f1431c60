"""The keywords that say how a mover moves, and where its route may end."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypedDict, get_type_hints

import numpy as np
from numpy.typing import ArrayLike

from . import _arguments as arguments
from . import _native
from ._arguments import CellsLike


class Rules(TypedDict, total=False):
    """The keywords that every question about a `Grid` takes."""

    step: float
    """A move costs this much times the weight of the cell entered: 1 by default."""
    turn: float
    """A quarter turn costs this much: 0 by default."""
    reverse: float | Literal["never"] | None
    """A half turn on the spot costs this much: two turns by default."""
    backing: float | None
    """Allow moves against the heading, which stays as it is, at this many times the cost."""
    fewest_turns: bool
    """Among the routes of least cost, pick one with the fewest turns."""
    diagonal: bool
    """Allow eight headings. By default a diagonal move costs √2 as much, and cuts no corner."""
    diagonal_cost: float | None
    """With `diagonal`: a diagonal move costs this many times as much as a straight one."""
    corners: int | None
    """With `diagonal`: how many of the two cells beside a diagonal move may be walls."""
    size: int | None
    """The mover is a square of this many cells a side, placed by its top left cell."""
    footprint: ArrayLike | None
    """The body: points (forward, left) or a radius. In cells, but in metres on a ROS map."""
    min_run: int | None
    """Every straight stretch has at least this many moves."""
    max_run: int | None
    """Every straight stretch has at most this many moves."""
    jumps: int
    """Allow this many knight jumps."""
    breaks: int
    """Allow this many moves into a wall."""


class RouteOptions(Rules, total=False):
    """The keywords that routes take: the `Rules`, and these."""

    within: float | None
    """End on the cheapest open cell within this many cells of the goal, which may be a wall."""
    near: bool
    """If there is no route, go as near to the goal as possible. It may be a wall."""
    open_ends: bool
    """A start or goal on a wall counts as open, at weight 1."""
    via: CellsLike | None
    """Pass these cells on the way, in order."""
    any_order: bool
    """Pass the cells of `via` in the best order: exactly so for up to 12."""
    smooth: bool
    """Give waypoints that are joined by clear straight lines at any angle."""


_TYPES = get_type_hints(RouteOptions)
_ROUTE_ONLY = frozenset(_TYPES) - frozenset(Rules.__annotations__)
# The command line takes these flags beside the rules, so they are looked for here.
_OF_THE_GRID = "moves links weights radius inflation keepout speed unknown nav2 as_played".split()
_ELSEWHERE = {
    **dict.fromkeys(_OF_THE_GRID, "it belongs to the grid, so give it where that is made"),
    "metres": "convert positions with cells_at, and lengths with resolution",
}


def movement(rules: Mapping[str, Any]) -> dict[str, Any]:
    """The rules as the schema reads them."""
    for name in rules:
        if name in _ELSEWHERE:
            raise TypeError(f"a question takes no {name}; {_ELSEWHERE[name]}")
    plain = arguments.keywords(rules, _TYPES)
    # Where a word may stand too, the schema knows only Python's own numbers.
    if "reverse" in plain and not isinstance(plain["reverse"], str | None):
        plain["reverse"] = float(plain["reverse"])
    if "footprint" in plain and not isinstance(plain["footprint"], str | None):
        plain["footprint"] = _outline(plain["footprint"])
    return plain


def routes(options: Mapping[str, Any], all_best: bool = False) -> _native.Routes:
    rules = movement(options)
    if _ROUTE_ONLY.isdisjoint(rules):
        return _native.Routes(rules, None, False, all_best)
    ends = {name: rules.pop(name) for name in _ROUTE_ONLY.intersection(rules)}
    if (via := ends.pop("via", None)) is not None:
        ends["via"] = arguments.as_tuples(arguments.cells(via, "via"))
    smooth = bool(ends.pop("smooth", False))
    return _native.Routes(rules, ends, smooth, all_best)


def _outline(footprint: ArrayLike) -> str:
    """A footprint as Nav2 writes it."""
    refusal = "footprint must be a radius, or points of two numbers each"
    try:
        numbers = np.asarray(footprint)
    except ValueError:
        raise ValueError(refusal) from None
    if numbers.dtype.kind not in "iuf":
        raise TypeError(refusal)
    # Each in its own shortest digits, so that a float32 of 0.3 does not reach beyond 0.3.
    return str(numbers.astype(str).astype(float).tolist())
