"""Routes and fields, held to a plain search in Python."""

import heapq

import numpy as np
import pytest

from gridwright import Grid

MOVES = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


def plain_cost(weights, start, goal, turn, facing=None):
    queue, done = [(0, start, heading) for heading in facing or MOVES], set()
    while queue:
        cost, cell, heading = heapq.heappop(queue)
        if cell == goal:
            return cost
        if (cell, heading) in done:
            continue
        done.add((cell, heading))
        for new, (down, right) in MOVES.items():
            row, column = cell[0] + down, cell[1] + right
            if 0 <= row < len(weights) and 0 <= column < len(weights[0]) and weights[row][column]:
                quarters = 1 - down * MOVES[heading][0] - right * MOVES[heading][1]
                price = weights[row][column] + quarters * turn
                heapq.heappush(queue, (cost + price, (row, column), new))
    return np.inf


def cost_of(route):
    return np.inf if route is None else route.cost


@pytest.mark.parametrize("seed", range(6))
def test_routes_batches_and_fields_match_a_plain_search(seed):
    rng = np.random.default_rng(seed)
    weights = rng.integers(1, 2 + seed, (11, 21)) * (rng.random((11, 21)) > 0.3)
    grid = Grid.from_weights(weights)
    starts, goals = rng.choice(np.argwhere(weights), (2, 120))
    facing = [[None, *MOVES][index] for index in rng.integers(0, 5, 120)]
    batch = grid.routes(starts, goals, facing=facing, turn=seed)
    tables = grid.fields(goals, turn=seed, by_heading=True)
    for start, goal, heading, route, table in zip(
        starts, goals, facing, batch, tables, strict=True
    ):
        expected = plain_cost(weights.tolist(), tuple(start), tuple(goal), seed, heading)
        assert cost_of(route) == expected
        assert cost_of(grid.route(start, goal, facing=heading, turn=seed)) == expected
        assert grid.field(goal, facing=heading, turn=seed)[tuple(start)] == expected
        if heading:
            assert table["NESW".index(heading)][tuple(start)] == expected
        if route:
            assert route.path.shape == (route.steps + 1, 2)
            assert route.path[[0, -1]].tolist() == [list(start), list(goal)]
            assert (np.abs(np.diff(route.path, axis=0)).sum(axis=1) == 1).all()
            assert weights[tuple(route.path.T)].all()


@pytest.mark.parametrize(
    ("goal", "rules", "cost"),
    [
        ((2, 3), {"step": 2, "turn": 0.5}, 10.5),
        ((2, 3), {"diagonal": True}, 1 + 2 * 2**0.5),
        ((2, 3), {"jumps": 1}, 3),
        ((2, 3), {"jumps": 10**12}, 3),
        ((2, 3), {"turn": 1, "max_run": 1}, 9),
        ((0, 1), {"min_run": 2, "reverse": 0}, 5),
        ((0, 1), {"turn": 1, "facing": "w", "reverse": 0.5}, 1.5),
        ((0, 1), {"turn": 1, "facing": "W", "reverse": "never"}, 6),
        ((0, 1), {"turn": 1, "arrive": "S"}, 2),
        ((0, 5), {}, np.inf),
        ((0, 5), {"breaks": 1}, 5),
    ],
)
def test_each_keyword_reaches_the_search(goal, rules, cost):
    grid = Grid.from_walls([[0, 0, 0, 0, 1, 0]] * 3)
    assert cost_of(grid.route((0, 0), goal, **rules)) == pytest.approx(cost)
    assert cost_of(grid.routes((0, 0), [goal], **rules)[0]) == pytest.approx(cost)
    assert grid.field(goal, **rules)[0, 0] == pytest.approx(cost)


def test_a_route_has_actions_and_best_cells():
    grid = Grid.from_walls(np.zeros((3, 4)))
    route = grid.route((0, 0), (2, 3), facing="E", fewest_turns=True)
    assert (route.actions, route.turns, route.best_cells) == ("FFFRFF", 1, None)
    cells = grid.route((0, 0), (2, 3), turn=1, all_best=True).best_cells
    assert sorted({*np.ndindex(3, 4)} - {(1, 1), (1, 2)}) == list(map(tuple, cells))


def test_cells_change_between_queries():
    grid = Grid.from_walls([[0, 1, 0]])
    grid.optimize_for()
    costs = []
    for change in (grid.open, lambda cell: grid.set_weight(cell, 4.5), grid.open, grid.close):
        change((0, 1))
        costs.append(cost_of(grid.route((0, 0), (0, 2))))
    assert costs == [2, 5.5, 5.5, np.inf]


def test_a_batch_is_the_same_on_any_number_of_threads(walls):
    grid, cells = Grid.from_walls(walls), np.argwhere(~walls)
    one, many = (grid.routes(cells, (0, 0), turn=2, threads=n) for n in (1, 10**6))
    assert [r and r.path.tolist() for r in one] == [r and r.path.tolist() for r in many]
    assert np.array_equal(grid.fields(cells, threads=1), grid.fields(cells))
    assert grid.routes([], []) == []
    assert grid.fields([]).shape == (0, 19, 37)


def test_a_long_batch_of_fields_equals_the_fields_one_by_one(walls):
    grid, cells = Grid.from_walls(walls), np.argwhere(~walls)[::11]
    options = {"turn": 1, "by_heading": True, "dtype": "uint32"}
    alone = [grid.field(cell, **options) for cell in cells]
    assert np.array_equal(grid.fields(np.asfortranarray(cells), **options), alone)
    rows = [grid.field(start=cell, turn=1)[tuple(cells.T)] for cell in cells]
    assert np.array_equal(grid.matrix(cells, turn=1), rows)


def test_fields_come_in_each_shape_and_type(walls, tmp_path):
    grid, goals = Grid.from_walls(walls), [(0, 0), (18, 36)]
    each = grid.fields(goals)
    assert np.array_equal(grid.field(goals), each.min(axis=0))
    assert np.array_equal(grid.field(set(goals)), each.min(axis=0))
    assert np.array_equal(grid.fields(iter(goals)), each)
    assert grid.field(goals[0], by_heading=True, diagonal=True).shape == (8, 19, 37)
    compact = np.where(np.isinf(each), 2**32 - 1, each)
    assert np.array_equal(grid.field(goals[0], dtype="uint32"), compact[0])

    out = np.lib.format.open_memmap(tmp_path / "tables.npy", "w+", np.uint32, each.shape)
    assert grid.fields(goals, out=out) is out
    assert np.array_equal(np.load(tmp_path / "tables.npy"), compact)


@pytest.mark.parametrize(
    ("call", "exception", "cause"),
    [
        (lambda g: g.route((0, 0), (0, 2)), ValueError, r"the goal \(0, 2\) is on a wall"),
        (lambda g: g.route((2, 0), (0, 0)), ValueError, r"start \(2, 0\) is off .* \(2, 3\)"),
        (lambda g: g.route((-1, 0), (0, 0)), ValueError, "off the grid"),
        (lambda g: g.route((2**32, 0), (0, 0)), ValueError, "off the grid"),
        (lambda g: g.route((0.5, 0), (0, 0)), TypeError, "whole numbers"),
        (lambda g: g.route((0, 0), (0, 1), trun=1), TypeError, "trun"),
        (lambda g: g.route((0, 0), (0, 1), turn=-1), ValueError, "turn is -1"),
        (lambda g: g.route((0, 0), (0, 1), jumps=-1), ValueError, "jumps is -1"),
        (lambda g: g.route((0, 0), (0, 1), jumps=1.5), TypeError, "integer"),
        (lambda g: g.route((0, 0), (0, 1), max_run=2.0), TypeError, "integer"),
        (lambda g: g.route((0, 0), (0, 1), diagonal="no"), TypeError, "diagonal must be True or"),
        (lambda g: g.load("examples/maps/yard.txt", weights="no"), TypeError, "weights must be"),
        (lambda g: g.route((0, 0), (0, 1), reverse="no"), TypeError, "never"),
        (lambda g: g.route((0, 0), (0, 1), facing="up"), ValueError, "not a heading"),
        (lambda g: g.route((0, 0), (0, 1), jumps=1, max_run=2), ValueError, "max_run"),
        (lambda g: g.routes((0, 0), [(0, 1), (0, 2)]), ValueError, "query 1: the goal"),
        (lambda g: g.routes([(0, 0)] * 2, [(0, 1)] * 3), ValueError, "disagree"),
        (lambda g: g.routes((0, 0), [(0, 1)] * 9, facing="NE"), ValueError, "diagonal"),
        (lambda g: g.routes((0, 0), (0, 1), threads=0), ValueError, "threads is 0"),
        (lambda g: g.field([]), ValueError, "at least one goal"),
        (lambda g: g.field((0, 0, 0)), ValueError, "pairs"),
        (lambda g: g.field((0, 0), dtype="f4"), ValueError, "float64 or uint32"),
        (lambda g: g.field((0, 0), dtype="u4", step=0.5), ValueError, "does not fit"),
        (lambda g: g.fields([(0, 0)], out=np.empty((1, 3, 2))), ValueError, "out must be"),
        (lambda g: g.fields([(0, 0)], out=np.empty((3, 2, 1)).T), ValueError, "C order"),
        (lambda g: g.fields([(0, 0)], out=[]), TypeError, "numpy array"),
        (lambda g: g.set_weight((0, 0), np.nan), ValueError, "finite weight"),
        (lambda g: g.open((0, 3)), ValueError, "off the grid"),
    ],
)
def test_a_bad_question_raises_an_ordinary_exception(call, exception, cause):
    with pytest.raises(exception, match=cause):
        call(Grid.from_walls([[0, 0, 1], [0, 0, 0]]))


def test_a_count_may_be_of_any_size():
    assert Grid.from_walls([[0, 0]]).route((0, 0), (0, 1), max_run=10**400).cost == 1


def test_keywords_may_be_numpy_scalars():
    grid = Grid.from_walls([[0, 0], [0, 0]])
    rules = {"step": np.int8(2), "turn": np.float32(1), "reverse": np.float32(0.5)}
    route = grid.route((0, 0), (0, 1), facing="W", jumps=np.int64(1), diagonal=np.True_, **rules)
    assert route.cost == 2.5
