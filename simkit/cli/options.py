"""The arguments and flags that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simkit.errors import BadInput

EDITS = "Changing the game"

GameName = Annotated[str, Argument(metavar="GAME", help="See `simkit list games`.")]
RunName = Annotated[
    str | None, Argument(metavar="[RUN]", help="A run's name or id. Left out: the latest.")
]
Name = Annotated[str | None, Option(help="What to call the run.")]
Db = Annotated[Path, Option("--db", metavar="FILE", help="The database.")]
Json = Annotated[bool, Option("--json", help="Print one JSON value and nothing else.")]
Seed = Annotated[int | None, Option(metavar="N", help="Decides every deal. Default: 1.")]
Jobs = Annotated[int | None, Option(metavar="N", help="Worker processes. Default: all cores.")]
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
Threshold = Annotated[
    float,
    Option(
        metavar="GAMES",
        min=0.01,
        max=100,
        help="A card is strong or weak if it surely moves this many wins in 100 beyond its price.",
    ),
]
DEFAULT_THRESHOLD = 2.0

Rules = Annotated[
    Path | None, Option(metavar="FILE", help="A file of rule values.", rich_help_panel=EDITS)
]
Cards = Annotated[
    list[Path] | None,
    Option(metavar="FILE", help="Replace the deck. Repeatable.", rich_help_panel=EDITS),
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


def edits(
    rules: Path | None,
    cards: list[Path] | None,
    add_cards: list[Path] | None,
    pairs: list[str] | None,
) -> dict[str, object]:
    split = [pair.rpartition("=") for pair in pairs or []]
    for key, sign, value in split:
        if not key:
            raise BadInput(f"--set takes KEY=VALUE, not '{sign}{value}'.")
    settings = {key.strip(): value.strip() for key, _, value in split}
    return {"rules": rules, "cards": cards, "add_cards": add_cards, "set": settings}
