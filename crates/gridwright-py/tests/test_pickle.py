"""Pickles, which later releases must go on reading."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

import gridwright
from gridwright import Grid

# Each was written by the first release that had its version. Never regenerate them.
FROZEN = Path(__file__).with_name("pickles")


def frozen(name):
    return (FROZEN / f"{name}.pickle").read_bytes()


def test_grids_of_version_1_are_read():
    walls, small, reals = (pickle.loads(frozen(f"v1-{n}")) for n in ("walls", "bytes", "reals"))
    assert walls.walls.tolist() == [[0, 0, 1], [1, 0, 0]]
    assert walls.centre_of((1, 2)) == (11.25, 20.25)
    assert small.weights.tolist() == [[1, 9, 0]]
    assert reals.weights.tolist() == [[0.5], [70000]]


def test_results_of_version_1_are_read():
    route, stuck, shut, run, why = pickle.loads(frozen("v1-results"))
    assert (route.cost, route.steps, route.turns, route.actions) == (1, 1, 0, "F")
    assert route.path.tolist() == route.best_cells.tolist() == [[0, 0], [0, 1]]
    assert (route.end, route.waypoints.tolist(), route.length) == ((0, 1), [[0, 0], [0, 1]], 1)
    for old, new in [
        (stuck, gridwright.check("$A@aA>\n", consume="all", tour=True)),
        (shut, gridwright.check("@A>#a\n")),
    ]:
        # Every public member, so that one added later is not missing from old pickles.
        for name in {name for name in dir(new) if name[0] != "_"} - {"picture", "reason"}:
            assert getattr(old, name) == getattr(new, name)
        assert old.reason in str(old)
    assert (run.outcome, run.tick, len(list(run.trace()))) == ("ends", 1, 2)
    assert (why.output, str(why)[:6]) == ("100\n", "1 step")


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
@pytest.mark.parametrize("weight", [1, 255, 256, 0.1])
def test_a_grid_comes_back_with_its_changes(walls, weight, protocol):
    grid = Grid.from_walls(walls)
    grid.set_weight((4, 30), weight)
    again = pickle.loads(pickle.dumps(grid, protocol))
    assert np.array_equal(again.weights, grid.weights)
    assert np.array_equal(again.field((0, 0), turn=2), grid.field((0, 0), turn=2))


def test_a_copy_changes_on_its_own():
    grid = Grid.from_walls([[0, 0]])
    copy.copy(grid).close((0, 1))
    assert not grid.walls.any()


def test_a_later_version_is_refused():
    later = frozen("v1-walls").replace(b"version\x94K\x01", b"version\x94K\x03")
    with pytest.raises(ValueError, match="format version 3"):
        pickle.loads(later)
    with pytest.raises(ValueError, match="version 2, but lacks its arrows"):
        pickle.loads(later.replace(b"version\x94K\x03", b"version\x94K\x02"))


def test_results_keep_their_values_but_not_their_pictures():
    route = Grid.from_walls([[0, 0]]).route((0, 0), (0, 1))
    run = gridwright.simulate("examples/judge/sharks.in")
    why = gridwright.explain("racetrack", "[[0,0]]")
    report = gridwright.check("@a.A>\n")
    pickled = pickle.dumps((route, run, why, report))
    assert b"gridwright._" not in pickled
    route, run, why, again = pickle.loads(pickled)
    assert again and (again.spheres, str(again)) == (report.spheres, str(report))
    assert (route.cost, route.path.tolist(), route.actions) == (1, [[0, 0], [0, 1]], "F")
    assert (run.tick, len(list(run.trace()))) == (5, 6)
    assert (why.output, str(why)[:6]) == ("100\n", "1 step")
    assert route._repr_png_() is None
    with pytest.raises(ValueError, match="pickled"):
        route.picture()


def contents(grid):
    moves = None if grid.moves is None else grid.moves.tolist()
    cells = grid.weights.tolist(), grid.arrows.tolist()
    return *cells, moves, grid.links, grid.teleporters, grid.resolution


def members(route):
    names = {name for name in dir(route) if name[0] != "_"} - {"picture"}
    return {name: np.asarray(getattr(route, name)).tolist() for name in names}


def test_grids_of_version_2_are_read():
    ways, played, inflated = pickle.loads(frozen("v2-grids"))
    assert ways.arrows.tolist() == [["E", "", ""], ["", "", "NW"]]
    assert ways.moves.shape == (4, 2, 3) and ways.moves[1].tolist() == [[2.5, 1, 1], [1, 0, 1]]
    assert ways.links == [((0, 0), (1, 2), 0.5), ((0, 2), (1, 0), 0)] and ways.walls[0, 2]
    assert played.teleporters == [((0, 1), (0, 3)), ((0, 3), (0, 1))]
    assert inflated.weights.tolist() == [[0, 3.42, 2.46, 1, 2, 0]]
    inflated.open((0, 0))
    assert inflated.weights.tolist() == [[1, 1, 1, 1, 2, 0]]


@pytest.mark.parametrize(
    "change",
    [
        lambda g: g.set_arrow((0, 0), "SE"),
        lambda g: g.set_move((0, 0), "E", 0),
        lambda g: g.set_move((0, 0), "SE", 0.1),
        lambda g: g.set_moves(np.ones((8, 2, 3))),
        lambda g: g.set_moves(np.arange(48).reshape(8, 2, 3)),
        lambda g: g.add_link((0, 0), (1, 1), 0),
        lambda g: (g.add_link((0, 0), (1, 1), 0), g.close((1, 1))),
    ],
)
def test_a_grid_comes_back_with_its_ways_in_a_version_that_the_first_release_refuses(change):
    grid = Grid.from_walls(np.zeros((2, 3)))
    assert grid.__getstate__()["version"] == 1
    change(grid)
    assert grid.__getstate__()["version"] == 2
    pickled = pickle.dumps(grid)
    again = pickle.loads(pickled)
    assert contents(again) == contents(grid) and b"numpy" not in pickled
    assert np.array_equal(again.field((1, 2), diagonal=True), grid.field((1, 2), diagonal=True))


def test_a_table_of_moves_still_holds_the_rules_to_its_directions():
    grid = copy.copy(Grid.from_walls([[0, 0]], moves=np.ones((4, 1, 2))))
    with pytest.raises(ValueError, match="4 layers"):
        grid.field((0, 0), diagonal=True)


def test_a_teleporter_comes_back_though_its_end_is_closed(teleporting):
    grid = Grid.load(**teleporting, as_played=True)
    grid.close((0, 3))
    again = copy.copy(grid)
    assert contents(again) == contents(grid)
    again.open((0, 3))
    assert again.route((0, 0), (0, 4)).actions == "FTF"


def test_inflation_follows_changes_after_a_pickle():
    masks = {name: f"examples/maps/workshop-{name}.yaml" for name in ("keepout", "speed")}
    grid = Grid.load("examples/maps/workshop.yaml", inflation=(0.5, 3), radius=0.15, **masks)
    grid.add_link((18, 30), (18, 10), 1)
    grid.close((18, 31))
    again = copy.copy(grid)
    assert grid.walls[18, 30] and contents(again) == contents(grid)
    for one in grid, again:
        one.open((18, 31))
        one.close(np.s_[30:33, 80])
    assert contents(again) == contents(grid)
    assert np.array_equal(*(one.field((18, 10), footprint=0.25) for one in (grid, again)))


def test_a_route_keeps_every_member():
    grid = Grid.load("examples/maps/office.yaml")
    route = grid.route((3, 3), (16, 36), via=[(14, 35), (14, 5)], any_order=True, smooth=True)
    assert members(pickle.loads(pickle.dumps(route))) == members(route)


@pytest.mark.parametrize("rules", [{}, {"diagonal": True}, {"jumps": 9, "turn": 1}])
def test_a_route_of_the_first_release_gains_what_its_path_implies(walls, rules):
    grid = Grid.from_walls(walls)
    for route in filter(None, grid.routes((0, 0), np.argwhere(~walls)[::9], **rules)):
        stored = ("cost", "steps", "turns", "path", "actions", "best_cells")
        old = gridwright.Route.__new__(gridwright.Route)
        old.__setstate__({"version": 1, "values": {n: getattr(route, n) for n in stored}})
        assert members(old) == members(route) | {"length": pytest.approx(route.length)}
