"""ROS maps with their masks and metres, and levels as they are played."""

import math
import pickle

import numpy as np
import pytest

from gridwright import Grid

UNKNOWN = 255


@pytest.fixture
def layer(tmp_path):
    """Writes a ROS map of one row, from occupancies in per cent."""

    def write(name, row, mode="raw"):
        (tmp_path / f"{name}.pgm").write_text(f"P2 {len(row)} 1 255 {' '.join(map(str, row))}\n")
        (tmp_path / f"{name}.yaml").write_text(
            f"image: {name}.pgm\nmode: {mode}\nresolution: 0.5\norigin: [10, 20, 0]\n"
            "negate: 1\noccupied_thresh: 0.8\nfree_thresh: 0.2\n"
        )
        return tmp_path / f"{name}.yaml"

    return write


def test_each_option_reaches_the_costmap(layer):
    floor = layer("floor", [0, 0, 0, UNKNOWN])
    first, second = layer("first", [100, 0, 0, 0]), layer("second", [0, 100, 0, 0])
    for options, weights in [
        ({}, [1, 1, 1, 0]),
        ({"unknown": True}, [1, 1, 1, 1]),
        ({"keepout": first}, [0, 1, 1, 0]),
        ({"keepout": [str(first), second]}, [0, 0, 1, 0]),
        ({"speed": layer("slow", [0, 50, 75, 0])}, [1, 2, 4, 0]),
    ]:
        assert Grid.load(floor, **options).weights.tolist() == [weights], options
    at_the_threshold = layer("edge", [51], "trinary")
    walls = [Grid.load(at_the_threshold, nav2=name).walls.item() for name in ("jazzy", "humble")]
    assert walls == [False, True]


def test_a_change_is_inflated_as_a_wall_in_the_file_is(layer):
    grid = Grid.load(layer("open", [0] * 6), inflation=np.array([1, 1]))
    grid.close([(0, 0), (0, 5)])
    walled = Grid.load(layer("walled", [100, 0, 0, 0, 0, 100]), inflation=(1, 1))
    assert grid.weights.tolist() == walled.weights.tolist() == [[0, 3.42, 2.46, 2.46, 3.42, 0]]


def test_arrays_go_to_and_from_metres():
    grid = Grid.load("examples/maps/office.yaml")
    cells = np.argwhere(np.ones(grid.shape))[::-7]
    centres = grid.centres_of(cells)
    assert centres.tolist() == [list(grid.centre_of(cell)) for cell in cells]
    assert np.array_equal(grid.cells_at(centres + 0.4 * grid.resolution), cells)
    assert grid.cells_at(grid.centres_of((3, 5))).tolist() == [3, 5]
    assert grid.cells_at([]).shape == grid.centres_of([]).shape == (0, 2)
    with pytest.raises(ValueError, match="point 1: .* off the map"):
        grid.cells_at([centres[0], (np.nan, 0)])
    with pytest.raises(ValueError, match="pairs"):
        grid.cells_at([(0, 0, 0)])
    with pytest.raises(ValueError, match="only a ROS map"):
        Grid.from_walls([[0]]).centres_of([(0, 0)])


def test_poses_and_footprints_are_in_metres(layer):
    grid = Grid.load(layer("floor", [0, 0, 0]))
    route = grid.route((0, 0), (0, 1), facing="W", backing=1, turn=1, footprint=0.25)
    assert route.poses.tolist() == [[10.25, 20.25, math.pi], [10.75, 20.25, math.pi]]
    with pytest.raises(ValueError, match="does not fit"):
        grid.route((0, 1), (0, 1), footprint=0.3)


def test_a_file_of_links_may_be_in_metres(layer, tmp_path):
    floor, links = layer("floor", [0, 100, 0]), tmp_path / "links.csv"
    links.write_text("10.1,20.1,11.3,20.4,4\n")
    grid = Grid.load(floor, links=links, metres=True)
    assert grid.links == [((0, 0), (0, 2), 4)]
    assert grid.route((0, 0), (0, 2)).poses[:, 0].tolist() == [10.25, 11.25]
    assert grid.route((0, 0), (0, 2), within=1).end == (0, 2)
    with pytest.raises(ValueError, match="metres=True"):
        Grid.load("examples/maps/yard.txt", links=links, metres=True)


def test_a_pickle_still_tells_keepout_zones_from_walls(layer):
    zoned = Grid.load(layer("floor", [0, 0, 0]), keepout=layer("zone", [0, 0, 100]))
    grids = zoned, pickle.loads(pickle.dumps(zoned)), Grid.load(layer("wall", [0, 0, 100]))
    first, again, walled = (grid.route((0, 0), (0, 1)).picture().svg() for grid in grids)
    assert first == again != walled


def test_teleporters_act_only_as_played(teleporting):
    with pytest.warns(UserWarning, match="as_played=True"):
        assert Grid.load(**teleporting).route((0, 0), (0, 4)) is None
    assert Grid.load(**teleporting, as_played=True).route((0, 0), (0, 4)).actions == "FTF"


@pytest.mark.parametrize(
    ("options", "exception", "cause"),
    [
        ({"inflation": (1, 1)}, ValueError, "inflation= is for maps of the kind ros"),
        ({"unknown": True}, ValueError, "unknown=True is for"),
        ({"metres": True}, ValueError, "for a file of links"),
        ({"as_played": "no"}, TypeError, "as_played must be True or False"),
        ({"inflation": 1}, TypeError, r"\(radius, scaling\)"),
        ({"nav2": "foxtrot"}, ValueError, "humble"),
        ({"moves": "absent.npy"}, FileNotFoundError, "absent.npy"),
    ],
)
def test_a_bad_option_is_named_as_python_writes_it(options, exception, cause):
    with pytest.raises(exception, match=cause):
        Grid.load("examples/maps/yard.txt", **options)
