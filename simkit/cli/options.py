"""The arguments and flags that several commands share."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, is_dataclass
from functools import wraps
from inspect import signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from simkit.errors import BadInput, choose
from simkit.store.naming import DEFAULT_DB

EDITS = "Changing the game"
WHERE = "Where to play"
MOST_GAMES = 1_000_000_000

GameName = Annotated[
    str, Argument(metavar="GAME", help="One of `simkit list games`, or your own file.py.")
]
RunName = Annotated[
    str | None, Argument(metavar="[RUN]", help="A run's name or id. Left out: the latest.")
]
Name = Annotated[str | None, Option("--name", metavar="NAME", help="What to call the run.")]
Db = Annotated[Path, Option("--db", metavar="FILE", help="The database.")]
Json = Annotated[bool, Option("--json", help="Print one JSON value and nothing else.")]
Seed = Annotated[int | None, Option(metavar="N", help="Decides every deal. Default: 1.")]
Jobs = Annotated[
    int | None,
    Option(metavar="N", help="Worker processes. Default: all cores.", rich_help_panel=WHERE),
]
Minutes = Annotated[
    float | None,
    Option(metavar="M", help="A time budget: play fewer games if they would take longer."),
]
TimeLimit = Annotated[
    float | None,
    Option(metavar="SECONDS", help="For one decision of a Python bot. Default: 10."),
]
Players = Annotated[
    list[int] | None,
    Option(metavar="P", help="Players, not counting the automata. Repeatable."),
]
Automata = Annotated[
    list[str] | None,
    Option(metavar="LEVEL", help="Add the automata at this level, or `none`. Repeatable."),
]
OneBot = Annotated[
    str | None, Option("--bot", "-b", metavar="BOT", help="Who plays. Default: greedy.")
]
SelfPlayers = Annotated[
    list[str] | None,
    Option("--bot", "-b", metavar="BOT", help="Each plays itself. Repeatable. Default: greedy."),
]
Threshold = Annotated[
    float,
    Option(
        metavar="GAMES",
        min=0.01,
        max=100,
        help="A card is strong or weak if it surely moves this many wins in 100 beyond its price.",
    ),
]

Rules = Annotated[
    list[Path] | None,
    Option(
        metavar="FILE",
        help="A workbook, rule file, sheet or folder. Repeatable: each goes on top.",
        rich_help_panel=EDITS,
    ),
]
Cards = Annotated[
    list[Path] | None,
    Option(
        metavar="FILE", help="Replace the deck: .csv or .xlsx. Repeatable.", rich_help_panel=EDITS
    ),
]
AddCards = Annotated[
    list[Path] | None,
    Option(metavar="FILE", help="Add an expansion. Repeatable.", rich_help_panel=EDITS),
]
Set = Annotated[
    list[str] | None,
    Option(
        "--set",
        metavar="KEY=VALUE",
        help="Change a rule value or a cell, as in cards.NAME.points=5. Repeatable.",
        rich_help_panel=EDITS,
    ),
]


@dataclass(frozen=True)
class EditFlags:
    rules: Rules = None
    cards: Cards = None
    add_cards: AddCards = None
    settings: Set = None

    def flags(self) -> dict[str, Any]:
        files = {"rules": self.rules, "cards": self.cards, "add_cards": self.add_cards}
        return files | {"set": pairs("--set", "KEY=VALUE", self.settings)}


@dataclass(frozen=True)
class TableFlags:
    players: Players = None
    automata: Automata = None
    seed: Seed = None
    time_limit: TimeLimit = None


@dataclass(frozen=True)
class VenueFlags:
    db: Annotated[Path, Option(metavar="FILE", help="The database.", rich_help_panel=WHERE)] = (
        DEFAULT_DB
    )
    jobs: Jobs = None
    backend: Annotated[
        str | None,
        Option(metavar="local|dask", help="This machine, or a cluster.", rich_help_panel=WHERE),
    ] = None
    scheduler: Annotated[
        str | None,
        Option(metavar="ADDRESS", help="The dask cluster's scheduler.", rich_help_panel=WHERE),
    ] = None

    def __post_init__(self) -> None:
        if self.backend is not None:
            on_cluster = choose("backend", self.backend, ("local", "dask")) == "dask"
            if on_cluster != bool(self.scheduler):
                raise BadInput("--backend dask and --scheduler ADDRESS go together.")
        if self.scheduler and self.jobs:
            raise BadInput("a cluster plays on all of its workers. Leave out --jobs.")


def pairs(flag: str, form: str, texts: list[str] | None) -> dict[str, str]:
    split = [text.rpartition("=") for text in texts or []]
    for key, sign, value in split:
        if not key:
            raise BadInput(f"{flag} takes {form}, not '{sign}{value}'.")
    return {key.strip(): value.strip() for key, _, value in split}


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Typer has no groups of flags, so each parameter that is a dataclass is spread out for it."""
    own = signature(command).parameters
    groups: dict[str, Any] = {n: p.annotation for n, p in own.items() if is_dataclass(p.annotation)}
    members = {name: signature(group).parameters for name, group in groups.items()}

    @wraps(command)
    def spread_out(**given: Any) -> None:
        from simkit.cli.output import only_json

        for name, group in groups.items():
            given[name] = group(**{key: given.pop(key) for key in members[name]})
        with only_json() if given.get("as_json") else nullcontext():
            command(**given)

    parameters = [
        each.replace(kind=each.KEYWORD_ONLY)
        for name, parameter in own.items()
        for each in (members[name].values() if name in groups else [parameter])
    ]
    spread_out.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
    spread_out.__annotations__ = {each.name: each.annotation for each in parameters}
    return spread_out
