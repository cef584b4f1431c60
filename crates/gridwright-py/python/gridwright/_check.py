"""Whether a level can be finished, and whether a player can get stuck in it."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypedDict, get_type_hints

from . import _native
from ._arguments import FileName, Source, file_or_content, keywords
from ._report import Report

if TYPE_CHECKING:
    from typing_extensions import Unpack


class CheckOptions(TypedDict, total=False):
    """The keywords of `check` and `check_each`."""

    rules: Source | None
    """The rules file for a Tiled or LDtk file: its path, or its text."""
    level: str | None
    """Read only the level of this name in an LDtk project."""
    holding: str | Iterable[str] | None
    """The keys held at the start: letters such as ``"aab"``, or names as a list."""
    consume: str | Iterable[str] | None
    """The keys that a door spends, written like `holding`, or ``"all"``."""
    collect_all: bool
    """Ask for every treasure, and then the exit."""
    tour: bool
    """Also find a shortest walk that meets the goal."""
    seconds: float
    """The time to spend on a level before it is undecided: 60 by default."""
    memory_limit: int
    """The megabytes that the search of a level may use before it is undecided: 1024 by default."""


_OPTION_TYPES = get_type_hints(CheckOptions)


def check(source: Source, **options: Unpack[CheckOptions]) -> Report:
    """Prove that a level can be finished and that nobody can get stuck, or show why not.

    `source` is a text level, or the path of one or of a Tiled or LDtk file. A string with no line
    break is the name of a file. `CheckOptions` lists the keywords.
    """
    return _reports(source, options, only_one=True)[0]


def check_each(source: Source, **options: Unpack[CheckOptions]) -> list[Report]:
    """A `check` of each level of a file that may hold several, as an LDtk project does."""
    return _reports(source, options, only_one=False)


def draft_rules(path: FileName, *more: FileName) -> str:
    """A commented draft of a rules file, which lists all that these Tiled or LDtk files hold."""
    return _native.draft_rules([path, *more])


def _reports(source: Source, options: CheckOptions, only_one: bool) -> list[Report]:
    plain = keywords(options, _OPTION_TYPES)
    rules = plain.pop("rules", None)
    meanings = None if rules is None else file_or_content(rules)
    for name in plain.keys() & {"holding", "consume"}:
        plain[name] = _keys(plain[name], name)
    reports, doubts = _native.check(file_or_content(source), meanings, plain, only_one)
    # One list of keys may serve many levels, of which only some have that key.
    unknown = sorted(set.intersection(*(set(report.unknown_keys()) for report in reports)))
    for doubt in doubts + [f"no key or door is called {key!r}" for key in unknown]:
        warnings.warn(doubt, stacklevel=3)
    return [Report(report) for report in reports]


def _keys(keys: str | Iterable[str] | None, name: str) -> str | list[str] | None:
    if keys is None or isinstance(keys, str):
        return keys
    if not isinstance(keys, Iterable):
        raise TypeError(f"{name} must be a string or a list of names, not {keys!r}")
    return list(keys)
