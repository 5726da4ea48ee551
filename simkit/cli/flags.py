"""The arguments and flags that several commands share."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from simkit.errors import BadInput, resolve_name
from simkit.store.db_path import DEFAULT_DB

if TYPE_CHECKING:
    from simkit.api.options import Options, RunnerOptions
    from simkit.runner.settings import Progress

EDITS = "Changing the game"
WHERE = "Where to play"
EFFECT_KEY = re.compile(r"\.effect\s*=", re.IGNORECASE)

GameName = Annotated[
    str, Argument(metavar="GAME", help="One of `simkit list games`, or your own file.py or folder.")
]
RunName = Annotated[
    str | None, Argument(metavar="[RUN]", help="A run's name or id. Left out: the latest.")
]
Name = Annotated[str | None, Option("--name", metavar="NAME", help="What to call the run.")]
Db = Annotated[Path, Option("--db", metavar="FILE", help="The database.")]
Json = Annotated[bool, Option("--json", help="Print one JSON value and nothing else.")]
Code = Annotated[
    list[Path] | None,
    Option(
        "--code",
        "--words",
        metavar="FILE.py",
        help="Let this file of the run's game, bot or words be run, even if it has changed.",
    ),
]
Seed = Annotated[int | None, Option(metavar="N", help="Decides every deal. Default: 1.")]
Jobs = Annotated[
    int | None,
    Option(metavar="N", help="Worker processes. Default: all cores.", rich_help_panel=WHERE),
]
Minutes = Annotated[
    float | None,
    Option(metavar="M", help="A time budget: play fewer games if they would take longer."),
]
OneBot = Annotated[
    str | None, Option("--bot", "-b", metavar="BOT", help="Who plays. Default: greedy.")
]
SelfPlayers = Annotated[
    list[str] | None,
    Option("--bot", "-b", metavar="BOT", help="Each plays itself. Repeatable. Default: greedy."),
]
Against = Annotated[
    str | None,
    Option(metavar="BOT", help="A rival for the bot to play against, in place of itself."),
]
THRESHOLD_HELP = (
    "A card is strong or weak if it surely moves this many wins in 100 beyond its price."
)
Threshold = Annotated[float, Option(metavar="GAMES", min=0.01, max=100, help=THRESHOLD_HELP)]
RunThreshold = Annotated[
    float | None,
    Option(
        metavar="GAMES", min=0.01, max=100, help=f"{THRESHOLD_HELP} Default: that of judge, or 2."
    ),
]
Locked = Annotated[
    list[str] | None, Option("--lock", metavar="ROW", help="Leave this card alone. Repeatable.")
]
AnyValue = Annotated[
    bool,
    Option("--any-value", help="Allow values beyond the range that a column has in the sheet."),
]


@dataclass(frozen=True)
class RunnerFlags:
    """The flags that say where games are played and stored: `RunnerOptions` as they are typed."""

    db: Annotated[Path, Option(metavar="FILE", help="The database.", rich_help_panel=WHERE)] = (
        DEFAULT_DB
    )
    jobs: Jobs = None
    scheduler: Annotated[
        str | None,
        Option(
            metavar="ADDRESS",
            help="Play on the dask cluster that has this scheduler.",
            rich_help_panel=WHERE,
        ),
    ] = None
    # It says nothing that --scheduler does not, but scripts may still give it.
    backend: Annotated[str | None, Option(hidden=True)] = None

    def __post_init__(self) -> None:
        if self.backend is not None:
            on_cluster = resolve_name("backend", self.backend, ("local", "dask")) == "dask"
            if on_cluster != bool(self.scheduler):
                raise BadInput("--backend dask and --scheduler ADDRESS go together.")
        if self.scheduler and self.jobs:
            raise BadInput("a cluster plays on all of its workers. Leave out --jobs.")

    def runner_options(self, progress: "Callable[[Progress], None]") -> "RunnerOptions":
        """Return these flags as keywords for the Python interface, reporting to `progress`."""
        from simkit.store.database import check_writable  # DuckDB is slow to import

        check_writable(self.db)  # now, and not after a study has spent its time
        return {"db": self.db, "jobs": self.jobs, "scheduler": self.scheduler, "progress": progress}


@dataclass(frozen=True)
class SharedFlags(RunnerFlags):
    """The flags of every command that plays a game: `Options` as they are typed."""

    players: Annotated[
        list[int] | None,
        Option(metavar="P", help="Players, not counting the automata. Repeatable."),
    ] = None
    automata: Annotated[
        list[str] | None,
        Option(metavar="LEVEL", help="Add the automata at this level, or `none`. Repeatable."),
    ] = None
    seed: Seed = None
    time_limit: Annotated[
        float | None,
        Option(metavar="SECONDS", help="For one decision of a Python bot. Default: 10."),
    ] = None
    rules: Annotated[
        list[Path] | None,
        Option(
            metavar="FILE",
            help="A workbook, rule file, sheet or folder. Repeatable: each goes on top.",
            rich_help_panel=EDITS,
        ),
    ] = None
    cards: Annotated[
        list[Path] | None,
        Option(
            metavar="FILE",
            help="Replace the deck: .csv or .xlsx. Repeatable.",
            rich_help_panel=EDITS,
        ),
    ] = None
    add_cards: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Add an expansion. Repeatable.", rich_help_panel=EDITS),
    ] = None
    set: Annotated[
        list[str] | None,
        Option(
            metavar="KEY=VALUE",
            help="Change a rule value or a cell, as in cards.NAME.points=5. Repeatable.",
            rich_help_panel=EDITS,
        ),
    ] = None

    def options(self, progress: "Callable[[Progress], None]") -> "Options":
        """Return these flags as keywords for the Python interface, reporting to `progress`."""
        return {
            **self.runner_options(progress),
            "players": self.players,
            "automata": self.automata,
            "seed": self.seed,
            "time_limit": self.time_limit,
            "rules": self.rules,
            "cards": self.cards,
            "add_cards": self.add_cards,
            "set": split_pairs("--set", "KEY=VALUE", self.set),
        }


def split_pairs(flag: str, form: str, texts: list[str] | None) -> dict[str, str]:
    """Split each value of a flag such as `--set` at its last equals sign.

    An effect may have such a sign of its own, so the one after `.effect` comes before that.

    >>> split_pairs("--set", "KEY=VALUE", ["hand_limit = 9"])
    {'hand_limit': '9'}

    Args:
        flag: The flag's name, for an error.
        form: How its values are written, for an error.
        texts: The values that were given.

    Returns:
        The text after the sign, by the text before it.
    """
    pairs = {}
    for text in texts or []:
        ending = EFFECT_KEY.search(text)
        sign = ending.end() - 1 if ending else text.rfind("=")
        key, value = text[: max(sign, 0)], text[sign + 1 :]
        if not key:
            raise BadInput(f"{flag} takes {form}, not '{text}'.")
        pairs[key.strip()] = value.strip()
    return pairs
