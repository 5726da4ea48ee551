"""Searching for the change that balances a game: `balance` and `calibrate`."""

from collections.abc import Sequence
from typing import Unpack

from simkit import defaults
from simkit.api.arguments import (
    AnyBot,
    AnyGame,
    Bots,
    File,
    Names,
    as_list,
    as_text,
    as_texts,
    check_range,
    threshold_share,
)
from simkit.api.edited_files import check_out, write_edited
from simkit.api.options import Options, runner_settings, self_play_plan
from simkit.engine.game import CARDS
from simkit.notices import Notice, notify
from simkit.report.studies.edited_files import Written
from simkit.report.studies.reasons import balance_reasons, calibration_reasons
from simkit.studies.balance import Balance, choose_scope, run_balance
from simkit.studies.calibrate import (
    CalibratedLevel,
    Calibration,
    run_calibrate,
    sheet_to_calibrate,
    with_automata,
)

__all__ = ["Balance", "CalibratedLevel", "Calibration", "balance", "calibrate"]


def balance(
    game: AnyGame,
    bots: Bots = (),
    *,
    changes: int | None = None,
    card_sets: Names = (),
    columns: Names = (),
    check_bot: AnyBot | None = None,
    games: int = defaults.BALANCE_GAMES,
    check_games: int = defaults.BALANCE_CHECK_GAMES,
    threshold: float = defaults.THRESHOLD,
    minutes: float | None = None,
    out: File | None = None,
    **options: Unpack[Options],
) -> Balance:
    """Find the fewest edits that make each card worth what its price suggests.

    Args:
        game: A game's name, file, folder or class.
        bots: The bots, each of which plays against itself. Left out, `greedy` plays.
        changes: The most cells that may change. Left out, there is no limit.
        card_sets: Change only the cards that have one of these in their column `set`. Left out,
            those of `add_cards` may change, or else all.
        columns: Change only these columns.
        check_bot: A bot that the search never meets, and that checks its answer too. Left out, it
            is `expert`, or else `greedy`.
        games: About how many games to search with.
        check_games: The number of games on fresh deals that check the answer.
        threshold: The wins in 100 by which a card must be out of line to be changed.
        minutes: A time budget. Fewer games are played if they would take longer.
        out: A new `.csv` or `.xlsx` file, for an edited copy of the file that the rows came from.
            Left out, none is written.
        **options: Any of the shared `Options`.

    Returns:
        The edits, the new sheet, and what the edits did on fresh deals.
    """
    check_range("changes", changes, 1, defaults.MOST_GAMES)
    check_range("check_games", check_games, defaults.FEWEST_CHECK_GAMES, defaults.MOST_GAMES)
    plan = self_play_plan(game, bots, games, options)
    path = check_out(out)
    result = run_balance(
        plan,
        choose_scope(plan, as_texts(card_sets), as_texts(columns), changes),
        threshold_share(threshold),
        as_text(check_bot) if check_bot else None,
        check_games,
        runner_settings(options),
        minutes,
    )
    if path:
        _warn_of(write_balance(result, options, path))
    return result


def calibrate(
    game: AnyGame,
    target: float | Sequence[float],
    *,
    bot: AnyBot | None = None,
    level: Names = defaults.CALIBRATED_LEVEL,
    lock: Names = (),
    any_value: bool = False,
    games: int = defaults.CALIBRATE_GAMES,
    check_games: int = defaults.CALIBRATE_CHECK_GAMES,
    minutes: float | None = None,
    out: File | None = None,
    **options: Unpack[Options],
) -> Calibration:
    """Make a new level of the automata, against which a bot wins a given share of its games.

    It starts from the level that the option `automata` names, or else from the first, and spreads
    small changes over that level's cards. Several targets make a ladder of levels, in which no card
    of a harder level is easier than the same card of an easier one. In a co-operative or solo game
    that has no automata, it takes one target, and changes the first sheet that `levers` names.

    Args:
        game: A game's name, file, folder or class.
        target: The games in 100 that the bot should win, or a list with one for each new level.
        bot: The bot that stands for the player. Left out, `greedy` plays.
        level: What to call the new level. For several targets, give a name for each, or one name
            to which each target is added, as in `calibrated-70`.
        lock: The rows to leave alone, such as `green 3`.
        any_value: Whether a cell may take any value that the game's `levers` allow. Otherwise it
            stays within the range that its column has in the sheet.
        games: About how many games to search with.
        check_games: The number of games on fresh deals that check the answer.
        minutes: A time budget. Fewer games are played if they would take longer.
        out: A new `.csv` or `.xlsx` file, for an edited copy of the file that the rows came from.
            Left out, none is written.
        **options: Any of the shared `Options`.

    Returns:
        The edits, the new sheet, and the bot's share of wins before and after.
    """
    check_range("check_games", check_games, defaults.FEWEST_CHECK_GAMES, defaults.MOST_GAMES)
    plan = self_play_plan(game, bot, games, options)
    path = check_out(out)
    plan = with_automata(plan, keep_players=bool(options.get("players")))
    settings = runner_settings(options)
    result = run_calibrate(
        plan,
        [percent / 100 for percent in as_list(target)],
        as_texts(level) or [defaults.CALIBRATED_LEVEL],
        check_games,
        settings,
        minutes,
        lock=as_texts(lock),
        any_value=any_value,
    )
    if path:
        _warn_of(write_calibration(result, options, path))
    return result


def write_balance(result: Balance, options: Options, out: File | None) -> Written | None:
    """Write any edits of a `result` that was found with `options`, to `out` or a default name."""
    if not result.changes:
        return None
    return write_edited(
        result.plan,
        options,
        CARDS,
        result.changes,
        reasons=balance_reasons(result),
        command="balance",
        out=out,
        default_stem="balanced",
    )


def write_calibration(result: Calibration, options: Options, out: File | None) -> Written | None:
    """Write any edits of a `result` that was found with `options`, to `out` or a default name."""
    if not result.changes:
        return None
    sheet = sheet_to_calibrate(result.plan)
    new_rows = result.sheet[len(result.plan.base.sheets[sheet]) :]
    return write_edited(
        result.plan,
        options,
        sheet,
        [] if new_rows else result.changes,  # the level that a new one starts from stays as it is
        new_rows,
        calibration_reasons(result, new_rows),
        command="calibrate",
        out=out,
        default_stem="calibrated",
    )


def _warn_of(written: Written | None) -> None:
    if written is None:
        return
    for note in written.notes:
        notify(Notice, note)
    if len(written.files) > 1:
        notify(Notice, f"The edits are in several files: {', '.join(map(str, written.files))}.")
