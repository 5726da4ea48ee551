"""An experiment: what a user asks to have played, in a file or in flags."""

from pathlib import Path
from typing import Annotated, Any, Literal, TypedDict

from pydantic import BeforeValidator, Field

from simkit.engine.game import Model, Name
from simkit.errors import errors_prefixed, resolve_name
from simkit.files.reading import read_toml, shipped_folder
from simkit.files.validation import validate
from simkit.names import normalize_name
from simkit.plan.bot_lookup import TIME_LIMIT
from simkit.rules.edits import NO_EDITS, Edits
from simkit.topics import REPORT_TOPICS

Pairing = Literal["round-robin", "field", "self"]
LogLevel = Literal["actions", "games"]
LISTS = ("topics", "bots", "players", "automata", "pairing", "rules", "cards", "addcards")


def _one_of(kind: str, *names: str) -> BeforeValidator:
    return BeforeValidator(lambda name: resolve_name(kind, str(name), names))


def _checked_edits(table: Any) -> Any:
    return validate(Edits, wrap_single_values(table)) if isinstance(table, dict) else table


class Experiment(Edits):
    game: str
    name: Name | None = None
    about: str = Field(default="", max_length=1000)
    topics: list[Annotated[str, _one_of("topic", *REPORT_TOPICS)]] = Field([], max_length=100)
    games: int = Field(default=1000, ge=1, le=1_000_000_000)
    seed: int = Field(default=1, ge=0, le=10**18)
    bots: list[str] = Field(default=[], max_length=100)
    players: list[int] = Field(default=[], max_length=100)
    automata: list[str] = Field(default=[], max_length=100)
    pairing: list[Annotated[Pairing, _one_of("pairing", "round-robin", "field", "self")]] = Field(
        default=["round-robin"], min_length=1, max_length=100
    )
    log: Annotated[LogLevel, _one_of("log level", "actions", "games")] = "actions"
    time_limit: float = Field(default=TIME_LIMIT, ge=0.01, le=86_400)
    variants: dict[Name, Annotated[Edits, BeforeValidator(_checked_edits)]] = Field(
        default={}, max_length=1000
    )


class Overrides(TypedDict, total=False):
    """The keys of an experiment that a flag or an argument can give. None or [] gives nothing."""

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
    """An experiment, and where its parts came from."""

    experiment: Experiment
    file: Path | None = None
    flags: frozenset[str] = frozenset()  # the keys that flags gave
    flag_edits: Edits = NO_EDITS

    def source_of(self, *keys: str) -> Path | None:
        """The file, unless a flag replaced one of these keys."""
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
        written = validate(Experiment, wrap_single_values(read_toml(file)))
    return Request(
        experiment=validate(Experiment, dict(written) | given),
        file=file,
        flags=frozenset(given),
        flag_edits=edits,
    )


def demo_files() -> list[Path]:
    return sorted(shipped_folder("configs").glob("*/experiments/demo*.toml"))


def wrap_single_values(table: dict[str, Any]) -> dict[str, Any]:
    """`players = 3` is as good as `players = [3]`."""
    return {
        key: [value] if normalize_name(key) in LISTS and not isinstance(value, list) else value
        for key, value in table.items()
    }
