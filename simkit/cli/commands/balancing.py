"""Commands that find what to change in a game."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simkit import defaults
from simkit.cli.flags import (
    AnyValue,
    GameName,
    Json,
    Locked,
    Minutes,
    OneBot,
    SelfPlayers,
    SharedFlags,
    Threshold,
)
from simkit.cli.registry import Question, command

SearchGames = Annotated[int, Option(metavar="N", help="About how many games to search with.")]
CheckGames = Annotated[
    int,
    Option(
        metavar="N",
        min=defaults.FEWEST_CHECK_GAMES,
        max=defaults.MOST_GAMES,
        help="Games on fresh deals, to check its answer.",
    ),
]


@command(Question.BALANCING)
def judge(
    game: GameName,
    names: Annotated[
        list[str] | None,
        Argument(metavar="[CARD]...", help="The cards to judge. Left out: an expansion's, or all."),
    ] = None,
    bot: Annotated[
        str | None,
        Option(
            "--bot",
            "-b",
            metavar="BOT",
            help="Who plays. Default: the strongest that the time allows.",
        ),
    ] = None,
    minutes: Annotated[
        float | None,
        Option(metavar="M", help="The most time to take. Default: 3, unless --games is given."),
    ] = None,
    games: Annotated[int | None, Option(metavar="N", help="The most games to play.")] = None,
    threshold: Threshold = defaults.THRESHOLD,
    measure: Annotated[
        str | None,
        Option(
            metavar="HOW",
            help="dealt (what being dealt a card does), taken (what taking it does) or both. "
            "Default: the one that fits the game.",
        ),
    ] = None,
    lock: Locked = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write a copy of the card sheet with the edits.")
    ] = None,
    *,
    any_value: AnyValue = False,
    as_json: Json = False,
    flags: SharedFlags,
) -> None:
    """Play until it is settled which cards are out of line, and say what to change.

    Example: simkit judge pilzfest --add-cards expansion.csv --minutes 1
    """
    from simkit.answers.terminal import print_lines, print_section
    from simkit.api.balancing import judge, write_judged
    from simkit.cli.json_output import print_json
    from simkit.cli.progress import progress_bar
    from simkit.studies.edited_files.wording import written_figures
    from simkit.studies.edited_files.writing import check_out
    from simkit.studies.judge import closing_lines, judge_figures, judge_section

    check_out(out)
    with progress_bar(flags.db, "judge", at_most=True) as progress:
        options = flags.options(progress)
        result = judge(
            game,
            names or [],
            bot=bot,
            minutes=minutes,
            games=games,
            threshold=threshold,
            measure=measure,
            lock=lock or [],
            any_value=any_value,
            **options,
        )
    if not as_json:
        print_section(judge_section(result))
        print_lines("", *closing_lines(result))
    written = write_judged(result, options, out) if out else None
    if as_json:
        print_json(judge_figures(result) | written_figures(written))
    elif out:
        print_lines(*written.lines if written else [f"With no edit, {out} was not written."])


@command(Question.BALANCING)
def balance(
    game: GameName,
    changes: Annotated[
        int | None, Option(metavar="N", min=1, help="Change at most so many cells.")
    ] = None,
    card_sets: Annotated[
        list[str] | None,
        Option(
            "--card-set",
            metavar="SET",
            help="Change only the cards with this in their column `set`. Repeatable. Default: "
            "those of --add-cards, or else all.",
        ),
    ] = None,
    columns: Annotated[
        list[str] | None,
        Option("--column", metavar="COLUMN", help="Change only this column. Repeatable."),
    ] = None,
    lock: Locked = None,
    bots: SelfPlayers = None,
    check_bot: Annotated[
        str | None,
        Option(metavar="BOT", help="Checks the answer too. Default: expert, or else greedy."),
    ] = None,
    games: SearchGames = defaults.BALANCE_GAMES,
    check_games: CheckGames = defaults.BALANCE_CHECK_GAMES,
    minutes: Minutes = None,
    threshold: Threshold = defaults.THRESHOLD,
    out: Annotated[
        Path | None,
        Option(metavar="FILE", help="The edited copy. Default: balanced, with your file's suffix."),
    ] = None,
    *,
    any_value: AnyValue = False,
    as_json: Json = False,
    flags: SharedFlags,
) -> None:
    """Find the fewest edits that bring the cards onto their price curve, and write the sheet.

    Example: simkit balance pilzfest --add-cards expansion.csv --changes 3
    """
    from simkit.answers.terminal import print_lines
    from simkit.api.balancing import balance, write_balance
    from simkit.cli.json_output import print_json
    from simkit.cli.progress import progress_bar
    from simkit.figures.overview import caveats
    from simkit.studies.balance.wording import balance_figures, balance_lines
    from simkit.studies.edited_files.wording import written_figures
    from simkit.studies.edited_files.writing import check_out

    check_out(out)
    with progress_bar(flags.db, "balance") as progress:
        options = flags.options(progress)
        result = balance(
            game,
            bots or [],
            changes=changes,
            card_sets=card_sets or [],
            columns=columns or [],
            lock=lock or [],
            any_value=any_value,
            check_bot=check_bot,
            games=games,
            check_games=check_games,
            threshold=threshold,
            minutes=minutes,
            **options,
        )
    if not as_json:
        print_lines(*balance_lines(result, threshold / 100))
        print_lines(*caveats(result.plan, result.cut_short))
    written = write_balance(result, options, out)
    if as_json:
        print_json(balance_figures(result) | written_figures(written))
    elif written:
        print_lines(*written.lines)


@command(Question.BALANCING)
def calibrate(
    game: GameName,
    target: Annotated[
        list[float],
        Option(
            metavar="PERCENT",
            help="The games in 100 that the bot should win. Repeat it for a ladder of levels.",
        ),
    ],
    bot: OneBot = None,
    level: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="What to call the new level. Repeatable, once for each target. Default: "
            "calibrated, or names such as calibrated-70 in a ladder.",
        ),
    ] = None,
    lock: Locked = None,
    games: SearchGames = defaults.CALIBRATE_GAMES,
    check_games: CheckGames = defaults.CALIBRATE_CHECK_GAMES,
    minutes: Minutes = None,
    out: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="The edited copy. Default: calibrated, with your file's suffix."
        ),
    ] = None,
    *,
    any_value: AnyValue = False,
    as_json: Json = False,
    flags: SharedFlags,
) -> None:
    """Make small edits to an automata or a co-operative game, so that a bot wins a given share.

    Example: simkit calibrate pilzfest -b novice --automata green --target 50
    """
    from simkit.answers.terminal import print_lines
    from simkit.api.balancing import calibrate, write_calibration
    from simkit.cli.json_output import print_json
    from simkit.cli.progress import progress_bar
    from simkit.figures.overview import caveats
    from simkit.studies.calibrate.wording import calibration_figures, calibration_lines
    from simkit.studies.edited_files.wording import written_figures
    from simkit.studies.edited_files.writing import check_out

    check_out(out)
    with progress_bar(flags.db, "calibrate") as progress:
        options = flags.options(progress)
        result = calibrate(
            game,
            target,
            bot=bot,
            level=level or [],
            lock=lock or [],
            any_value=any_value,
            games=games,
            check_games=check_games,
            minutes=minutes,
            **options,
        )
    if not as_json:
        print_lines(*calibration_lines(result), *caveats(result.plan, result.cut_short))
    written = write_calibration(result, options, out)
    if as_json:
        print_json(calibration_figures(result) | written_figures(written))
    elif written:
        print_lines(*written.lines)
