"""Finding what to change in a game: `judge`, `balance` and `calibrate`."""

from collections.abc import Sequence
from typing import Annotated, Unpack

from simkit.api.arguments import (
    AnyBot,
    AnyGame,
    Bots,
    File,
    Minutes,
    Names,
    OneBot,
    WinsIn100,
    as_list,
    as_text,
    as_texts,
    new_file,
    threshold_share,
)
from simkit.api.command import Flag, Returned, command
from simkit.api.options import Options, edits_in, runner_settings, self_play_plan
from simkit.cards.settle_and_edit import MEASURES, Question, choose_cards
from simkit.errors import check_range, resolve_name
from simkit.plan.experiment import MOST_GAMES
from simkit.plan.rounds import THRESHOLD
from simkit.runner.study import FEWEST_CHECK_GAMES, Budget
from simkit.sheets.tab_matching import TEXT_SHEETS, WORKBOOKS
from simkit.studies.balance import Balance, choose_scope, result as balance_result, run_balance
from simkit.studies.calibrate import (
    CalibratedLevel,
    Calibration,
    run_calibrate,
    with_automata,
)
from simkit.studies.calibrate.wording import result as calibrate_result
from simkit.studies.even_sides import TOLERANCE, EvenSides, run_even_sides
from simkit.studies.even_sides.cells import Limits
from simkit.studies.even_sides.wording import result as sides_result
from simkit.studies.judge import Judged, choose_bot, result as judge_result, run_judge

__all__ = [
    "Balance",
    "CalibratedLevel",
    "Calibration",
    "EvenSides",
    "Judged",
    "balance",
    "calibrate",
    "judge",
]

# For each aim of `balance`, the usual games of its search and of its check.
BALANCE_GAMES = {"cards": (150_000, 60_000), "sides": (60_000, 24_000)}
JUDGE_MINUTES = 3.0
CALIBRATED_LEVEL = "calibrated"


@command("simkit judge pilzfest --add-cards expansion.csv --minutes 1", stops_early=True)
def judge(
    game: AnyGame,
    names: Names = (),
    *,
    bot: OneBot = None,
    minutes: Minutes = None,
    games: int | None = None,
    threshold: WinsIn100 = THRESHOLD,
    measure: str | None = None,
    lock: Names = (),
    any_value: bool = False,
    out: File | None = None,
    **options: Unpack[Options],
) -> Returned[Judged]:
    """Play until it is settled which cards are out of line, and find an edit for each of those.

    If it is interrupted, the same call picks up where it stopped.

    >>> found = simkit.judge("fungi", "Morel", bot="greedy", games=600, jobs=1)
    >>> found.cards.select("card", "measure").row(0)
    ('Morel', 'dealt')

    Args:
        game: One of `simkit list games`, or your own file or folder. In Python, also its class.
        names: The cards to judge. Left out, they are those of an expansion, or else all.
        bot: The bot that plays itself. Left out, it is the strongest that the time allows.
        minutes: The most time to take. Left out, it is 3 minutes, unless the games are limited.
        games: The most games to play, for any purpose.
        threshold: The wins in 100 by which a card must be out of line to be strong or weak, with
            two players. With more, it is the number that changes a seat's odds as much.
        measure: `dealt` to judge a card by what being dealt it does, `taken` by what taking it
            does, or `both`. Left out, it is the one that fits the game.
        lock: Cards for which no edit is wanted.
        any_value: Choose edits with no regard for the deck's ranges.
        out: A new file for a copy of the card sheet with the edits. Left out, none is written.
        **options: Any of the shared `Options`.

    Returns:
        The verdicts, and the edits with what they did on fresh deals.
    """
    budget = Budget.asked(games, minutes, JUDGE_MINUTES)
    plan = self_play_plan(game, bot, None, options)
    path = new_file(out, *TEXT_SHEETS, *WORKBOOKS)
    question = Question(
        choose_cards(plan, as_texts(names)),
        threshold_share(threshold),
        budget,
        MEASURES[resolve_name("measure", measure, MEASURES)] if measure else None,
        choose_cards(plan, as_texts(lock)) if lock else (),
        any_value,
    )
    settings = runner_settings(options)
    if bot is None:
        plan = choose_bot(plan, question, settings)
    found = run_judge(plan, question, settings)
    return Returned(found, lambda: judge_result(found, edits_in(options), path), bool(path))


@command("simkit balance pilzfest --add-cards expansion.csv --changes 3")
def balance(
    game: AnyGame,
    bots: Bots = (),
    *,
    aim: Annotated[str, Flag(shown_as="AIM")] = "cards",
    changes: int | None = None,
    card_sets: Annotated[Names, Flag("--card-set")] = (),
    columns: Annotated[Names, Flag("--column")] = (),
    lock: Names = (),
    any_value: bool = False,
    check_bot: AnyBot | None = None,
    games: int | None = None,
    check_games: int | None = None,
    threshold: Annotated[float | None, Flag(shown_as="GAMES")] = None,
    minutes: Minutes = None,
    out: File | None = None,
    **options: Unpack[Options],
) -> Returned[Balance | EvenSides]:
    """Find the fewest edits that make each card worth its price, or that make the sides even.

    Args:
        game: One of `simkit list games`, or your own file or folder. In Python, also its class.
        bots: The bots, each of which plays against itself. Left out, `greedy` plays.
        aim: `cards` to make each card worth what its price suggests, or `sides` to have each side
            win its fair share, by edits to its own numbers and cards.
        changes: The most cells that may change. Left out, there is no limit.
        card_sets: Change only the cards that have one of these in their column `set`. Left out,
            the cards that were added may change, or else all.
        columns: Change only these columns.
        lock: Cards or sides to leave alone.
        any_value: Choose edits with no regard for the deck's ranges.
        check_bot: A bot that the search never meets, and that checks its answer too. Left out, it
            is `expert`, or else `greedy`.
        games: About how many games to search with. Left out, it is 150,000 for cards and 60,000
            for sides.
        check_games: The number of games on fresh deals that check the answer. Left out, it is
            60,000 for cards and 24,000 for sides.
        threshold: The wins in 100 by which a card must be out of line to be changed, or by which a
            side may miss its fair share. Left out, it is 2 for cards and 3 for sides.
        minutes: A time budget. Fewer games are played if they would take longer.
        out: A new `.csv` or `.xlsx` file, for an edited copy of the file that the rows came from.
            Left out, it is called `balanced`. In Python, none is written unless it is named.
        **options: Any of the shared `Options`.

    Returns:
        The edits, and what they did on fresh deals: a `Balance`, or for sides an `EvenSides`.
    """
    aim = resolve_name("aim", as_text(aim), BALANCE_GAMES)
    usual_games, usual_check_games = BALANCE_GAMES[aim]
    games = usual_games if games is None else games
    check_games = usual_check_games if check_games is None else check_games
    check_range("changes", changes, 1, MOST_GAMES)
    check_range("check_games", check_games, FEWEST_CHECK_GAMES, MOST_GAMES)
    plan = self_play_plan(game, bots, games, options)
    path = new_file(out, *TEXT_SHEETS, *WORKBOOKS)
    sets, column_names, locked = as_texts(card_sets), as_texts(columns), as_texts(lock)
    checker = as_text(check_bot) if check_bot else None
    given, settings = edits_in(options), runner_settings(options)
    if aim == "sides":
        limits = Limits(sets, column_names, locked, any_value, changes)
        tolerance = threshold_share(TOLERANCE if threshold is None else threshold)
        even = run_even_sides(plan, limits, tolerance, checker, check_games, settings, minutes)
        return Returned(even, lambda: sides_result(even, given, path), bool(path))
    scope = choose_scope(plan, sets, column_names, changes, locked, any_value)
    share = threshold_share(threshold)
    found = run_balance(plan, scope, share, checker, check_games, settings, minutes)
    return Returned(found, lambda: balance_result(found, given, path), bool(path))


@command("simkit calibrate pilzfest -b novice --automata green --target 50")
def calibrate(
    game: AnyGame,
    target: Annotated[float | Sequence[float], Flag("--target", "PERCENT", list[float])],
    *,
    bot: OneBot = None,
    level: Names = CALIBRATED_LEVEL,
    lock: Names = (),
    any_value: bool = False,
    games: int = 100_000,
    check_games: int = 20_000,
    minutes: Minutes = None,
    out: File | None = None,
    **options: Unpack[Options],
) -> Returned[Calibration]:
    """Make small edits to an automata or a co-operative game, so that a bot wins a given share.

    It makes a new level of the automata by spreading small changes over the cards of the level that
    the option `automata` names, or else of the first. Several targets make a ladder of levels, in
    which no card of a harder level is easier than the same card of an easier one. In a co-operative
    or solo game that has no automata, it takes one target, and changes the first sheet that
    `levers` names.

    Args:
        game: One of `simkit list games`, or your own file or folder. In Python, also its class.
        target: The games in 100 that the bot should win. Give one for each new level.
        bot: The bot that stands for the player. Left out, `greedy` plays.
        level: What to call the new level. For several targets, give a name for each, or one name
            to which each target is added, as in `calibrated-70`.
        lock: The rows to leave alone, such as `green 3`.
        any_value: Let a cell take any value that the game's `levers` allow. Otherwise it stays
            within the range that its column has in the sheet.
        games: About how many games to search with.
        check_games: The number of games on fresh deals that check the answer.
        minutes: A time budget. Fewer games are played if they would take longer.
        out: A new `.csv` or `.xlsx` file, for an edited copy of the file that the rows came from.
            Left out, it is called `calibrated`. In Python, none is written unless it is named.
        **options: Any of the shared `Options`.

    Returns:
        The edits, the new sheet, and the bot's share of wins before and after.
    """
    check_range("check_games", check_games, FEWEST_CHECK_GAMES, MOST_GAMES)
    plan = self_play_plan(game, bot, games, options)
    path = new_file(out, *TEXT_SHEETS, *WORKBOOKS)
    plan = with_automata(plan, keep_players=bool(options.get("players")))
    settings = runner_settings(options)
    found = run_calibrate(
        plan,
        [percent / 100 for percent in as_list(target)],
        as_texts(level) or [CALIBRATED_LEVEL],
        check_games,
        settings,
        minutes,
        lock=as_texts(lock),
        any_value=any_value,
    )
    return Returned(found, lambda: calibrate_result(found, edits_in(options), path), bool(path))
