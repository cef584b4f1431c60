"""Levels that are made in code. None is square, so that swapped axes show."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

from gridwright import Choice, Level, Thing, check, check_each

LOST = None


def corridor(**settings):
    """From (0, 0) to an exit at (0, 6), with a niche below (0, 1) and another below (0, 4)."""
    walls = [[0] * 7, [1, 0, 1, 1, 0, 1, 1]]
    return Level(walls, **settings).start((0, 0)).exit((0, 6))


def cliff(**jump):
    """A side view whose exit is on a ledge two cells up."""
    walls = np.zeros((5, 6), bool)
    walls[4], walls[2:, 4:] = True, True
    return Level(walls, gravity=True, **jump).start((3, 0)).exit((1, 5))


def steps(level, **options):
    tour = check(level, tour=True, **options).tour
    return LOST if tour is None else tour.steps


@pytest.mark.parametrize(
    ("level", "expected"),
    [
        (corridor(), 6),
        (corridor().door((0, 3), "k"), LOST),
        (corridor().door((0, 3), "k").key((1, 1), "k"), 8),
        (corridor().door((0, 3), "k", cost=2).key((1, 1), "k"), LOST),
        (corridor().door((0, 3), "k", cost=2).key([(1, 1), (0, 2)], "k"), 8),
        (corridor().door((0, 3), "k").key((0, 1), "k").key((0, 2), "j", removes="k"), LOST),
        (corridor().door((0, 3)), LOST),
        (corridor().door((0, 3)).button((1, 1), opens=(0, 3)), 8),
        (corridor().one_way((0, 3), "E"), 6),
        (corridor().one_way((0, 3), "W"), LOST),
        (corridor().teleporter((0, 1), to=(0, 5)), 3),
        (corridor().teleporter((0, 5), to=(0, 1)), LOST),
        (corridor().teleporter((0, 5), to=(0, 1), both_ways=True), 3),
        (corridor().pit((0, 3)), LOST),
        (corridor().pit((0, 3)).block((0, 2)), 6),
        (corridor().hazard((0, 3)).block((0, 2)), LOST),
        (corridor().door((0, 5), "k").key((1, 1), "k").crumble((0, 1)), LOST),
        (corridor().door((0, 5), "k").key((1, 4), "k"), 8),
        (corridor().door((0, 5), "k").key((1, 4), "k").ice((0, 4)), 8),
        (corridor().door((0, 5), "k").key((1, 1), "k").ice((0, 1)), LOST),
        (corridor().gate((0, 3), "p").plate((0, 2), "p"), 6),
        (corridor().gate((0, 3), "p").plate((0, 1), "p"), LOST),
        (corridor().gate((0, 3), "s").switch((1, 1), "s"), 8),
        (corridor().gate((0, 3), "s").switch((1, 1), "s", sets="off"), LOST),
        (corridor(on="s").gate((0, 3), "s").switch((1, 1), "s", sets="off"), 6),
        (corridor(on=["s"]).gate((0, 3), "s").switch((0, 1), "s"), 8),
        (corridor(on=["s"]).gate((0, 3), "s").switch((0, 1), "s", sets="on"), 6),
        (corridor().exit((0, 2), when="treasures").treasure((1, 1)), 4),
        (corridor().exit((0, 2), when="treasures").treasure((1, 4)), LOST),
        (corridor().exit((0, 2), when="treasures", walk_over=True).treasure((1, 4)), 6),
        (cliff(), LOST),
        (cliff(jump_height=2), 7),
        (cliff(jump_height=2, jump_length=0), LOST),
        (cliff().key((3, 1), "boots", jump_height=2), 7),
        (cliff(jump_height=2, jump_length=0).key((3, 1), "cape", jump_length=1), 7),
        (cliff().ladder(np.s_[2:4, 3]), 7),
        (cliff().platform((3, 3)), 7),
    ],
)
def test_each_piece_and_setting_acts(level, expected):
    assert steps(level) == expected


def test_cells_of_a_door_that_touch_are_one_door():
    def with_doors(cells, **merge):
        return steps(corridor().key((0, 1), "k").door(cells, "k", **merge), consume="all")

    assert with_doors([(0, 2), (0, 3)]) == 6
    assert with_doors([(0, 2), (0, 3)], merge=False) is LOST
    assert with_doors([(0, 2), (0, 4)]) is LOST


def test_a_push_that_loses_is_a_choice():
    level = Level(np.zeros((3, 4)), name="hall").start((2, 1)).block((1, 1)).target((1, 2))
    report = check(level)
    assert (report.level, report.verdict, report.goal) == ("hall", "softlock", "targets")
    path = report.witness_path
    direction = {(2, 1): "N", (0, 1): "S", (1, 2): "W"}[path[-2]]
    assert report.witness == [Choice("block", (1, 1), "block", direction, step=len(path) - 1)]
    assert report.picture().png().startswith(b"\x89PNG") and "<script" in report.picture().html()


def test_a_ledge_too_high_is_an_obstacle():
    report = check(cliff())
    assert report.obstacle.kind == "ledge" and "jump" in report.assumed


def test_cells_are_one_a_list_an_array_a_mask_or_a_slice():
    mask = np.zeros((2, 7), bool)
    mask[0, 2:4] = True
    for cells in ([(0, 2), (0, 3)], np.argwhere(mask), mask, np.s_[0, 2:4]):
        found = check(corridor().treasure(cells).treasure([])).spheres[0]
        assert found[:2] == [Thing("$", (0, 2), "treasure"), Thing("$", (0, 3), "treasure")]


def test_walls_are_copied_from_any_array():
    walls = np.asfortranarray([[0, 0, 0], [2.5, 1, 0]])
    level = Level(walls).start((0, 0)).exit((1, 2))
    walls[0, 1] = 1
    assert (level.shape, steps(level)) == ((2, 3), 3)


def test_a_generator_has_all_its_levels_checked_in_order():
    levels = (corridor().hazard((row, 4)) for row in [0, 1] * 50)
    assert [bool(report) for report in check_each(levels)] == [False, True] * 50


def test_a_level_pickles_and_a_copy_changes_on_its_own():
    level = cliff().key((3, 1), "boots", jump_height=2)
    pickled = pickle.dumps(level)
    assert b"numpy" not in pickled and b"gridwright._" not in pickled
    assert str(check(pickle.loads(pickled))) == str(check(level))
    assert (steps(copy.copy(level).hazard(np.s_[:4, 3])), steps(level)) == (LOST, 7)


def test_levels_of_version_1_are_read():
    frozen = Path(__file__).with_name("pickles") / "v1-level.pickle"
    level, report = pickle.loads(frozen.read_bytes())
    assert (level.shape, steps(level), report.verdict) == ((2, 7), 8, "finishable")
    assert (report.goal, report.solution.path[-1], report.warnings) == ("exit", (0, 6), [])


@pytest.mark.parametrize(
    ("make", "exception", "cause"),
    [
        (lambda: Level("#.#"), TypeError, "walls must be an array"),
        (lambda: Level([0, 0]), ValueError, "rows and columns"),
        (lambda: Level(np.zeros((0, 3))), ValueError, "cell"),
        (lambda: corridor(gravity="no"), TypeError, "gravity must be True or False"),
        (lambda: corridor(jump_height=2), ValueError, "jump_height needs gravity=True"),
        (lambda: cliff(jump_length=-1), ValueError, "jump_length is -1"),
        (lambda: corridor().key((0, 1), "k", jump_length=2), ValueError, "needs gravity=True"),
        (lambda: corridor().ice((6, 0)), ValueError, r"ice \(6, 0\) is off .* \(row, column\)"),
        (lambda: corridor().ice((0, -1)), ValueError, "off the level"),
        (lambda: corridor().ice((0, 1.5)), TypeError, "whole numbers"),
        (lambda: corridor().key("k", (0, 1)), TypeError, "key must be a string"),
        (lambda: corridor().key((0, 1), "k", removes=[1]), TypeError, "each of removes"),
        (lambda: corridor().door((0, 1), "k", cost=0), ValueError, "cost is 0"),
        (lambda: corridor().door((0, 1), cost=2), ValueError, "cost needs key="),
        (lambda: corridor().one_way((0, 1), "NE"), ValueError, r"at \(0, 1\) points NE"),
        (lambda: corridor().one_way((0, 1), "X"), ValueError, "not a heading"),
        (lambda: corridor().switch((0, 1), "s", sets="up"), ValueError, "toggle, on or off"),
        (lambda: corridor().start((0, 2)), ValueError, r"at \(0, 0\) and another at \(0, 2\);"),
        (lambda: corridor().ice((0, 2)).pit((0, 2)), ValueError, r"\(0, 2\) is both ice and"),
        (lambda: corridor().button((0, 1), (0, 2)), ValueError, r"opens \(0, 2\), where"),
        (lambda: corridor().gate((0, 2), "lamp"), ValueError, r'gate at \(0, 2\), .* "lamp"'),
        (lambda: cliff().block((3, 2)), ValueError, r"a block at \(3, 2\), .* gravity"),
    ],
)
def test_a_mistake_raises_in_pythons_terms(make, exception, cause):
    with pytest.raises(exception, match=cause):
        check(make())
