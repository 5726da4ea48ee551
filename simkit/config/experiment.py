"""An experiment: what a user asks to have played, in a file or in flags."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field

from simkit.config.bots import TIME_LIMIT
from simkit.config.checking import checked
from simkit.config.files import blaming, read_toml, shipped
from simkit.config.rule_set import Edits
from simkit.engine.game import Model, Name
from simkit.errors import choose
from simkit.names import plain

Pairing = Literal["round-robin", "field", "self"]
LogLevel = Literal["actions", "games"]
Topic = Literal["changes", "bans", "cards", "seats", "automata", "pace", "advice", "ratings"]
LISTS = ("topics", "bots", "players", "automata", "pairing", "rules", "cards", "addcards")


def _one_of(kind: str, *names: str) -> BeforeValidator:
    return BeforeValidator(lambda name: choose(kind, str(name), names))


def _checked_edits(table: Any) -> Any:
    return checked(Edits, with_lists(table)) if isinstance(table, dict) else table


class Experiment(Edits):
    game: str
    name: Name | None = None
    about: str = Field(default="", max_length=1000)
    topics: list[Annotated[Topic, _one_of("topic", *get_args(Topic))]] = Field([], max_length=100)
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


class Request(Model):
    """An experiment, and where its parts came from."""

    experiment: Experiment
    file: Path | None = None
    flags: frozenset[str] = frozenset()  # the keys that flags gave
    flag_edits: Edits = Edits()

    def source_of(self, *keys: str) -> Path | None:
        """The file, unless a flag replaced one of these keys."""
        return None if self.flags.intersection(keys) else self.file


def read_request(target: str, flags: Mapping[str, Any]) -> Request:
    """A game's name or an experiment file, with the flags that were given on top."""
    given = {key: value for key, value in flags.items() if value not in (None, [], {})}
    edits = checked(Edits, {key: given.pop(key) for key in Edits.model_fields if key in given})
    if not target.lower().endswith(".toml"):
        return Request(experiment=checked(Experiment, {"game": target} | given), flag_edits=edits)
    file = Path(target)
    with blaming(file):
        written = checked(Experiment, with_lists(read_toml(file)))
    return Request(
        experiment=checked(Experiment, dict(written) | given),
        file=file,
        flags=frozenset(given),
        flag_edits=edits,
    )


def demo_files() -> list[Path]:
    return sorted(shipped("configs").glob("*/experiments/demo*.toml"))


def with_lists(table: dict[str, Any]) -> dict[str, Any]:
    """`players = 3` is as good as `players = [3]`."""
    return {
        key: [value] if plain(key) in LISTS and not isinstance(value, list) else value
        for key, value in table.items()
    }
