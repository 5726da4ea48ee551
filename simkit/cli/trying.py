"""Commands that try a change to the game."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from simkit import defaults
from simkit.cli import options as o
from simkit.errors import BadInput

if TYPE_CHECKING:
    from simkit.store.reader import StoredRun


def whatif(
    game: o.GameName,
    bots: o.SelfPlayers = None,
    games: Annotated[
        int, Option(metavar="N", help="Games in all, half on each side.")
    ] = defaults.WHATIF_GAMES,
    base: Annotated[
        Path | None,
        Option(metavar="FILE", help="Your own rules, as for --rules, to make the change to."),
    ] = None,
    minutes: o.Minutes = None,
    threshold: o.Threshold = defaults.THRESHOLD,
    name: o.Name = None,
    *,
    table: o.TableFlags,
    as_json: o.Json = False,
    edits: o.EditFlags,
    where: o.VenueFlags,
) -> None:
    """Play the game with and without a change, on the same deals, and show the differences.

    Example: simkit whatif fungi --set cards.morel.points=8
    """
    from simkit import whatif
    from simkit.cli.venue import venue

    with venue(where, "whatif") as here:
        run = whatif(
            game,
            bots or [],
            games=games,
            base=base,
            minutes=minutes,
            name=name,
            **vars(table),
            **edits.flags(),
            **here,
        )
    _show(run.stored, threshold, as_json)


def ban(
    game: o.GameName,
    banned: Annotated[
        list[str] | None, Argument(metavar="[CARD]...", help="Left out: each card in turn.")
    ] = None,
    bot: o.OneBot = None,
    games: Annotated[
        int | None, Option(metavar="N", help="Games in all. Default: 2,000 a card, or 20,000.")
    ] = None,
    minutes: o.Minutes = None,
    name: o.Name = None,
    *,
    table: o.TableFlags,
    as_json: o.Json = False,
    edits: o.EditFlags,
    where: o.VenueFlags,
) -> None:
    """Measure what a bot loses when it alone may not use a card.

    Example: simkit ban fungi morel basket
    """
    from simkit import ban
    from simkit.cli.venue import venue

    with venue(where, "ban") as here:
        run = ban(
            game,
            banned or [],
            bot=bot,
            games=games,
            minutes=minutes,
            name=name,
            **vars(table),
            **edits.flags(),
            **here,
        )
    _show(run.stored, defaults.THRESHOLD, as_json)


def _show(run: "StoredRun", threshold: float, as_json: bool) -> None:
    from simkit.cli.output import print_json, print_section, say
    from simkit.report import topics
    from simkit.report.overview import overview
    from simkit.report.section import Options

    [topic] = run.plan.topics
    section = topics.section(topic, run, Options(threshold / 100))
    if as_json:
        frames = {topic: section.frame} | section.more_frames
        figures: dict[str, Any] = {key: frame.to_dicts() for key, frame in frames.items()}
        print_json({"run_id": run.run_id, "games": run.games_done} | figures)
    else:
        say(*overview(run), "")
        print_section(section)


def sweep(
    game: o.GameName,
    vary: Annotated[
        list[str] | None,
        Option(metavar="KEY=V1,V2,...", help="Values to try. Repeat it for a grid."),
    ] = None,
    aim: Annotated[
        str,
        Option(
            "--aim",
            metavar="AIM",
            help="What to rank by: seats (the fairest), cards (the least out of line), or the "
            "nearest to automata=PERCENT (the bot's wins), turns=N, winning_score=N or margin=N.",
        ),
    ] = "seats",
    bots: o.SelfPlayers = None,
    games: Annotated[
        int | None, Option(metavar="N", help="Games for the grid. Default: 5,000 a cell.")
    ] = None,
    minutes: o.Minutes = None,
    out: Annotated[
        Path | None, Option(metavar="FILE.png", help="The chart. Default: sweep.png.")
    ] = None,
    *,
    table: o.TableFlags,
    as_json: o.Json = False,
    edits: o.EditFlags,
    where: o.VenueFlags,
) -> None:
    """Try a grid of values, and rank them by an aim such as the fairest seats.

    Example: simkit sweep pilzfest --vary bonus.p2.seat2.points=0,1,2,3
    """
    from simkit import sweep
    from simkit.cli.output import print_json, print_section, say
    from simkit.cli.venue import venue
    from simkit.config.files import write_new
    from simkit.config.new_files import new_path
    from simkit.report.charts import draw_png
    from simkit.report.overview import caveats
    from simkit.report.sweep import sweep_section

    lists = o.pairs("--vary", "KEY=V1,V2,...", vary)
    if len(lists) < len(vary or []):
        raise BadInput("--vary names a key twice. Give all its values at once: KEY=V1,V2,...")
    grid = {key: [*map(str.strip, text.split(","))] for key, text in lists.items()}
    out = new_path(out, "sweep.png")
    with venue(where, "sweep") as here:
        found = sweep(
            game,
            grid,
            bots or [],
            aim=aim,
            games=games,
            minutes=minutes,
            **vars(table),
            **edits.flags(),
            **here,
        )
    section = sweep_section(found)
    for chart in section.charts:
        write_new(out, draw_png(chart))
    if as_json:
        ids = {"run_id": found.run_id, "check_run_id": found.check_run_id}
        tables = {"ranking": found.ranking.to_dicts(), "winners": found.winners.to_dicts()}
        tables["verdicts"] = found.verdicts.to_dicts()
        more = {"chart": out if section.charts else None, "cut_short": found.cut_short}
        print_json(ids | tables | more)
    else:
        print_section(section)
        say(*caveats(found.plan, found.cut_short), *(f"Wrote {out}." for _ in section.charts))
