"""The keywords that every function which plays games takes: the command line's shared flags."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any, Protocol, TypedDict

from simkit import in_memory
from simkit.config.experiment import LISTS
from simkit.config.plan import Plan, plan_of
from simkit.engine.game import Game
from simkit.engine.view import View
from simkit.errors import BadInput, choose
from simkit.names import plain
from simkit.store.naming import DEFAULT_DB
from simkit.tournament.venue import Progress, Venue


class Chooser(Protocol):
    """Any object that can be a bot."""

    def choose(self, view: View) -> int:
        """Return one of `view.actions`."""


File = str | Path
GameGiven = File | type[Game]
BotGiven = File | type[Chooser] | Chooser
Bots = BotGiven | Sequence[BotGiven]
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
    is_one = isinstance(given, str) or hasattr(given, "choose")
    if is_one or not isinstance(given, Iterable):
        return [as_text(given)]
    things = list(given)
    # The same class given twice is one bot, so it must get one handle.
    texts = {id(thing): as_text(thing) for thing in things}
    return [texts[id(thing)] for thing in things]


def as_text(given: object) -> str:
    """Return a name or path as text, and a class, bot or game as its handle."""
    if callable(given) or isinstance(given, Game) or hasattr(given, "choose"):
        return in_memory.register(given)
    return str(given)


def check_range(keyword: str, number: float | None, least: float, most: float) -> None:
    """Raise BadInput if `number`, given for `keyword`, is not from `least` to `most`."""
    if number is not None and not (isinstance(number, Real) and least <= number <= most):
        raise BadInput(f"{keyword} must be a number from {least:,} to {most:,}, not {number!r}.")


def threshold_share(threshold: float) -> float:
    """Return a threshold in wins in 100 as a share, or raise BadInput if it makes no sense."""
    check_range("threshold", threshold, 0.01, 100)
    return threshold / 100


def venue_of(keywords: Mapping[str, Any]) -> Venue:
    given = {key: it for key, it in keywords.items() if key in VenueKeywords.__annotations__}
    return Venue(Path(given.pop("db", DEFAULT_DB)).expanduser(), **given)


def flags_of(keywords: Mapping[str, Any], **more: Any) -> dict[str, Any]:
    known = Keywords.__annotations__
    for key in keywords.keys() - known:
        raise BadInput(f"write the keyword '{key}' as '{choose('keyword', key, known)}'.")
    given = {k: it for k, it in keywords.items() if k not in VenueKeywords.__annotations__} | more
    return {key: several(it) if plain(key) in LISTS else it for key, it in given.items()}


def plan_for(game: GameGiven, keywords: Mapping[str, Any], **more: Any) -> Plan:
    return plan_of(as_text(game), flags_of(keywords, **more))
