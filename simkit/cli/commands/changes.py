"""Commands that try a change to the game."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simkit import defaults
from simkit.cli.flags import (
    Against,
    Db,
    GameName,
    Json,
    Minutes,
    Name,
    OneBot,
    SelfPlayers,
    SharedFlags,
    Threshold,
    split_pairs,
)
from simkit.cli.registry import Question, command
from simkit.errors import BadInput
from simkit.store.db_path import DEFAULT_DB


@command(Question.CHANGES)
def whatif(
    game: GameName,
    bots: SelfPlayers = None,
    against: Against = None,
    games: Annotated[
        int, Option(metavar="N", help="Games in all, half on each side.")
    ] = defaults.WHATIF_GAMES,
    base: Annotated[
        Path | None,
        Option(metavar="FILE", help="Your own rules, as for --rules, to make the change to."),
    ] = None,
    minutes: Minutes = None,
    threshold: Threshold = defaults.THRESHOLD,
    name: Name = None,
    *,
    as_json: Json = False,
    flags: SharedFlags,
) -> None:
    """Play the game with and without a change, on the same deals, and show the differences.

    Example: simkit whatif fungi --set cards.morel.points=8
    """
    from simkit.api.changes import whatif
    from simkit.cli.printing import print_answer
    from simkit.cli.progress import progress_bar

    with progress_bar(flags.db, "whatif") as progress:
        run = whatif(
            game,
            bots or [],
            against=against,
            games=games,
            base=base,
            minutes=minutes,
            name=name,
            **flags.options(progress),
        )
    print_answer(run, run.stored.plan.topics, threshold, as_json)


@command(Question.CHANGES)
def sweep(
    game: GameName,
    vary: Annotated[
        list[str] | None,
        Option(metavar="KEY=V1,V2,...", help="Values to try. Repeat it for a grid."),
    ] = None,
    aim: Annotated[
        str | None,
        Option(
            "--aim",
            metavar="AIM",
            help="What to rank by: seats (the fairest), cards (the least out of line), or the "
            "nearest to automata=PERCENT or against=PERCENT (the bot's wins), "
            "difficulty=PERCENT (a co-operative table's wins), turns=N, score=N, "
            "winning_score=N or margin=N. Default: seats, or with a rival, against=50.",
        ),
    ] = None,
    bots: SelfPlayers = None,
    against: Against = None,
    games: Annotated[
        int | None, Option(metavar="N", help="Games for the grid. Default: 5,000 a cell.")
    ] = None,
    minutes: Minutes = None,
    out: Annotated[
        Path | None, Option(metavar="FILE.png", help="The chart. Default: sweep.png.")
    ] = None,
    *,
    as_json: Json = False,
    flags: SharedFlags,
) -> None:
    """Try a grid of values, and rank them by an aim such as the fairest seats.

    Example: simkit sweep pilzfest --vary bonus.p2.seat2.points=0,1,2,3
    """
    from simkit.answers.terminal import print_lines, print_section
    from simkit.api.changes import sweep, write_sweep_chart
    from simkit.cli.json_output import print_json
    from simkit.cli.progress import progress_bar
    from simkit.figures.overview import caveats
    from simkit.files.output_paths import choose_output_path
    from simkit.studies.sweep.wording import sweep_figures, sweep_section

    texts = split_pairs("--vary", "KEY=V1,V2,...", vary)
    if len(texts) < len(vary or []):
        raise BadInput("--vary names a key twice. Give all its values at once: KEY=V1,V2,...")
    grid = {key: [value.strip() for value in text.split(",")] for key, text in texts.items()}
    out = choose_output_path(out, "sweep.png")
    with progress_bar(flags.db, "sweep") as progress:
        result = sweep(
            game,
            grid,
            bots or [],
            against=against,
            aim=aim,
            games=games,
            minutes=minutes,
            **flags.options(progress),
        )
    section = sweep_section(result)
    if not as_json:
        print_section(section)
        print_lines(*caveats(result.plan, result.cut_short))
    write_sweep_chart(result, out)
    if as_json:
        print_json(sweep_figures(result, out if section.charts else None))
    elif section.charts:
        print_lines(f"Wrote {out}.")


@command(Question.CHANGES)
def ban(
    game: GameName,
    banned: Annotated[
        list[str] | None, Argument(metavar="[CARD]...", help="Left out: each card in turn.")
    ] = None,
    bot: OneBot = None,
    games: Annotated[
        int | None, Option(metavar="N", help="Games in all. Default: 2,000 a card, or 20,000.")
    ] = None,
    minutes: Minutes = None,
    name: Name = None,
    *,
    as_json: Json = False,
    flags: SharedFlags,
) -> None:
    """Measure what a bot loses when it alone may not use a card.

    Example: simkit ban fungi morel basket
    """
    from simkit.api.changes import ban
    from simkit.cli.printing import print_answer
    from simkit.cli.progress import progress_bar

    with progress_bar(flags.db, "ban") as progress:
        run = ban(
            game,
            banned or [],
            bot=bot,
            games=games,
            minutes=minutes,
            name=name,
            **flags.options(progress),
        )
    print_answer(run, ["bans"], defaults.THRESHOLD, as_json)


@command(Question.CHANGES)
def diff(
    run_a: Annotated[str, Argument(metavar="RUN_A", help="The older version's run: name or id.")],
    run_b: Annotated[str, Argument(metavar="RUN_B", help="The newer version's run.")],
    threshold: Annotated[
        float,
        Option(
            metavar="GAMES",
            min=0.01,
            max=100,
            help="A card or seat is off if it is surely out of line by this many wins in 100.",
        ),
    ] = defaults.THRESHOLD,
    out: Annotated[
        Path | None, Option(metavar="FILE.png", help="Also write a chart of before and after.")
    ] = None,
    db: Db = DEFAULT_DB,
    db_a: Annotated[
        Path | None, Option(metavar="FILE", help="The database of RUN_A, if it is another.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Set two stored runs side by side: what changed, and what is mended, broken or still off.

    Example: simkit diff 1 2
    """
    from simkit.answers.terminal import print_section
    from simkit.api.changes import diff
    from simkit.api.database import Run
    from simkit.cli.json_output import print_json
    from simkit.studies.diff.wording import diff_section

    found = diff(Run(db_a or db, run_a), run_b, threshold=threshold, out=out, db=db)
    if as_json:
        print_json(found.as_json())
    else:
        print_section(diff_section(found))
