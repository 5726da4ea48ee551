"""The keywords that every function which plays games takes: the command line's shared flags."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict

from simkit.config.experiment import with_lists
from simkit.config.plan import Plan, plan_of
from simkit.errors import choose
from simkit.store.naming import DEFAULT_DB
from simkit.tournament.venue import Venue

File = str | Path
Bots = str | Sequence[str]


class Where(TypedDict, total=False):
    db: File
    jobs: int
    scheduler: str


class Edits(TypedDict, total=False):
    rules: File
    cards: File | Sequence[File]
    add_cards: File | Sequence[File]
    set: Mapping[str, object]


class Options(Where, Edits, total=False):
    players: int | Sequence[int]
    automata: str | Sequence[str]
    seed: int
    time_limit: float


def venue_of(options: Mapping[str, Any]) -> Venue:
    return Venue(Path(options.get("db", DEFAULT_DB)), options.get("jobs"), options.get("scheduler"))


def flags_of(options: Mapping[str, Any], **more: Any) -> dict[str, Any]:
    for key in options:
        choose("keyword", key, Options.__annotations__)
    given = {key: it for key, it in options.items() if key not in Where.__annotations__} | more
    return with_lists(
        {
            key: list(it) if isinstance(it, tuple | range) else it
            for key, it in given.items()
            if it is not None
        }
    )


def plan_for(game: File, options: Mapping[str, Any], **more: Any) -> Plan:
    return plan_of(str(game), flags_of(options, **more))
