"""The file of an unfinished training: a learned bot that also says how far it has got."""

from pathlib import Path
from typing import Any

from simkit.bots.net import Net
from simkit.engine.rule_set import Model
from simkit.errors import Notice, errors_prefixed, notify
from simkit.files.reading import read_bytes
from simkit.files.validation import validate
from simkit.files.writing import explain_os_errors, replace_all
from simkit.names import counted


class Done(Model):
    """How far a training has got.

    Attributes:
        games: The games that have been played to learn from.
        seconds: The time that it has taken.
        measurements: How often the net has been measured against its rivals.
        curve: The results of those measurements.
        mixing_tests: How often it has been tested whether the game calls for mixed play.
    """

    games: int = 0
    seconds: float = 0.0
    measurements: int = 0
    curve: list[dict[str, Any]] = []
    mixing_tests: int = 0


def read_checkpoint(path: Path) -> tuple[Net | None, Done]:
    """Return the net at `path` and how far it has got, or no net and nothing done."""
    if not path.exists():
        return None, Done()
    with errors_prefixed(path):
        net = Net.from_bytes(read_bytes(path))
        done = validate(Done, net.header.unfinished)
    notify(Notice, f"{path}: picking up after {counted(done.games, 'game')}.")
    return net, done


def write_checkpoint(path: Path, net: Net, done: Done) -> None:
    """Replace the file at `path` with `net`, which has got as far as `done`."""
    content = net.but(unfinished=done.model_dump()).to_bytes()
    with explain_os_errors(f"write {path}"):
        replace_all({path: content})
