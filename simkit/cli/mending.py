"""Commands that search for the change that mends a game."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from simkit import defaults
from simkit.cli import options as o
from simkit.names import quoted

SearchGames = Annotated[int, Option(metavar="N", help="About how many games to search with.")]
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
    table: o.TableFlags,
    as_json: o.Json = False,
    edits: o.EditFlags,
    where: o.VenueFlags,
) -> None:
    """Find the fewest edits that bring the cards onto their price curve, and write the sheet.

    Example: simkit balance pilzfest --add-cards expansion.csv --changes 3
    """
    from simkit import balance
    from simkit.cli.output import print_json, say
    from simkit.cli.venue import venue
    from simkit.config.new_files import new_path
    from simkit.report.mending import balance_figures, balance_lines
    from simkit.report.overview import caveats

    out = new_path(out, "balanced.csv", ".xlsx")
    flags: dict[str, Any] = {"changes": changes, "card_sets": card_sets, "columns": columns}
    flags |= {"games": games, "check_games": check_games, "minutes": minutes}
    flags |= {"check_bot": check_bot, "threshold": threshold} | vars(table) | edits.flags()
    with venue(where, "balance") as here:
        found = balance(game, bots or [], out=out, **flags, **here)
    if as_json:
        print_json(balance_figures(found) | {"sheet": out if found.changes else None})
        return
    say(*balance_lines(found, threshold / 100), *caveats(found.plan, found.cut_short))
    if found.changes:
        flag = "--add-cards" if found.only_added else "--cards"
        say(f"Wrote {out}, with only the columns that simkit reads, and any --set of a cell.")
        say(f"To try it, give it in place of those cards: {flag} {quoted(out)}")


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
    table: o.TableFlags,
    as_json: o.Json = False,
    edits: o.EditFlags,
    where: o.VenueFlags,
) -> None:
    """Change the fewest cards of the level --automata, so that a bot wins a given share.

    Example: simkit calibrate pilzfest -b novice --automata green --target 50
    """
    from simkit import calibrate
    from simkit.cli.output import print_json, say
    from simkit.cli.venue import venue
    from simkit.config.new_files import new_path
    from simkit.report.mending import calibration_lines
    from simkit.report.overview import caveats

    out = new_path(out, "calibrated.csv", ".xlsx")
    sizes: dict[str, Any] = {"games": games, "check_games": check_games, "minutes": minutes}
    with venue(where, "calibrate") as here:
        found = calibrate(
            game,
            target,
            bot=bot,
            level=level,
            out=out,
            **sizes,
            **vars(table),
            **edits.flags(),
            **here,
        )
    if as_json:
        figures = {"target": found.target, "level": found.level, **found.after}
        figures |= {"on_target": found.on_target, "cut_short": found.cut_short}
        more = {"before": found.before["win_share"], "changes": [*map(asdict, found.changes)]}
        print_json(figures | more | {"sheet": out if found.changes else None})
        return
    say(*calibration_lines(found), *caveats(found.plan, found.cut_short))
    if found.changes:
        level = f"--rules {quoted(out)} --automata {quoted(found.level)}"
        say(f"Wrote {out}. To try it, add to your other flags: {level}")
