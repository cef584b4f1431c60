"""Direction, bodies, loose ends, stops and the tables that go with them."""

import heapq
import itertools

import numpy as np
import pytest

from gridwright import Grid

MOVES = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


def plain_costs(weights, arrows, moves, links, start, turn, backing):
    """The cost of each cell from `start`, for a mover that may back."""
    costs, done = np.full(weights.shape, np.inf), set()
    queue = [(0, start, heading) for heading in range(4)]
    while queue:
        cost, cell, heading = heapq.heappop(queue)
        if (cell, heading) in done:
            continue
        done.add((cell, heading))
        costs[cell] = min(costs[cell], cost)
        onward = [(turn, cell, (heading + quarter) % 4) for quarter in (1, 3)]
        onward += [(price, goal, heading) for first, goal, price in links if first == cell]
        for way, times in ((heading, 1), ((heading + 2) % 4, backing)):
            far = tuple(np.add(cell, MOVES["NESW"[way]]).tolist())
            inside = all(0 <= at < size for at, size in zip(far, weights.shape, strict=True))
            if inside and arrows[cell] in ("", "NESW"[way]) and weights[far] * moves[way][cell]:
                onward.append((times * weights[far] * moves[way][cell], far, heading))
        for price, far, new in onward:
            heapq.heappush(queue, (cost + price, far, new))
    return costs


@pytest.mark.parametrize("seed", range(6))
def test_routes_fields_and_matrices_match_a_plain_search_when_moves_go_one_way(seed):
    rng = np.random.default_rng(seed)
    weights = rng.integers(1, 4, (7, 12)) * (rng.random((7, 12)) > 0.2)
    arrows = rng.choice([*MOVES, *[""] * 30], weights.shape)
    moves = rng.choice([0, 1, 1, 1, 1, 2, 3], (4, *weights.shape))
    cells = [tuple(cell) for cell in rng.permutation(np.argwhere(weights))[:12].tolist()]
    links, stations = [(cells[6], cells[7], 0), (cells[8], cells[9], 3)], cells[:6]
    grid, rules = Grid.from_weights(weights, moves=moves, links=links), {"turn": 2, "backing": 3}
    grid.set_arrow(np.s_[:], arrows)

    tables = np.array([plain_costs(weights, arrows, moves, links, s, **rules) for s in stations])
    pairs = np.array([[table[goal] for goal in stations] for table in tables])
    assert np.array_equal(grid.fields(starts=stations, **rules), tables)
    near = np.where(tables[0] <= 9, tables[0], np.inf)
    assert np.array_equal(grid.field(start=stations[0], max_cost=9, **rules), near)
    assert np.array_equal(grid.matrix(stations, **rules), pairs)
    compact = grid.matrix(stations, max_cost=15, dtype="uint32", threads=1, **rules)
    assert np.array_equal(compact, np.where(pairs <= 15, pairs, 2**32 - 1))

    routes = grid.routes(stations, [stations[:2]], **rules)
    assert [route.cost if route else np.inf for route in routes] == pairs[:, :2].min(1).tolist()
    for start, route in enumerate(routes):
        assert not route or route.cost == pairs[start, stations.index(route.goal)]


def test_the_flow_leads_to_the_nearest_goal_at_the_cost_of_the_field(walls):
    grid, goals = Grid.from_walls(walls), [(0, 0), (18, 36)]
    field, (directions, nearest) = grid.field(goals), grid.flow(goals)
    assert (directions.dtype, nearest.dtype) == (np.int8, np.int32)
    assert np.array_equal(nearest < 0, np.isinf(field))
    for start in map(tuple, np.argwhere(nearest >= 0)):
        cell = start
        for _ in range(int(field[start])):
            cell = tuple(np.add(cell, MOVES["NESW"[directions[cell]]]))
        assert (cell, directions[cell]) == (goals[nearest[start]], -1)
    by_heading = grid.flow(goals, by_heading=True, turn=1, max_cost=5).nearest
    assert np.array_equal(by_heading >= 0, grid.field(goals, by_heading=True, turn=1) <= 5)


@pytest.mark.parametrize(
    ("rules", "cost"),
    [
        ({"diagonal": True, "diagonal_cost": 1.25}, 4.5),
        ({"facing": "S", "reverse": "never", "turn": 9, "backing": np.float32(2)}, 25),
        ({"size": np.int8(1)}, 6),
        ({"size": 2}, np.inf),
        ({"footprint": 0.5}, 6),
        ({"footprint": "0.5"}, 6),
        ({"footprint": np.float32([(0.3, 0.3), (0.3, -0.3), (-0.3, 0)])}, 6),
    ],
)
def test_each_rule_reaches_every_question(rules, cost):
    grid = Grid.from_walls([[0, 0, 0, 0, 0, 0], [0, 0, 1, 0, 0, 0], [0, 0, 1, 0, 0, 0]])
    route = grid.route((1, 0), (1, 4), **rules)
    assert (route.cost if route else np.inf) == cost
    assert grid.field((1, 4), **rules)[1, 0] == grid.field(start=(1, 0), **rules)[1, 4] == cost
    assert grid.matrix([(1, 0), (1, 4)], **rules)[0, 1] == cost


@pytest.mark.parametrize(
    ("goal", "options", "chosen", "end"),
    [
        ([(0, 4), (0, 2), (0, 1)], {}, (0, 1), (0, 1)),
        (np.array([(0, 4), (0, 2)]), {}, (0, 2), (0, 2)),
        ((0, 3), {"within": np.float32(2)}, (0, 3), (0, 1)),
        ((0, 4), {"near": True}, (0, 4), (0, 2)),
        ((0, 3), {"open_ends": np.True_}, (0, 3), (0, 3)),
        ((0, 2), {"via": None, "within": None}, (0, 2), (0, 2)),
    ],
)
def test_a_route_tells_its_goal_from_its_end(goal, options, chosen, end):
    grid = Grid.from_walls([[0, 0, 0, 1, 0]])
    for route in grid.route((0, 0), goal, **options), *grid.routes((0, 0), [goal], **options):
        assert (route.goal, route.end, route.length, route.poses) == (chosen, end, end[1], None)


def test_corners_let_a_diagonal_pass_walls():
    one, two = Grid.from_walls([[0, 1], [0, 0]]), Grid.from_walls([[0, 1], [1, 0]])
    rules = [{"diagonal": True, "diagonal_cost": 1, "corners": corners} for corners in range(3)]
    assert [one.field((1, 1), **each)[0, 0] for each in rules] == [2, 1, 1]
    assert [two.field((1, 1), **each)[0, 0] for each in rules] == [np.inf, np.inf, 1]


def test_each_query_may_have_its_own_goals():
    grid = Grid.from_walls([[0] * 5])
    for goals in [(0, 4), [(0, 3), (0, 1)]], [[(0, 4)], {(0, 3), (0, 1)}]:
        assert [route.goal for route in grid.routes((0, 0), iter(goals))] == [(0, 4), (0, 1)]


def test_any_order_is_the_best_of_all_orders():
    grid = Grid.load("examples/maps/warehouse.txt")
    stops = np.array([(6, 27), (9, 9), (1, 20), (9, 40)])
    costs = {
        order: grid.route((6, 1), (6, 42), via=stops[[*order]], turn=5).cost
        for order in itertools.permutations(range(4))
    }
    best = grid.route((6, 1), (6, 42), via=stops, any_order=True, turn=5)
    assert best.cost == costs[tuple(best.order)] == min(costs.values()) and best.is_best_order
    many = np.argwhere(~grid.walls)[::12]
    assert not grid.route((6, 1), (6, 42), via=many, any_order=True).is_best_order


def test_smoothing_changes_the_waypoints_alone():
    grid = Grid.from_walls(np.zeros((3, 5)))
    plain, smooth = (
        grid.route((0, 0), (2, 4), turn=1, facing="E", smooth=s) for s in (False, True)
    )
    assert plain.waypoints.tolist() == [[0, 0], [0, 4], [2, 4]]
    assert smooth.waypoints.tolist() == [[0, 0], [2, 4]]
    assert (
        np.array_equal(smooth.path, plain.path) and smooth.picture().svg() != plain.picture().svg()
    )


@pytest.mark.parametrize("copies", [1, 30])
def test_a_bad_query_need_not_lose_the_others(copies):
    grid = Grid.from_walls([[0, 0, 1, 0]])
    goals, facing = [(0, 1), (0, 2), (0, 3), (5, 0), (0, 1)], [None, None, None, None, "up"]
    answers = grid.routes((0, 0), goals * copies, facing=facing * copies, return_exceptions=True)
    found, wall, none, off, heading = answers[-5:]
    assert (len(answers), found.cost, none) == (5 * copies, 1, None)
    for error, cause in (wall, "(0, 2) is on a wall"), (off, "off the grid"), (heading, "heading"):
        assert isinstance(error, ValueError) and cause in str(error)


def test_a_field_is_drawn_as_it_was_asked():
    grid = Grid.load("examples/maps/yard.txt")
    asked = {"goal": (0, 0)}, {"start": (0, 0)}, {"start": (0, 0), "max_cost": 3}
    assert len({grid.field_picture(**one).svg() for one in asked}) == 3


def test_a_matrix_fills_an_array_that_is_given():
    out = np.empty((2, 2), np.uint32)
    assert Grid.from_weights([[1, 3]]).matrix([(0, 0), (0, 1)], out=out) is out
    assert out.tolist() == [[0, 3], [1, 0]]


def test_a_matrix_of_no_stations_is_empty():
    assert Grid.from_walls([[0]]).matrix([]).shape == (0, 0)


@pytest.mark.parametrize(
    ("call", "exception", "cause"),
    [
        (lambda g: g.route((0, 0), []), ValueError, "at least one cell"),
        (lambda g: g.route((0, 0), (0, 1, 0)), TypeError, r"goal must be \(row, column\)"),
        (lambda g: g.route((0, 0), [(0, 1), (0, 2)]), ValueError, r"goal \(0, 2\) is on a wall"),
        (lambda g: g.route((0, 0), (0, 1), via=(0, 2)), ValueError, r"stop \(0, 2\) is on a wall"),
        (lambda g: g.route((0, 0), (0, 1), via=(1, 1), jumps=1), ValueError, "via=.*jumps"),
        (lambda g: g.route((0, 0), (0, 1), near="no"), TypeError, "near must be True or"),
        (lambda g: g.route((0, 0), (0, 1), within=-1), ValueError, "within= is -1"),
        (lambda g: g.route((0, 0), [(0, 1), (1, 1)], all_best=True), ValueError, "with goal="),
        (lambda g: g.route((0, 0), (0, 1), corners=1), ValueError, "corners.*diagonal"),
        (lambda g: g.route((0, 0), (0, 1), size=2), ValueError, r"not fit at the goal \(0, 1\)"),
        (lambda g: g.route((0, 0), (0, 1), size=2, footprint=1), ValueError, "size=.*footprint"),
        (lambda g: g.route((0, 0), (0, 1), footprint=True), TypeError, "footprint must be"),
        (lambda g: g.route((0, 0), (0, 1), footprint=[(1, 1), (1,)]), ValueError, "footprint must"),
        (lambda g: g.route((0, 0), (0, 1), footprint=np.nan), ValueError, "footprint"),
        (
            lambda g: g.field((0, 0), footprint=[(1, 1), (0, 0), (1, 0), (0, 1)]),
            ValueError,
            "cross",
        ),
        (lambda g: g.route((0, 0), (0, 1), size=1.5), TypeError, "size must be an integer"),
        (lambda g: g.route((0, 0), (0, 1), via=[(1, 1), (1,)]), ValueError, "via must be"),
        (lambda g: g.route((0.5, 0), (0.5, 1)), TypeError, "start must be"),
        (lambda g: g.route((0, 0), (0, 1), links=[]), TypeError, "links; it belongs to the grid"),
        (lambda g: g.matrix([(0, 0)], metres=True), TypeError, "cells_at"),
        (lambda g: g.matrix([(0, 0)], out=np.empty((2, 2))), ValueError, r"shape \(1, 1\)"),
        (lambda g: g.field((0, 0), near=True), TypeError, "near"),
        (lambda g: g.optimize_for(smooth=True), TypeError, "smooth"),
        (lambda g: g.field(), TypeError, "either goal or start"),
        (lambda g: g.fields([(0, 0)], starts=[(0, 0)]), TypeError, "either goals or starts"),
        (lambda g: g.field(start=(0, 2)), ValueError, r"the start \(0, 2\) is on a wall"),
        (lambda g: g.field((0, 0), max_cost=-1), ValueError, "max_cost"),
        (lambda g: g.flow((0, 0), jumps=1), ValueError, "flow.*jumps"),
        (lambda g: g.matrix([(0, 0), (0, 2)]), ValueError, "station 1: .* on a wall"),
        (lambda g: g.matrix([(0, 0), (0, 1)], step=0.5, dtype="u4"), ValueError, "does not fit"),
    ],
)
def test_a_bad_question_names_its_cause(call, exception, cause):
    with pytest.raises(exception, match=cause):
        call(Grid.from_walls([[0, 0, 1], [0, 0, 0]]))
