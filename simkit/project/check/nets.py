"""Checking the file of a learned bot."""

from pathlib import Path

from simkit.bots.net import Net
from simkit.errors import BadInput
from simkit.files.mistakes import Place
from simkit.files.reading import read_bytes
from simkit.names import counted
from simkit.plan.game_lookup import find_game, game_names
from simkit.plan.net_files import check_game_of
from simkit.project.check.result import CheckResult


def check_net(path: Path, game: str | None) -> CheckResult:
    """Check that the file at `path` is a whole learned bot, and is for `game` if one is named."""
    result = CheckResult("learned bot", find_game(game) if game else None)
    try:
        net = Net.from_bytes(read_bytes(path))
        if result.game:
            check_game_of(net, result.game)
    except BadInput as error:
        result.mistakes.add(Place(path), str(error))
        return result
    header = net.header
    if header.game in game_names():
        result.game = find_game(header.game)
    games = counted(header.games, "game")
    result.summary.append(f"It has learned the game '{header.game}' from {games}.")
    return result
