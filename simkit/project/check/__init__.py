"""`check`: working out what a file is and which game it is for, and finding all its mistakes."""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from simkit.bots.net import NET_SUFFIX
from simkit.bots.script import KEYS as SCRIPT_KEYS
from simkit.engine.game import Game
from simkit.errors import BadInput, redirect_notices
from simkit.files.mistakes import Place
from simkit.files.reading import read_toml
from simkit.names import closest_name, normalize_name
from simkit.plan.experiment import Experiment
from simkit.plan.game_folder import GAME_PY, is_game_folder
from simkit.plan.game_lookup import GAME_FILE_PATTERN, find_game, game_names
from simkit.project.check.bots import check_advice, check_net, check_script
from simkit.project.check.experiments import check_experiment
from simkit.project.check.games import check_game
from simkit.project.check.result import CheckResult
from simkit.project.check.rules import check_rules
from simkit.sheets.tab_matching import is_sheet_file

MISSPELLING_CLOSENESS = 0.85
ABOUT = "about"  # a key of experiments, scripts and advice alike
ADVICE_KEYS = ("claim", "choice")

Checker = Callable[[type[Game]], CheckResult]


def check_file(path: Path, game: str | None = None, expansion: bool = False) -> CheckResult:
    """Work out what kind of file this is, and find all its mistakes.

    Args:
        path: A workbook, sheet, rule file, folder, experiment, script, learned bot, piece of
            advice, or a game's file or folder.
        game: The game that it is for. If None, the file is checked for every game, and the result
            that fits best is kept.
        expansion: Whether to check its cards as an addition to the shipped deck.

    Returns:
        The mistakes, any notes, and what the file was understood to hold.
    """
    if GAME_FILE_PATTERN.fullmatch(str(path)):
        return check_game(path)
    if path.suffix.lower() == NET_SUFFIX:
        return check_net(path, game)
    if is_game_folder(path) and not (game or expansion):
        return check_game(path / GAME_PY)
    games = [find_game(name) for name in ([game] if game else game_names())]
    if is_sheet_file(path) or os.path.isdir(path) or expansion:  # noqa: PTH112 - never raises
        return _check_for_best_game(partial(check_rules, path=path, expansion=expansion), games)
    parsing = CheckResult()
    with redirect_notices(parsing.notes.append), parsing.mistakes.caught_at(Place(path)):
        table = read_toml(path)
    if parsing.mistakes:
        return parsing
    result = _check_toml(path, table, games, is_game_named=bool(game))
    result.notes = list(dict.fromkeys(parsing.notes + result.notes))
    return result


def _check_toml(
    path: Path, table: dict[str, Any], games: list[type[Game]], is_game_named: bool
) -> CheckResult:
    """Check a TOML file as an experiment, advice, a script or a rule file, by its keys."""
    keys = {
        normalize_name(key): value for key, value in table.items() if normalize_name(key) != ABOUT
    }
    if "game" in keys or _looks_like_experiment(keys, games):
        if not is_game_named:
            with suppress(BadInput):  # check_experiment reports a missing or unknown game
                games = [find_game(str(keys.get("game")), path.parent)]
        return _check_for_best_game(partial(check_experiment, path=path, table=table), games)
    if _looks_like_advice(keys, games):
        return _check_for_best_game(partial(check_advice, path=path, table=table), games)
    if any(closest_name(key, SCRIPT_KEYS, MISSPELLING_CLOSENESS) for key in keys):
        return _check_for_best_game(partial(check_script, path=path, table=table), games)
    return _check_for_best_game(partial(check_rules, path=path), games)


def _looks_like_advice(keys: Collection[str], games: list[type[Game]]) -> bool:
    """Return whether any of `keys` belongs to advice, and is no rule value or sheet of `games`."""
    rules = {
        normalize_name(key) for game in games for key in (*game.values.model_fields, *game.sheets)
    }
    return any(closest_name(key, ADVICE_KEYS, MISSPELLING_CLOSENESS) for key in {*keys} - rules)


def _looks_like_experiment(keys: Collection[str], games: list[type[Game]]) -> bool:
    """Return whether most of `keys` belong to an experiment.

    The names of sheets do not count, as a rule file may have `cards` too, as in cards.NAME.points.
    """
    sheets = {normalize_name(sheet) for game in games for sheet in game.sheets}
    experiment_keys = {normalize_name(key) for key in Experiment.model_fields} - sheets
    experiment_keys -= set(SCRIPT_KEYS)
    return 2 * len(experiment_keys.intersection(keys)) > len(keys)


def _check_for_best_game(checker: Checker, games: list[type[Game]]) -> CheckResult:
    """Run `checker` for each of `games`, and return the result that fits best."""
    results = [_check_keeping_notices(checker, game) for game in games]
    best = max(results, key=_fit_score)
    tied_titles = [
        result.game.title
        for result in results
        if result.game and _fit_score(result) == _fit_score(best)
    ]
    if len(tied_titles) > 1 and best.mistakes and not (best.recognised_names or best.summary):
        best.game = None
    elif len(tied_titles) > 1:
        best.notes.append(f"It fits {' and '.join(tied_titles)} equally. Choose with --game.")
    return best


def _check_keeping_notices(checker: Checker, game: type[Game]) -> CheckResult:
    """Run `checker` for `game`, and put any notices first among the result's notes."""
    notices: list[str] = []
    with redirect_notices(notices.append):
        result = checker(game)
    result.notes = notices + result.notes
    return result


def _fit_score(result: CheckResult) -> tuple[int, int]:
    """Rank a result by the names that its game recognised, and then by its fewest mistakes."""
    return result.recognised_names, -len(result.mistakes)
