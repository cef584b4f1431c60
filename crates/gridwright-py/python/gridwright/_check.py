"""Whether a level can be finished, and whether a player can get stuck in it."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, TypedDict, get_type_hints, overload

from . import _arguments as arguments
from . import _native
from ._arguments import FileName, Source, file_or_content
from ._level import Level
from ._report import Report

if TYPE_CHECKING:
    from typing_extensions import Unpack


class CheckOptions(TypedDict, total=False):
    """The keywords of `check` and `check_each`."""

    rules: Source | None
    """The rules file for a Tiled or LDtk file, or with a text level's legend: its path or text."""
    format: Literal["sokoban"] | None
    """Read a pack of Sokoban levels, as a file that ends in .xsb or .sok is read anyway."""
    level: str | None
    """Read only the level of this name in a file that holds several."""
    holding: str | Iterable[str] | None
    """The keys held at the start: letters such as ``"aab"``, or names as a list."""
    consume: str | Iterable[str] | None
    """The keys that a door spends, written like `holding`, or ``"all"``."""
    collect_all: bool
    """Ask for every treasure, and then the exit."""
    finishable: bool
    """Ask only whether the goal can be met, as for a puzzle with undo, and find a `solution`."""
    tour: bool
    """Also find a shortest walk that meets the goal."""
    strict: bool
    """Raise ValueError for a level that has any warning."""
    seconds: float
    """The time to spend on a level before it is undecided: 60 by default."""
    memory_limit: int
    """The megabytes that the search of a level may use before it is undecided: 1024 by default."""
    threads: int | None
    """How many levels to check at a time. By default one on each core, as far as the machine's
    memory holds a `memory_limit` for each."""


_OPTION_TYPES = get_type_hints(CheckOptions)


def check(source: Source | Level, **options: Unpack[CheckOptions]) -> Report:
    """Prove that a level can be finished and that nobody can get stuck, or show why not.

    `source` is a `Level`, the text of a level, or the path of a text, Sokoban, Tiled or LDtk file.
    A string with no line break is the name of a file. `CheckOptions` lists the keywords.
    """
    report: Report = _reports([source], options, only_one=True, go_on=False)[0]
    return report


@overload
def check_each(
    source: Source | Level | Iterable[Source | Level],
    *,
    return_exceptions: Literal[False] = False,
    **options: Unpack[CheckOptions],
) -> list[Report]: ...


@overload
def check_each(
    source: Source | Level | Iterable[Source | Level],
    *,
    return_exceptions: bool,
    **options: Unpack[CheckOptions],
) -> list[Report | ValueError | OSError]: ...


def check_each(
    source: Source | Level | Iterable[Source | Level],
    *,
    return_exceptions: bool = False,
    **options: Unpack[CheckOptions],
) -> list[Any]:
    """A `check` of each level of a source, or of a list of sources, in order and on all cores.

    A broken level raises before any is searched. With ``return_exceptions=True`` its error stands
    in for its report, and the others are checked.
    """
    arguments.keywords({"return_exceptions": return_exceptions}, {"return_exceptions": bool})
    is_one = isinstance(source, str | bytes | bytearray) or not isinstance(source, Iterable)
    # An open file is iterable too, but its lines are no sources.
    sources: Any = [source] if is_one or hasattr(source, "read") else source
    return _reports(sources, options, only_one=False, go_on=bool(return_exceptions))


def draft_rules(path: FileName, *more: FileName) -> str:
    """A commented draft of a rules file, listing all that these Tiled, LDtk or text files hold."""
    return _native.draft_rules([path, *more])


def _reports(
    sources: Iterable[Source | Level], options: CheckOptions, only_one: bool, go_on: bool
) -> list[Any]:
    threads = arguments.threads(options.get("threads"))
    plain = arguments.keywords(options, _OPTION_TYPES)
    plain.pop("threads", None)
    rules = plain.pop("rules", None)
    meanings = None if rules is None else file_or_content(rules)
    for name in plain.keys() & {"holding", "consume"}:
        plain[name] = _keys(plain[name], name)
    given = [_given(source, go_on) for source in sources]
    found = _native.check(given, meanings, plain, threads, only_one, go_on)
    for doubt in _doubts([one for one in found if isinstance(one, _native.Report)]):
        warnings.warn(doubt, stacklevel=3)
    return [Report(one) if isinstance(one, _native.Report) else one for one in found]


def _given(source: Source | Level, go_on: bool) -> Any:
    if isinstance(source, Level):
        return source._plan()
    try:
        return file_or_content(source)
    except FileNotFoundError:
        if go_on:
            return source
        raise


def _doubts(reports: list[_native.Report]) -> Iterator[str]:
    """Each warning once, however many levels have it."""
    places: dict[str, dict[str | None, None]] = {}
    lacking: Counter[str] = Counter()
    for report in reports:
        lacking.update(set(report.unknown_keys()))
        for doubt, place in report.doubts():
            places.setdefault(doubt, {})[place] = None
    for doubt, (first, *others) in places.items():
        # One list of keys may serve many levels, of which only some have that key.
        if lacking[doubt] in (0, len(reports)):
            more = f" and {len(others)} more" if others else ""
            yield doubt if first is None else f"{first}{more}: {doubt}"


def _keys(keys: str | Iterable[str] | None, name: str) -> str | list[str] | None:
    if keys is None or isinstance(keys, str):
        return keys
    names = list(keys) if isinstance(keys, Iterable) else None
    if names is None or not all(isinstance(key, str) for key in names):
        raise TypeError(f"{name} must be a string or a list of names, not {keys!r}")
    return names
