"""Saving pictures, and the methods by which a notebook shows them."""

import html
from xml.etree import ElementTree

import pytest

import gridwright

GRID = gridwright.Grid.from_walls([[0, 0, 0], [1, 1, 0]])
RESULTS = {
    "Route": lambda: GRID.route((0, 0), (1, 2), all_best=True),
    "Field": lambda: GRID.field_picture((1, 2), turn=1),
    "Level": lambda: gridwright.check("$A@aA>\n", consume="all"),
    "Sharks": lambda: gridwright.simulate("examples/judge/sharks.in"),
    "Racetrack": lambda: gridwright.explain("racetrack", "[[0,0],[1,0]]"),
}


@pytest.mark.parametrize("title", RESULTS)
def test_a_notebook_can_show_every_result(title):
    result = RESULTS[title]()
    assert result._repr_png_().startswith(b"\x89PNG")
    assert title in "".join(ElementTree.fromstring(result._repr_svg_()).itertext())


def test_the_ending_picks_the_form(tmp_path):
    picture = RESULTS["Route"]().picture()
    forms = {"a.PNG": picture.png(), "a.svg": picture.svg().encode()}
    forms["a.html"] = picture.html().encode()
    for name in forms:
        picture.save(tmp_path / name)
    with pytest.raises(ValueError, match=r"\.png, \.svg or \.html"):
        picture.save(tmp_path / "a.gif")
    with pytest.raises(FileNotFoundError, match="absent/a.png"):
        picture.save(tmp_path / "absent/a.png")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == forms


def test_a_replay_holds_the_page_in_a_frame():
    picture = RESULTS["Sharks"]().picture()
    page = picture.replay()._repr_html_().split('srcdoc="')[1].split('"')[0]
    assert html.unescape(page) == picture.html()


@pytest.mark.parametrize("mode", [0o444, 0o464])
def test_saving_spares_a_read_only_file_and_writes_through_a_link(tmp_path, mode):
    picture = gridwright.check("@.>\n").picture()
    kept, link = tmp_path / "kept.svg", tmp_path / "link.svg"
    kept.write_text("old")
    kept.chmod(mode)
    with pytest.raises(PermissionError, match="kept.svg"):
        picture.save(kept)
    link.symlink_to("new.svg")
    picture.save(link)
    assert link.is_symlink() and (tmp_path / "new.svg").read_text() == picture.svg()
    assert kept.read_text() == "old" and len(list(tmp_path.iterdir())) == 3
