"""Finding and reading the `.npz` files of learned bots."""

from pathlib import Path

from simkit.bots.net import NET_SUFFIX, UNFINISHED, Net
from simkit.bots.specs import LearnedSpec
from simkit.engine.game import Game
from simkit.errors import BadInput, errors_prefixed
from simkit.files.reading import read_bytes
from simkit.names import printable
from simkit.plan.script_files import shipped_files

MASTER = "master"  # the name of the learned bot that comes with a game


def shipped_nets(game: type[Game]) -> dict[str, Path]:
    """Return the path of each learned bot that comes with `game`, by name."""
    files = shipped_files(game, NET_SUFFIX)
    return {name: path for name, path in files.items() if UNFINISHED not in name}


def read_learned(game: type[Game], path: Path) -> LearnedSpec:
    """Read the learned bot for `game` that is in the file at `path`.

    Raises:
        BadInput: The file cannot be read, is damaged, or is for another game.
    """
    with errors_prefixed(path):
        spec = LearnedSpec.of(read_bytes(path))
        check_game_of(spec.net, game)
    return spec


def check_game_of(net: Net, game: type[Game]) -> None:
    """Raise `BadInput` unless `net` was trained for `game`."""
    if net.header.game != game.name:
        raise BadInput(
            f"this bot was trained for the game '{printable(net.header.game)}', so it cannot play "
            f"'{game.name}'. `simkit train` makes one that can."
        )
