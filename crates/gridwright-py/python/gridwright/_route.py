"""A route that was found."""

from __future__ import annotations

from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Cell
from ._result import Result


class Route(Result):
    """A cheapest route. Its `picture` shows it on the grid as that is by then."""

    cost: float
    """The total cost."""
    steps: int
    """The number of moves."""
    turns: int
    """The number of changes of heading, those at the two ends too."""

    _PICKLED = (
        *("cost", "steps", "turns", "path", "actions", "best_cells"),
        *("goal", "end", "waypoints", "length", "poses", "order", "is_best_order"),
    )

    def __init__(self, native: _native.Route, on: _native.Map) -> None:
        self._native, self._map = native, on
        self._draw = partial(native.picture, on)
        self.cost, self.steps, self.turns = native.totals()

    @cached_property
    def path(self) -> NDArray[np.int64]:
        """Every (row, column) from the start to the end, as shape (steps + 1, 2)."""
        return self._native.path()

    @cached_property
    def goal(self) -> Cell:
        """The goal that was chosen."""
        return self._native.goal()

    @cached_property
    def end(self) -> Cell:
        """The last cell. With `within` or `near`, that need not be the goal."""
        return self._native.end()

    @cached_property
    def waypoints(self) -> NDArray[np.int64]:
        """Both ends and each corner, or what ``smooth=True`` leaves, as shape (n, 2)."""
        return self._native.waypoints()

    @cached_property
    def length(self) -> float:
        """The length of the path in cells. A link adds nothing, and a jump √5."""
        return self._native.length()

    @cached_property
    def poses(self) -> NDArray[np.float64] | None:
        """On a ROS map, (x, y, yaw) in metres and radians for each cell of the path."""
        return self._native.poses(self._map)

    @cached_property
    def order(self) -> list[int]:
        """The stops as they are passed, each as its index in `via`."""
        return self._native.order()

    @cached_property
    def is_best_order(self) -> bool:
        """False if `any_order` had too many stops to prove this order the best."""
        return self._native.is_best_order()

    @cached_property
    def best_cells(self) -> NDArray[np.int64] | None:
        """With ``all_best=True``, every cell on some route of least cost, as shape (n, 2)."""
        return self._native.best_cells()

    @cached_property
    def actions(self) -> str:
        """What a robot would execute.

        F is forward and B back, R and L a quarter turn, r and l an eighth, U a half turn, J a jump
        and T a link.
        """
        return self._native.actions()

    def __repr__(self) -> str:
        return f"Route(cost={self.cost}, steps={self.steps}, turns={self.turns})"

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "end" not in state["values"]:
            vars(self).update(_implied_by(self.path))


def _implied_by(path: NDArray[np.int64]) -> dict[str, Any]:
    """What the first release did not store. Its routes had one goal, no stops and no links."""
    moves = np.diff(path, axis=0)
    is_jump = np.abs(moves).sum(axis=1) == 3
    is_waypoint = np.ones(len(path), bool)
    is_waypoint[1:-1] = (moves[1:] != moves[:-1]).any(axis=1) | is_jump[1:]
    end = tuple(path[-1].tolist())
    return {
        "goal": end,
        "end": end,
        "waypoints": path[is_waypoint],
        "length": float(np.hypot(*moves.T).sum()),
        "poses": None,
        "order": [],
        "is_best_order": True,
    }
