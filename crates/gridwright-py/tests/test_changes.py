"""Changing many cells at once, and arrows, moves and links."""

import numpy as np
import pytest

from gridwright import Grid

MASK = np.arange(20).reshape(4, 5) % 3 == 0


@pytest.mark.parametrize(
    ("given", "index"),
    [
        ([1, 2], (1, 2)),
        (np.array([1, 2], np.uint8), (1, 2)),
        ([(0, 1), (2, 3)], ([0, 2], [1, 3])),
        (((0, 1), (2, 3)), ([0, 2], [1, 3])),
        (np.argwhere(MASK)[::-1], tuple(np.argwhere(MASK)[::-1].T)),
        ([], ([], [])),
        *((same, same) for same in (MASK, MASK.tolist(), np.s_[1:3], np.s_[:, 2], np.s_[2:2, :])),
        *((same, same) for same in (np.s_[1:3, 2:], np.s_[1, ::-2], np.s_[-2:, :99])),
        *((same, same) for same in (np.s_[-1, :], np.s_[:, [0, -1]], np.s_[...], np.s_[..., 1])),
        ({"a": (0, 1), "b": (2, 3)}.values(), ([0, 2], [1, 3])),
    ],
)
def test_cells_are_selected_as_numpy_selects_them(given, index):
    weights, arrows, moves = np.full((4, 5), 7.0), np.full((4, 5), "", "U2"), np.ones((4, 4, 5))
    grid = Grid.from_weights(weights, moves=moves)
    values = np.arange(weights[index].size).reshape(weights[index].shape)

    grid.set_weight(given, values / 2)
    weights[index] = values / 2
    assert np.array_equal(grid.weights, weights)
    grid.open(given)
    assert np.array_equal(grid.weights, np.where(weights, weights, 1))
    grid.close(given)
    weights[index] = 0
    assert np.array_equal(grid.weights, weights)

    arrows[index] = np.array(["N", "SW", ""])[values % 3]
    grid.set_arrow(given, arrows[index])
    assert np.array_equal(grid.arrows, arrows)
    grid.set_arrow(given, None)
    assert (grid.arrows == "").all()

    grid.set_move(given, "S", values)
    moves[2][index] = values
    assert np.array_equal(grid.moves, moves)


@pytest.mark.parametrize("seed", range(4))
def test_every_body_answers_after_changes_as_on_a_new_grid(seed):
    rng = np.random.default_rng(seed)
    grid = Grid.from_walls(rng.random((30, 45)) < 0.02)
    bodies = [{}, {"size": 2}, {"footprint": 0.8}, {"footprint": [(1, 0.4), (1, -0.4), (-1, 0)]}]
    for _ in range(8):
        top, left = rng.integers(0, 28, 2)
        grid.set_weight(np.s_[top : top + 2, left : left + 3], rng.integers(0, 4, 3))
        grid.set_arrow(rng.integers(0, 30, (rng.choice([2, 40]), 2)), rng.choice([*"NESW", None]))
        grid.set_move(rng.integers(0, 30, (rng.choice([2, 40]), 2)), "W", rng.integers(0, 3))
        grid.add_link(*rng.choice(np.argwhere(~grid.walls), 2), 2)
        grid.open(np.s_[13:18, 38:43])
        fresh = Grid.from_weights(grid.weights, moves=grid.moves)
        fresh.set_arrow(np.s_[:], grid.arrows)
        for start, goal, cost in grid.links:
            if not (grid.walls[start] or grid.walls[goal]):
                fresh.add_link(start, goal, cost)
        for body in bodies:
            tables = (one.field((15, 40), turn=2, **body) for one in (grid, fresh))
            assert np.array_equal(*tables), body


def test_links_come_as_triples_or_rows_or_a_file(tmp_path):
    (tmp_path / "map").write_text(".#.\n.#.\n")
    (tmp_path / "links.csv").write_text("sx,sy,gx,gy,cost\n0,1,2,0,0.5\n")
    link = ((1, 0), (0, 2), 0.5)
    for links in (
        [link],
        [[1, 0, 0, 2, 0.5]],
        np.array([[1, 0, 0, 2, 0.5]]),
        np.array([1, 0, 0, 2, 0.5]),
        tmp_path / "links.csv",
    ):
        grid = Grid.load(tmp_path / "map", links=links)
        assert grid.links == [link] and grid.route((0, 0), (0, 2)).cost == 1.5
        assert grid.remove_link(*link[:2]) and not grid.remove_link(*link[:2])
        assert grid.route((0, 0), (0, 2)) is None


def test_moves_come_as_an_array_or_a_file(tmp_path):
    moves = np.asfortranarray(np.arange(8 * 4 * 8).reshape(8, 4, 8), np.int16)
    np.save(tmp_path / "moves.npy", moves)
    for given in moves, moves.tolist(), str(tmp_path / "moves.npy"):
        assert np.array_equal(Grid.load("examples/maps/yard.txt", moves=given).moves, moves)
    assert Grid.load("examples/maps/yard.txt").moves is None


@pytest.mark.parametrize(
    ("call", "exception", "cause"),
    [
        (lambda g: g.close([(0, 0), (2, 0)]), ValueError, r"\(2, 0\) is off the grid"),
        (lambda g: g.close([10**30, 0]), ValueError, "off the grid"),
        (lambda g: g.close(np.s_[2, :]), ValueError, r"grid of shape \(2, 3\)"),
        (lambda g: g.close((-1, 0)), ValueError, "off the grid"),
        (lambda g: g.close(np.s_[[0, 1], [1, 0]]), TypeError, "argwhere"),
        (lambda g: g.close([(0, 0), (1,)]), ValueError, "pairs"),
        (lambda g: g.close(np.s_[:, :, :]), TypeError, "3 axes"),
        (lambda g: g.close((0.0, 1)), TypeError, "whole numbers"),
        (lambda g: g.close(None), TypeError, "cell"),
        (lambda g: g.close(np.ones((3, 2), bool)), ValueError, r"mask has the shape \(3, 2\)"),
        (lambda g: g.close(np.nonzero([[0, 1], [1, 0]])), TypeError, "argwhere"),
        (lambda g: g.set_weight(np.s_[0, :], [2, 2, -1]), ValueError, r"weight\[2\] is -1"),
        (lambda g: g.set_weight(np.s_[0, :], [2, 2]), ValueError, r"shape \(2,\)"),
        (lambda g: g.set_weight((0, 0), "2"), TypeError, "real numbers"),
        (lambda g: g.set_arrow(np.s_[0, :2], ["N", "up"]), ValueError, "'up' is not a heading"),
        (lambda g: g.set_arrow((0, 0), 1), TypeError, "names"),
        (lambda g: g.set_move((0, 0), "E", np.inf), ValueError, "factor is inf"),
        (lambda g: g.set_move((0, 0), "NE", 2), ValueError, "4 layers"),
        (lambda g: g.set_moves(np.ones((4, 3, 2))), ValueError, r"needs \(4, 2, 3\)"),
        (lambda g: g.set_moves(-np.ones((4, 2, 3))), ValueError, r"moves\[0, 0, 0\] is -1"),
        (lambda g: g.add_link((0, 0), (0, 2), 1), ValueError, r"end \(0, 2\) is on a wall"),
        (lambda g: g.add_link((0, 0), (0, 1), -1), ValueError, "costs -1"),
        (lambda g: g.from_walls([[0]], links=[[0, 0, 0, 0]]), ValueError, r"links\[0\] must be"),
        (lambda g: g.from_walls([[0]], links=[[0.5, 0, 0, 0, 1]]), TypeError, "whole numbers"),
        (lambda g: g.from_walls([[0]], links="links.csv"), TypeError, "Grid.load"),
        (lambda g: g.from_walls([[0]], moves="moves.npy"), TypeError, "Grid.load"),
    ],
)
def test_a_bad_change_names_its_cause_and_changes_nothing(call, exception, cause):
    grid = Grid.from_walls([[0, 0, 1], [0, 0, 0]], moves=np.ones((4, 2, 3)))
    before = grid.__getstate__()
    with pytest.raises(exception, match=cause):
        call(grid)
    assert grid.__getstate__() == before
