"""Checks of levels. The levels are not square, so that swapped axes show."""

from pathlib import Path

import pytest

from gridwright import Blocked, Grid, Thing, Tour, Treasures, check, check_each, draft_rules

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
    assert check("#$#\n", tour=True).tour == Tour(1, [None, (0, 1)])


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
    with pytest.warns(UserWarning, match="'bras'") as caught:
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
        (WASTEFUL, {"consumed": "a"}, TypeError, "consumed"),
    ],
)
def test_bad_input_raises_an_ordinary_exception(source, options, exception, cause):
    with pytest.raises(exception, match=cause):
        check(source, **options)
