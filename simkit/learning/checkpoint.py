"""Keeping an unfinished training, so that the same command can pick it up."""

from glob import escape
from pathlib import Path
from typing import Any

from simkit.bots.net import NET_SUFFIX, UNFINISHED, Net
from simkit.engine.rule_set import Model
from simkit.errors import Ignored, Notice, errors_prefixed, notify
from simkit.files.reading import read_bytes
from simkit.files.validation import validate
from simkit.files.writing import explain_os_errors, replace_all
from simkit.names import counted
from simkit.runner.study import digest


class Done(Model):
    """How far a training has got.

    Attributes:
        games: The games that have been played to learn from.
        seconds: The time that it has taken.
        measurements: How often the net has been measured against its rivals.
        curve: The results of those measurements.
    """

    games: int = 0
    seconds: float = 0.0
    measurements: int = 0
    curve: list[dict[str, Any]] = []


class Checkpoint:
    """The file of an unfinished training. It is a learned bot that also says how far it has got.

    Args:
        beside: The file that the finished bot will go to.
        *settings: All that decides the training. The file is named for them, so that no other
            training picks it up.

    Attributes:
        path: Where the file is.
    """

    def __init__(self, beside: Path, *settings: object) -> None:
        self.path = beside.with_name(f"{beside.stem}{UNFINISHED}{digest(*settings)}{NET_SUFFIX}")
        self._pattern = f"{escape(beside.stem)}{UNFINISHED}*{NET_SUFFIX}"

    def read(self) -> tuple[Net | None, Done]:
        """Return the net and how far it has got, or no net and nothing done if there is no file."""
        if not self.path.exists():
            for other in sorted(self.path.parent.glob(self._pattern)):
                notify(Ignored, f"{other} was trained with other settings, so this starts anew.")
            return None, Done()
        with errors_prefixed(self.path):
            net = Net.from_bytes(read_bytes(self.path))
            done = validate(Done, net.header.unfinished)
        notify(Notice, f"{self.path}: picking up after {counted(done.games, 'game')}.")
        return net, done

    def write(self, net: Net, done: Done) -> None:
        """Replace the file with `net`, which has got as far as `done`."""
        content = Net(net.header.but(unfinished=done.model_dump()), net.layers).to_bytes()
        with explain_os_errors(f"write {self.path}"):
            replace_all({self.path: content})
