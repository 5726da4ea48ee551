"""`check`: working out what a file is and which game it is for, and finding all its mistakes."""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from simkit.bots.script import Script
from simkit.engine.game import Game
from simkit.errors import BadInput
from simkit.files.mistakes import Place
from simkit.files.reading import read_toml
from simkit.names import closest_name, normalize_name
from simkit.notices import redirect_notices
from simkit.plan.experiment import Experiment
from simkit.plan.game_lookup import GAME_FILE_PATTERN, find_game, game_names
from simkit.project.check.experiments import check_experiment
from simkit.project.check.games import check_game
from simkit.project.check.result import CheckResult
from simkit.project.check.rules import check_rules
from simkit.project.check.scripts import check_script
from simkit.sheets.tab_matching import is_sheet_file

MISSPELT = 0.85
ABOUT = "about"  # a key of experiments and scripts alike

Checker = Callable[[type[Game]], CheckResult]


def check_file(path: Path, game: str | None = None, expansion: bool = False) -> CheckResult:
    """With no game named, the file is read as each game's, and the best reading is kept."""
    if GAME_FILE_PATTERN.fullmatch(str(path)):
        return check_game(path)
    games = [find_game(name) for name in ([game] if game else game_names())]
    if is_sheet_file(path) or os.path.isdir(path) or expansion:  # noqa: PTH112 - never raises
        return _best(partial(check_rules, path=path, expansion=expansion), games)
    unread = CheckResult()
    with redirect_notices(unread.notes.append), unread.mistakes.caught_at(Place(path)):
        table = read_toml(path)
    if unread.mistakes:
        return unread
    found = _inspect_toml(path, table, games, is_game_named=bool(game))
    found.notes = list(dict.fromkeys(unread.notes + found.notes))
    return found


def check_game_class(handle: str) -> CheckResult:
    """Check a game that was handed over as a class, and that has this `handle`."""
    return check_game(Path(handle))


def _inspect_toml(
    path: Path, table: dict[str, Any], games: list[type[Game]], is_game_named: bool
) -> CheckResult:
    keys = {
        normalize_name(key): value for key, value in table.items() if normalize_name(key) != ABOUT
    }
    if "game" in keys or _are_an_experiments(keys, games):
        with suppress(BadInput):  # its inspection says so
            games = games if is_game_named else [find_game(str(keys.get("game")), path.parent)]
        return _best(partial(check_experiment, path=path, table=table), games)
    if any(closest_name(key, Script.model_fields, MISSPELT) for key in keys):
        return _best(partial(check_script, path=path, table=table), games)
    return _best(partial(check_rules, path=path), games)


def _are_an_experiments(keys: Collection[str], games: list[type[Game]]) -> bool:
    """Whether most keys are. A rule file may have `cards` too, as in cards.NAME.points."""
    sheets = {normalize_name(sheet) for game in games for sheet in game.sheets}
    own = {normalize_name(key) for key in Experiment.model_fields} - sheets
    return 2 * len(own.intersection(keys)) > len(keys)


def _best(inspect: Checker, games: list[type[Game]]) -> CheckResult:
    readings = [_with_notices(inspect, game) for game in games]
    best = max(readings, key=_fit)
    equals = [each.game.title for each in readings if each.game and _fit(each) == _fit(best)]
    if len(equals) > 1 and best.mistakes and not (best.recognised_names or best.summary):
        best.game = None
    elif len(equals) > 1:
        best.notes.append(f"It fits {' and '.join(equals)} equally. Choose with --game.")
    return best


def _with_notices(inspect: Checker, game: type[Game]) -> CheckResult:
    notices: list[str] = []
    with redirect_notices(notices.append):
        found = inspect(game)
    found.notes[:0] = notices
    return found


def _fit(found: CheckResult) -> tuple[int, int]:
    return found.recognised_names, -len(found.mistakes)
