"""Asking a grid for routes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

import numpy as np

from . import _arguments as arguments
from . import _native, _rules
from ._arguments import Cell, CellLike, CellsLike
from ._route import Route
from ._rules import RouteOptions, Rules

if TYPE_CHECKING:
    from typing_extensions import Unpack

Headings: TypeAlias = str | Sequence[str | None] | None


class Routing:
    """The part of a `Grid` that finds routes."""

    _map: _native.Map

    def route(
        self,
        start: CellLike,
        goal: CellLike | CellsLike,
        *,
        facing: str | None = None,
        arrive: str | None = None,
        all_best: bool = False,
        **rules: Unpack[RouteOptions],
    ) -> Route | None:
        """The cheapest route to `goal` or to any of a list of goals, or None if there is none.

        `facing` is the heading before the first move and `arrive` the one after the last; each is
        free if absent. An end on a wall or off the grid raises ValueError.
        """
        asked, cell = _rules.routes(rules, all_best), arguments.cell(start, "start")
        first, *others = arguments.one_or_more(goal, "goal")
        [found] = asked.answer(self._map, [(cell, first, others, facing, arrive)], False, 1)
        return Route(found, self._map) if isinstance(found, _native.Route) else None

    @overload
    def routes(
        self,
        starts: CellsLike,
        goals: CellsLike | Iterable[CellsLike],
        *,
        facing: Headings = None,
        arrive: Headings = None,
        threads: int | None = None,
        return_exceptions: Literal[False] = False,
        **rules: Unpack[RouteOptions],
    ) -> list[Route | None]: ...

    @overload
    def routes(
        self,
        starts: CellsLike,
        goals: CellsLike | Iterable[CellsLike],
        *,
        facing: Headings = None,
        arrive: Headings = None,
        threads: int | None = None,
        return_exceptions: bool,
        **rules: Unpack[RouteOptions],
    ) -> list[Route | ValueError | None]: ...

    def routes(
        self,
        starts: CellsLike,
        goals: CellsLike | Iterable[CellsLike],
        *,
        facing: Headings = None,
        arrive: Headings = None,
        threads: int | None = None,
        return_exceptions: bool = False,
        **rules: Unpack[RouteOptions],
    ) -> list[Any]:
        """A `route` for each start and goal, in order, on all cores unless `threads` says fewer.

        Each of the first four arguments is one value for all queries, or a value for each. Several
        goals for a query are a list within the list of goals. A bad query raises ValueError, or
        with ``return_exceptions=True`` has that error in place of its answer.
        """
        asked = _rules.routes(rules)
        batch = _queries(starts, goals, facing, arrive)
        found = asked.answer(self._map, batch, return_exceptions, arguments.threads(threads))
        return [_answer(one, self._map) for one in found]

    def optimize_for(self, **rules: Unpack[Rules]) -> None:
        """Spend the time of about twenty fields to make later routes under these rules faster.

        It uses all cores, pays from about 160 long routes on, and never changes a cost. `routes`
        does it unasked where it will pay. With one-way moves, backing or a footprint it takes
        about a hundred fields.
        """
        _native.Routes(_rules.movement(rules), None, False, False).optimize(self._map)


def _answer(found: _native.Route | str | None, on: _native.Map) -> Route | ValueError | None:
    if isinstance(found, _native.Route):
        return Route(found, on)
    return None if found is None else ValueError(found)


def _queries(
    starts: CellsLike, goals: Any, facing: Headings, arrive: Headings
) -> list[tuple[Cell, Cell, Sequence[Cell], str | None, str | None]]:
    goals = list(goals) if isinstance(goals, Iterator) else goals
    # A column is a list, or else one value for all queries.
    columns = [_cells(starts, "starts"), *_goals(goals), _headings(facing), _headings(arrive)]
    lengths = {len(column) for column in columns if isinstance(column, list)}
    if len(lengths) > 1:
        raise ValueError(f"the arguments disagree on the number of queries: {sorted(lengths)}")
    count = lengths.pop() if lengths else 1
    full = (column if isinstance(column, list) else [column] * count for column in columns)
    return list(zip(*full, strict=True))


def _cells(values: CellsLike, name: str) -> list[Cell] | Cell:
    array = arguments.cells(values, name)
    return arguments.as_tuples(array) if array.ndim == 2 else arguments.as_tuples(array)[0]


def _goals(goals: Any) -> tuple[Any, Any]:
    """The column of first goals, and that of the others."""
    if arguments.depth(goals) < 3 and _is_rectangular(goals):
        return _cells(goals, "goals"), ()
    groups = [arguments.one_or_more(one, f"goals[{number}]") for number, one in enumerate(goals)]
    if len(groups) == 1:
        return groups[0][0], tuple(groups[0][1:])
    return [group[0] for group in groups], [group[1:] for group in groups]


def _is_rectangular(values: Any) -> bool:
    try:
        np.shape(values)
    except ValueError:
        return False
    return True


def _headings(headings: Headings) -> list[str | None] | str | None:
    return headings if headings is None or isinstance(headings, str) else list(headings)
