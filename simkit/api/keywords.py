"""The keywords that every function which plays games takes: the command line's shared flags."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict

from simkit.config.experiment import LISTS
from simkit.config.plan import Plan, plan_of
from simkit.errors import BadInput, choose
from simkit.names import plain
from simkit.store.naming import DEFAULT_DB
from simkit.tournament.venue import Progress, Venue

File = str | Path
Bots = File | Sequence[File]
Names = str | Sequence[str]


class VenueKeywords(TypedDict, total=False):
    db: File
    jobs: int
    scheduler: str
    progress: Callable[[Progress], None]


class EditKeywords(TypedDict, total=False):
    rules: File | Sequence[File]
    cards: File | Sequence[File]
    add_cards: File | Sequence[File]
    set: Mapping[str, object]


class Keywords(VenueKeywords, EditKeywords, total=False):
    players: int | Sequence[int]
    automata: str | Sequence[str]
    seed: int
    time_limit: float


def several(given: object) -> list[str]:
    """One value is as good as a list of one."""
    if given is None:
        return []
    if isinstance(given, Iterable) and not isinstance(given, str):
        return [*map(str, given)]
    return [str(given)]


def venue_of(keywords: Mapping[str, Any]) -> Venue:
    given = {key: it for key, it in keywords.items() if key in VenueKeywords.__annotations__}
    return Venue(Path(given.pop("db", DEFAULT_DB)).expanduser(), **given)


def flags_of(keywords: Mapping[str, Any], **more: Any) -> dict[str, Any]:
    known = Keywords.__annotations__
    for key in keywords.keys() - known:
        raise BadInput(f"write the keyword '{key}' as '{choose('keyword', key, known)}'.")
    given = {k: it for k, it in keywords.items() if k not in VenueKeywords.__annotations__} | more
    return {key: several(it) if plain(key) in LISTS else it for key, it in given.items()}


def plan_for(game: File, keywords: Mapping[str, Any], **more: Any) -> Plan:
    return plan_of(str(game), flags_of(keywords, **more))
