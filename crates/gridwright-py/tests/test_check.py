"""Checks of levels. The levels are not square, so that swapped axes show."""

import pickle
import warnings
from pathlib import Path

import pytest

from gridwright import (
    Blocked,
    Grid,
    Level,
    Solution,
    Thing,
    Tour,
    Treasures,
    check,
    check_each,
    draft_rules,
)

RULES = Path("examples/rules/game.toml")
CRYPT, KEEP = "examples/levels/crypt.tmx", "examples/levels/keep.ldtk"
# Each room of the project as a level of its own.
APART = """version = 1
from_outside = true
rule = [
    { value = "walls", is = "wall" },
    { class = "Treasure", is = "treasure" },
    { class = "*", is = "ignore" },
]
"""
WASTEFUL = "$A@aA>\n"
PACK = "; easy\n#####\n#@$.#\n#####\n\n; lost\n#####\n#$@.#\n#####\n"
LEGEND = """version = 1
rule = [
    { char = "P", is = "start" },
    { char = "~", is = "ice" },
    { char = "E", is = "exit" },
    { char = "!", is = "hazard" },
]
"""
HOARD = "@" + "." * 29 + "\n" + ("$..$." * 6 + "\n" + ("." * 30 + "\n") * 3) * 8


def test_a_safe_level_has_spheres_and_a_tour():
    report = check("@.a.A.>\n#$#####\n", tour=True)
    assert report and (report.level, report.verdict) == (None, "safe")
    assert report.spheres == [
        [Thing("a", (0, 2), "key"), Thing("$", (1, 1), "treasure")],
        [Thing(">", (0, 6), "exit")],
    ]
    assert report.treasures == Treasures(reachable=1, total=1, is_exact=True)
    assert report.tour == Tour(6, [(0, column) for column in range(7)])
    assert (report.witness, report.witness_path, report.blocked) == (None, None, None)


def test_a_soft_lock_has_a_witness():
    report = check(WASTEFUL, consume="all")
    assert not report and report.verdict == "softlock"
    assert (report.witness, report.witness_is_shortest) == ([Thing("A", (0, 1), "door")], True)
    assert report.witness_path == [(0, 2), (0, 3), (0, 2), (0, 1)]
    assert "door at 1,0" in report.reason and report.reason in str(report)


def test_an_unfinishable_level_has_doors_in_the_way():
    report = check("@A>#a\n", tour=True)
    assert (report.verdict, report.tour) == ("unfinishable", None)
    assert report.blocked == [Blocked("A", (0, 1), "door", keys=((0, 4),))]
    assert [thing.what for thing in report.out_of_reach] == [">", "a"]


def test_outside_is_none():
    assert check("#>#\n", tour=True).tour == Tour(1, [None, (0, 1)])


def test_a_report_states_its_terms():
    report = check("@$←>\n", collect_all=True)
    assert (report.goal, report.warnings, report.solution) == ("treasures, exit", [], None)
    assert report.assumed == "keys are never spent; some floor is one-way"
    assert check("P!E\n", rules=LEGEND).obstacle == Thing("!", (0, 1), "hazard")


def test_finishable_asks_only_for_a_solution():
    report = check(WASTEFUL, consume="all", finishable=True)
    assert report and (report.verdict, report.witness) == ("finishable", None)
    assert report.solution == Solution(3, [(0, 2), (0, 3), (0, 4), (0, 5)])
    lost = check("@A>\n", finishable=True)
    assert not lost and (lost.verdict, lost.solution) == ("unfinishable", None)


def test_a_tour_that_runs_out_is_the_best_so_far():
    report = check(HOARD, tour=True, seconds=0)
    assert report.verdict == "undecided" and not report.tour.is_shortest


def test_a_doubt_is_a_warning_and_with_strict_an_error():
    with pytest.warns(UserWarning, match="^the level has no goal") as caught:
        report = check("@..\n")
    assert report.warnings == [str(warning.message) for warning in caught]
    with pytest.warns(UserWarning, match="^source 1 and 2 more: the level has no goal") as caught:
        check_each(["@>\n", *["@.\n"] * 3])
    assert (len(caught), caught[0].filename) == (1, __file__)
    with pytest.raises(ValueError, match="strict=True allows no warning, but the level has no"):
        check("@..\n", strict=True)
    assert check("@.>\n", strict=True)


def test_a_key_that_only_some_levels_have_is_noted_but_is_no_warning():
    bare, keyed = (Level([[0, 0, 0]]).start((0, 0)).exit((0, 2)) for _ in range(2))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        reports = check_each([bare, keyed.door((0, 1), "iron")], holding="iron")
    assert [len(report.warnings) for report in reports] == [1, 0] and all(reports)


def test_an_open_file_is_no_list_of_sources(tmp_path):
    (tmp_path / "level.txt").write_text("@.>\n@#>\n")
    with open(tmp_path / "level.txt") as file, pytest.raises(TypeError, match="not TextIOWrapper"):
        check_each(file)


def test_a_sokoban_pack_is_text_or_a_file(tmp_path):
    for name in ("pack.xsb", "pack.txt"):
        (tmp_path / name).write_text(PACK)
    for reports in (
        check_each(PACK, format="sokoban"),
        check_each(tmp_path / "pack.txt", format="sokoban", threads=1),
        check_each(tmp_path / "pack.xsb"),
    ):
        assert [report.verdict for report in reports] == ["safe", "unfinishable"]
    assert check(PACK, format="sokoban", level=reports[1].level).verdict == "unfinishable"


def test_a_legend_is_text_or_a_file(tmp_path):
    levels = "P~~E\n\nP~!E\n"
    (tmp_path / "caves.txt").write_text(levels)
    (tmp_path / "caves.toml").write_text(LEGEND)
    for source, rules in ((levels, LEGEND), (tmp_path / "caves.txt", tmp_path / "caves.toml")):
        assert [bool(report) for report in check_each(source, rules=rules)] == [True, False]


@pytest.mark.parametrize("threads", [1, 2, None])
def test_a_broken_level_raises_or_stands_in_for_its_report(threads):
    sources = ["@>\n", "@?\n", "absent.txt", Level([[1]]).start((0, 0)), "@.\n", b"@#>"]
    with pytest.raises(ValueError, match="^source 1: line 1, column 2"):
        check_each(sources[:2], threads=threads)
    found = check_each(sources, threads=threads, strict=True, return_exceptions=True)
    assert (found[0].verdict, found[5].verdict) == ("safe", "unfinishable")
    assert list(map(type, found[1:5])) == [ValueError, FileNotFoundError, ValueError, ValueError]
    assert str(found[3]).startswith("source 3: the start at (0, 0) is in a wall")
    assert check_each([], threads=threads) == []


@pytest.mark.filterwarnings("ignore:the level has no goal")
def test_a_report_pickles_with_every_member():
    for report in (
        check("####\n#  ##\n# $.#\n# @ #\n#####\n", format="sokoban"),
        check("P!E\n", rules=LEGEND),
        check("@.\n", finishable=True, tour=True),
    ):
        again = pickle.loads(pickle.dumps(report))
        for name in {name for name in dir(report) if name[0] != "_"} - {"picture"}:
            assert getattr(again, name) == getattr(report, name)


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        ({}, "safe"),
        (dict.fromkeys(["rules", "level", "holding", "consume"]), "safe"),
        ({"consume": "a"}, "softlock"),
        ({"consume": {"a", "b"}}, "softlock"),
        ({"consume": "b"}, "safe"),
        ({"consume": "a", "holding": ["a"]}, "safe"),
        ({"consume": "a", "collect_all": True}, "unfinishable"),
        ({"consume": "a", "seconds": float("inf"), "memory_limit": 10**30}, "softlock"),
    ],
)
def test_each_keyword_reaches_the_check(options, verdict):
    assert check(WASTEFUL, **options).verdict == verdict


@pytest.mark.parametrize("budget", [{"seconds": 0}, {"memory_limit": 0}])
def test_a_spent_budget_is_undecided(budget):
    assert check(HOARD, tour=True, **budget).verdict == "undecided"


def test_a_level_is_text_bytes_or_a_file(tmp_path):
    path = tmp_path / "level.txt"
    path.write_text(WASTEFUL, encoding="utf-16")
    for source in (WASTEFUL, path, str(path), path.read_bytes()):
        assert check(source, consume="all").verdict == "softlock"


def test_rules_are_text_or_a_file():
    texts = {str(check(CRYPT, rules=rules)) for rules in (RULES, str(RULES), RULES.read_text())}
    assert len(texts) == 1 and "brass" in texts.pop()


@pytest.mark.filterwarnings("ignore:.*neither a start nor an exit")
def test_a_project_of_several_levels_is_checked_one_by_one():
    assert len(check_each(KEEP, rules=RULES)) == 1
    with pytest.raises(ValueError, match=r"holds 2 levels; use check_each, .* \["):
        check(KEEP, rules=APART)
    reports = check_each(KEEP, rules=APART)
    assert len({report.level for report in reports}) == 2
    for report in reports:
        assert str(check(KEEP, rules=APART, level=report.level)) == str(report)
        assert Grid.load(KEEP, rules=APART, level=report.level).walls.any()


def test_a_key_that_no_level_has_is_a_warning():
    with pytest.warns(UserWarning, match='"bras"') as caught:
        check(CRYPT, rules=RULES, holding="bras")
    assert caught[0].filename == __file__


def test_a_draft_lists_what_the_files_hold():
    assert 'class = "Player"' in draft_rules(CRYPT, Path(KEEP))


@pytest.mark.parametrize(
    ("source", "options", "exception", "cause"),
    [
        ("@.\n.?\n", {}, ValueError, "line 2, column 2"),
        ("@.>", {}, FileNotFoundError, "line break"),
        (Path("absent.txt"), {}, FileNotFoundError, "absent.txt"),
        (["@.>"], {}, TypeError, "not list"),
        (CRYPT, {}, ValueError, "needs rules= to say .* draft_rules writes"),
        (CRYPT, {"rules": "version = 1\n[[rule\n"}, ValueError, "the rules: line 2"),
        (WASTEFUL, {"holding": "A"}, ValueError, "small letters"),
        (WASTEFUL, {"holding": [1]}, TypeError, "str"),
        (WASTEFUL, {"consume": True}, TypeError, "consume must be a string"),
        (WASTEFUL, {"seconds": -1}, ValueError, "seconds is -1"),
        (WASTEFUL, {"memory_limit": -1}, ValueError, "memory_limit is -1"),
        (WASTEFUL, {"memory_limit": 0.5}, TypeError, "integer"),
        (WASTEFUL, {"collect_all": "False"}, TypeError, "collect_all must be True or False"),
        (WASTEFUL, {"threads": 0}, ValueError, "threads is 0; it must be 1 or more"),
        (WASTEFUL, {"format": "tiles"}, ValueError, "sokoban"),
        (WASTEFUL, {"finishable": "no"}, TypeError, "finishable must be True or False"),
        (WASTEFUL, {"consumed": "a"}, TypeError, "consumed"),
    ],
)
def test_bad_input_raises_an_ordinary_exception(source, options, exception, cause):
    with pytest.raises(exception, match=cause):
        check(source, **options)
