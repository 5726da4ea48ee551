"""Commands that try a change to the game."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from simkit import defaults
from simkit.cli import options as o
from simkit.errors import BadInput

if TYPE_CHECKING:
    from simkit.config.plan import Plan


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
    table: o.Table,
    as_json: o.Json = False,
    edits: o.Edits,
    where: o.Where,
) -> None:
    """Play the game with and without a change, on the same deals, and show the differences.

    Example: simkit whatif fungi --set cards.morel.points=8
    """
    from simkit.studies.whatif import whatif_plan

    plan = table.plan(game, o.Edits(base), bots=bots, games=games, pairing=["self"], log="games")
    _play_and_show(whatif_plan(plan, edits.flags()), name, minutes, threshold, as_json, where)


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
    table: o.Table,
    as_json: o.Json = False,
    edits: o.Edits,
    where: o.Where,
) -> None:
    """Measure what a bot loses when it alone may not use a card.

    Example: simkit ban fungi morel basket
    """
    from simkit.studies.ban import ban_plan

    plan = table.plan(game, edits, bots=bot and [bot], games=games, log="games")
    plan = ban_plan(plan, banned or [], games)
    _play_and_show(plan, name, minutes, defaults.THRESHOLD, as_json, where)


def _play_and_show(
    plan: "Plan",
    name: str | None,
    minutes: float | None,
    threshold: float,
    as_json: bool,
    where: o.Where,
) -> None:
    from simkit.cli.output import print_json, print_section, say
    from simkit.cli.venue import venue
    from simkit.report import topics
    from simkit.report.overview import overview
    from simkit.report.section import Options
    from simkit.studies.study import play_alone

    with venue(where, plan.game) as here:
        run = play_alone(plan, here, minutes, name)
    [topic] = plan.topics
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
    table: o.Table,
    as_json: o.Json = False,
    edits: o.Edits,
    where: o.Where,
) -> None:
    """Try a grid of values, and rank them by an aim such as the fairest seats.

    Example: simkit sweep pilzfest --vary bonus.p2.seat2.points=0,1,2,3
    """
    from simkit.analysis.aims import Aim
    from simkit.cli.output import print_json, print_section, say
    from simkit.cli.venue import venue
    from simkit.config.files import write_new
    from simkit.config.new_files import new_path
    from simkit.report.charts import draw_png
    from simkit.report.overview import caveats
    from simkit.report.sweep import sweep_section
    from simkit.studies.sweep import sweep

    lists = o.pairs("--vary", "KEY=V1,V2,...", vary)
    if len(lists) < len(vary or []):
        raise BadInput("--vary names a key twice. Give all its values at once: KEY=V1,V2,...")
    grid = {key: [*dict.fromkeys(map(str.strip, text.split(",")))] for key, text in lists.items()}
    plan = table.plan(game, edits, bots=bots, games=games, pairing=["self"], log="games")
    out = new_path(out, "sweep.png")
    with venue(where, "sweep") as here:
        found = sweep(plan, grid, Aim.read(aim), games, here, minutes)
    section = sweep_section(found)
    for chart in section.charts:
        write_new(out, draw_png(chart))
    if as_json:
        ids = {"run_id": found.run_id, "check_run_id": found.check_run_id}
        tables = {"ranking": found.ranking.to_dicts(), "winners": found.winners.to_dicts()}
        print_json(ids | tables | {"chart": out if section.charts else None})
    else:
        print_section(section)
        say(*caveats(plan, found.cut_short), *(f"Wrote {out}." for _ in section.charts))
