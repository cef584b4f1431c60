"""The warning that a question needed the general search."""

import warnings

import numpy as np
import pytest

from gridwright import Grid, PerformanceWarning

SLOW = {"jumps": 1, "diagonal": True}


@pytest.mark.parametrize(
    "ask",
    [
        lambda grid: grid.route((0, 0), (4, 3), **SLOW),
        lambda grid: grid.routes((0, 0), [(4, 3)] * 100, **SLOW),
        lambda grid: grid.field((4, 3), **SLOW),
        lambda grid: grid.fields([(4, 3), (0, 0)], **SLOW),
        lambda grid: grid.matrix([(4, 3), (0, 0)], **SLOW),
    ],
)
def test_it_comes_once_and_points_at_the_caller(ask):
    grid = Grid.from_walls(np.zeros((5, 5)))
    with pytest.warns(PerformanceWarning, match="^jumps with diagonal needs") as caught:
        ask(grid)
        ask(grid)
    assert [(it.filename, it.lineno) for it in caught] == [(__file__, ask.__code__.co_firstlineno)]


def test_each_cause_comes_once_and_fast_questions_are_silent():
    grid = Grid.from_walls(np.zeros((5, 5)))
    with pytest.warns(UserWarning) as caught:
        for rules in [SLOW, {"turn": 5}, {"max_run": 2, "breaks": 1}] * 2:
            grid.route((0, 0), (4, 3), **rules)
    causes = [str(it.message).split(" needs ")[0] for it in caught]
    assert causes == ["jumps with diagonal", "max_run with breaks"]


def test_a_filter_can_make_it_an_error_each_time():
    grid = Grid.from_walls(np.zeros((5, 5)))
    with warnings.catch_warnings():
        warnings.simplefilter("error", PerformanceWarning)
        for _ in range(2):
            with pytest.raises(PerformanceWarning):
                grid.route((0, 0), (4, 3), **SLOW)
            assert grid.route((0, 0), (4, 3)).cost == 7
