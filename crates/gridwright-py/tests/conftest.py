from pathlib import Path

import numpy as np
import pytest

REPOSITORY = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def in_the_repository(monkeypatch):
    monkeypatch.chdir(REPOSITORY)


@pytest.fixture
def walls():
    """A board that is not square, so that swapped axes show. Its corners are open."""
    cells = np.random.default_rng(3).random((19, 37)) < 0.25
    cells[::18, ::36] = False
    return cells


@pytest.fixture
def teleporting(tmp_path):
    """The arguments that load a row of five cells, with a teleporter on each side of a wall."""
    level = '{"width":5,"height":1,"tilewidth":8,"tileheight":8,"layers":[],"tilesets":[]}'
    (tmp_path / "level.tmj").write_text(level)
    rules = """version = 1
        place = [
            { at = [2, 0], is = "wall" },
            { at = [1, 0], is = "teleporter", to = [3, 0], both_ways = true },
        ]"""
    return {"path": tmp_path / "level.tmj", "rules": rules}
