"""An experiment: what a user asks to have played, in a file or in flags."""

from pathlib import Path
from typing import Annotated, Any, Literal, TypedDict

from pydantic import BeforeValidator, Field

from simkit.engine.rule_set import Model, Name
from simkit.errors import errors_prefixed, resolve_name
from simkit.files.reading import read_toml, shipped_folder
from simkit.files.validation import validate
from simkit.names import normalize_name
from simkit.plan.bot_lookup import TIME_LIMIT
from simkit.plan.topics import REPORT_TOPICS
from simkit.rules.edits import NO_EDITS, Edits

MOST_GAMES = 1_000_000_000
TOPICS = [topic.name for topic in REPORT_TOPICS]

Pairing = Literal["round-robin", "field", "self"]
LogLevel = Literal["actions", "games"]
LIST_KEYS = (
    "topics",
    "bots",
    "advice",
    "players",
    "automata",
    "pairing",
    "rules",
    "cards",
    "addcards",
)


def _one_of(kind: str, *names: str) -> BeforeValidator:
    """Return a validator that accepts one of `names`, and suggests the nearest to any other."""
    return BeforeValidator(lambda name: resolve_name(kind, str(name), names))


def _validate_edits(table: Any) -> Any:
    return validate(Edits, wrap_single_values(table)) if isinstance(table, dict) else table


class Experiment(Edits):
    """The keys of an experiment file. Those that change the game are inherited from `Edits`.

    Attributes:
        game: The game's name, or its Python file.
        name: The name to store the run under.
        about: The experiment's purpose, for its report.
        topics: The topics for its report.
        games: The number of games to play.
        seed: The seed from which all chance in the run follows.
        bots: The bots, each written as `--bot` takes it.
        advice: The advice to test. Each bot then plays only versions of itself that follow it
            or defy it.
        players: The player counts.
        automata: The levels of the automata, where "none" means playing without it.
        pairing: The ways in which the bots are grouped into line-ups.
        log: Whether every action is stored, or only each game's result.
        time_limit: The seconds that a Python bot may take over one decision.
        variants: Further changes to the game, by name, to be played as well as the base.
    """

    game: str
    name: Name | None = None
    about: str = Field(default="", max_length=1000)
    topics: list[Annotated[str, _one_of("topic", *TOPICS)]] = Field([], max_length=100)
    games: int = Field(default=1000, ge=1, le=MOST_GAMES)
    seed: int = Field(default=1, ge=0, le=10**18)
    bots: list[str] = Field(default=[], max_length=100)
    advice: list[str] = Field(default=[], max_length=100)
    players: list[int] = Field(default=[], max_length=100)
    automata: list[str] = Field(default=[], max_length=100)
    pairing: list[Annotated[Pairing, _one_of("pairing", "round-robin", "field", "self")]] = Field(
        default=["round-robin"], min_length=1, max_length=100
    )
    log: Annotated[LogLevel, _one_of("log level", "actions", "games")] = "actions"
    time_limit: float = Field(default=TIME_LIMIT, ge=0.01, le=86_400)
    variants: dict[Name, Annotated[Edits, BeforeValidator(_validate_edits)]] = Field(
        default={}, max_length=1000
    )


class Overrides(TypedDict, total=False):
    """The keys of an experiment that flags or arguments replace. None and [] replace nothing."""

    bots: list[str]
    players: list[int]
    automata: list[str]
    pairing: list[str]
    games: int | None
    seed: int | None
    time_limit: float | None
    log: str | None
    name: str | None


class Request(Model):
    """An experiment, and where its parts came from.

    Attributes:
        experiment: The experiment, with any keys that flags gave already replaced.
        file: The experiment file, if there was one.
        flags: The keys that flags gave.
        flag_edits: The changes to the game that flags gave, which are made after the file's.
    """

    experiment: Experiment
    file: Path | None = None
    flags: frozenset[str] = frozenset()
    flag_edits: Edits = NO_EDITS

    def source_of(self, *keys: str) -> Path | None:
        """Return the file that gave `keys`, or None if a flag replaced any of them."""
        return None if self.flags.intersection(keys) else self.file


def read_request(target: str, overrides: Overrides, edits: Edits = NO_EDITS) -> Request:
    """Read what a user asks to have played.

    Args:
        target: A game, or the path of an experiment file.
        overrides: Keys that replace those of the file.
        edits: Changes to the game, which are made after those of the file.

    Returns:
        The experiment, and where its parts came from.
    """
    given = {key: value for key, value in overrides.items() if value not in (None, [])}
    if not target.lower().endswith(".toml"):
        return Request(experiment=validate(Experiment, {"game": target} | given), flag_edits=edits)
    file = Path(target)
    with errors_prefixed(file):
        from_file = validate(Experiment, wrap_single_values(read_toml(file)))
    return Request(
        experiment=validate(Experiment, dict(from_file) | given),
        file=file,
        flags=frozenset(given),
        flag_edits=edits,
    )


def demo_files() -> list[Path]:
    """Return the shipped experiment files that `simkit demo` plays."""
    return sorted(shipped_folder("configs").glob("*/experiments/demo*.toml"))


def wrap_single_values(table: dict[str, Any]) -> dict[str, Any]:
    """Return a copy of the TOML `table`, with a list wherever one value stands for a list.

    >>> wrap_single_values({"players": 3, "games": 100})
    {'players': [3], 'games': 100}
    """
    return {
        key: [value] if normalize_name(key) in LIST_KEYS and not isinstance(value, list) else value
        for key, value in table.items()
    }
