"""Commands that search for the change that mends a game."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from simkit import defaults
from simkit.cli import options as o

SearchGames = Annotated[int, Option(metavar="N", help="Games to spend on the search.")]
CheckGames = Annotated[
    int,
    Option(metavar="N", min=8, max=o.MOST_GAMES, help="Games on fresh deals, to check its answer."),
]


def balance(
    game: o.GameName,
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
    bots: o.SelfPlayers = None,
    check_bot: Annotated[
        str | None,
        Option(metavar="BOT", help="Checks the answer too. Default: expert, or else greedy."),
    ] = None,
    games: SearchGames = defaults.BALANCE_GAMES,
    check_games: CheckGames = defaults.BALANCE_CHECK_GAMES,
    minutes: o.Minutes = None,
    threshold: o.Threshold = defaults.THRESHOLD,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="The new .csv or .xlsx. Default: balanced.csv.")
    ] = None,
    *,
    table: o.Table,
    as_json: o.Json = False,
    edits: o.Edits,
    where: o.Where,
) -> None:
    """Find the fewest edits that bring the cards onto their price curve, and write the sheet.

    Example: simkit balance pilzfest --add-cards expansion.csv --changes 3
    """
    from simkit.cli.output import print_json, say
    from simkit.cli.venue import venue
    from simkit.config.new_files import new_path
    from simkit.config.sheet_writing import write_sheet
    from simkit.engine.game import CARDS
    from simkit.report.mending import balance_figures, balance_lines
    from simkit.report.overview import caveats, sheet_note
    from simkit.studies.balance import balance, scope

    plan = table.plan(game, edits, bots=bots, games=games, pairing=["self"], log="games")
    allowed = scope(plan, card_sets or [], columns or [], changes)
    out = new_path(out, "balanced.csv", ".xlsx")
    with venue(where, "balance") as here:
        found = balance(plan, allowed, threshold / 100, check_bot, check_games, here, minutes)
    if found.changes:
        write_sheet(CARDS, found.sheet, out, sheet_note(plan, CARDS, "balance"))
    if as_json:
        print_json(balance_figures(found) | {"sheet": out if found.changes else None})
        return
    say(*balance_lines(found, threshold / 100), *caveats(plan, found.cut_short))
    if found.changes:
        say(f"Wrote {out}. Play it with {'--add-cards' if found.only_added else '--cards'} {out}")


def calibrate(
    game: o.GameName,
    target: Annotated[
        float, Option(metavar="PERCENT", help="The games in 100 that the bot should win.")
    ],
    bot: o.OneBot = None,
    level: Annotated[str, Option(metavar="NAME", help="What to call the new level.")] = (
        defaults.CALIBRATED_LEVEL
    ),
    games: SearchGames = defaults.CALIBRATE_GAMES,
    check_games: CheckGames = defaults.CALIBRATE_CHECK_GAMES,
    minutes: o.Minutes = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="The new .csv or .xlsx. Default: calibrated.csv.")
    ] = None,
    *,
    table: o.Table,
    as_json: o.Json = False,
    edits: o.Edits,
    where: o.Where,
) -> None:
    """Change the fewest cards of the level --automata, so that a bot wins a given share.

    Example: simkit calibrate pilzfest -b novice --automata green --target 50
    """
    from simkit.cli.output import print_json, say
    from simkit.cli.venue import venue
    from simkit.config.new_files import new_path
    from simkit.config.sheet_writing import write_sheet
    from simkit.engine.game import AUTOMATA
    from simkit.report.mending import calibration_lines
    from simkit.report.overview import caveats, sheet_note
    from simkit.studies.calibrate import calibrate, with_automata

    plan = table.plan(game, edits, bots=bot and [bot], games=games, log="games")
    plan = with_automata(plan, keep_players=bool(table.players))
    out = new_path(out, "calibrated.csv", ".xlsx")
    with venue(where, "calibrate") as here:
        found = calibrate(plan, target / 100, level, check_games, here, minutes)
    if found.changes:
        write_sheet(AUTOMATA, found.sheet, out, sheet_note(plan, AUTOMATA, "calibrate"))
    if as_json:
        figures = {"target": found.target, "level": found.level, **found.after}
        more = {"before": found.before["win_share"], "changes": [*map(asdict, found.changes)]}
        print_json(figures | more | {"sheet": out if found.changes else None})
        return
    say(*calibration_lines(found, *plan.bots), *caveats(plan, found.cut_short))
    if found.changes:
        say(f"Wrote {out}. Play it with --rules {out} --automata {found.level}")
