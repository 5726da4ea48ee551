"""Finding out what a change to the game would do: `whatif`, `sweep`, `ban` and `diff`."""

from collections.abc import Mapping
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
    split_pairs,
    threshold_share,
)
from simkit.api.command import Flag, Returned, command
from simkit.api.options import Options, edits_in, runner_settings, self_play_plan
from simkit.api.stored import AnyRun, Run
from simkit.errors import BadInput
from simkit.plan.bot_lookup import default_bot
from simkit.plan.game_lookup import find_game
from simkit.plan.model import Plan
from simkit.plan.rounds import THRESHOLD
from simkit.runner.study import play_single_run
from simkit.store.db_path import DEFAULT_DB
from simkit.studies.ban import ban_plan
from simkit.studies.diff import Diff, diff_runs
from simkit.studies.diff.wording import result as diff_result
from simkit.studies.show import result_of_study
from simkit.studies.sweep import Sweep, run_sweep
from simkit.studies.sweep.aims import Aim
from simkit.studies.sweep.wording import result as sweep_result
from simkit.studies.whatif import against_plan, whatif_plan

__all__ = ["Diff", "Sweep", "ban", "diff", "sweep", "whatif"]


@command("simkit whatif fungi --set cards.morel.points=8")
def whatif(
    game: AnyGame,
    bots: Bots = (),
    *,
    against: AnyBot | None = None,
    games: int = 20_000,
    base: File | None = None,
    minutes: Minutes = None,
    threshold: WinsIn100 = THRESHOLD,
    name: str | None = None,
    **options: Unpack[Options],
) -> Returned[Run]:
    """Play the game with and without a change, on the same deals.

    >>> run = simkit.whatif("fungi", set={"cards.morel.points": 8}, games=20, jobs=1)
    >>> "score" in run.changes()["figure"]
    True

    Args:
        game: One of `simkit list games`, or your own file or folder. In Python, also its class.
        bots: The bots, each of which plays against itself. Left out, `greedy` plays.
        against: A rival for one bot to play against instead, in every seating.
        games: The number of games in all, half of them with the change.
        base: Your own rules, to make the change to. Left out, it is made to the shipped game.
        minutes: A time budget. Fewer games are played if they would take longer.
        threshold: The wins in 100 by which a card must be out of line to be strong or weak.
        name: What to call the run.
        **options: Any of the shared `Options`. Of these, `set`, `cards`, `add_cards` and `rules`
            are the change.

    Returns:
        The stored run. Its `changes()` and `card_changes()` are the answer, and with a rival, so
        is its `against()`.
    """
    unchanged: Options = {**options, "rules": base, "cards": None, "add_cards": None, "set": None}
    plan = whatif_plan(_plan(game, bots, against, games, unchanged), edits_in(options))
    return _play(plan, minutes, threshold, name, options)


def _read_grid(texts: list[str]) -> dict[str, list[str]]:
    pairs = split_pairs("--vary", "KEY=V1,V2,...", texts)
    if len(pairs) < len(texts):
        raise BadInput("--vary names a key twice. Give all its values at once: KEY=V1,V2,...")
    return {key: [value.strip() for value in text.split(",")] for key, text in pairs.items()}


Grid = Annotated[Mapping[str, object], Flag("--vary", "KEY=V1,V2,...", list[str], _read_grid)]


@command("simkit sweep pilzfest --vary bonus.p2.seat2.points=0,1,2,3")
def sweep(
    game: AnyGame,
    vary: Grid | None = None,
    bots: Bots = (),
    *,
    against: AnyBot | None = None,
    aim: Annotated[str | None, Flag(shown_as="AIM")] = None,
    games: int | None = None,
    minutes: Minutes = None,
    out: File | None = None,
    **options: Unpack[Options],
) -> Returned[Sweep]:
    """Try every combination of some values, and rank them by an aim.

    >>> found = simkit.sweep("fungi", {"hand_limit": [6, 10]}, games=30, jobs=1)
    >>> sorted(found.ranking["variant"])
    ['base', 'hand_limit=10', 'hand_limit=6']

    Args:
        game: One of `simkit list games`, or your own file or folder. In Python, also its class.
        vary: A rule value or cell, with the values to try. Several make a grid. In Python, it is a
            dict of lists.
        bots: The bots, each of which plays against itself. Left out, `greedy` plays.
        against: A rival for one bot to play against instead, in every seating.
        aim: What to rank by: `seats` for the fairest seats, `sides` for the most even sides,
            `cards` for the cards least out of line, or a figure to come near. That is the bot's
            wins in 100, as in `automata=50` or `against=50`; a co-operative table's, as in
            `difficulty=60`; or one of `turns=40`, `score=20`, `winning_score=30` and `margin=5`.
            Left out, it is `against=50` if there is a rival, and otherwise `seats`.
        games: The number of games for the whole grid. The default is 5,000 for each combination.
        minutes: A time budget. Fewer games are played if they would take longer.
        out: A new `.png` file for the chart. Left out, it is `sweep.png`. In Python, none is drawn
            unless it is named.
        **options: Any of the shared `Options`.

    Returns:
        The ranking, and the winners as measured again on fresh deals.
    """
    grid = {key: list(dict.fromkeys(as_texts(values))) for key, values in (vary or {}).items()}
    plan = _plan(game, bots, against, games, options)
    path = new_file(out, ".png")
    if aim is None:
        aim = "against=50" if plan.against else "seats"
    found = run_sweep(plan, grid, Aim.read(aim), games, runner_settings(options), minutes)
    return Returned(found, lambda: sweep_result(found, path), bool(path))


@command("simkit ban fungi morel basket")
def ban(
    game: AnyGame,
    banned: Names = (),
    *,
    bot: OneBot = None,
    games: int | None = None,
    minutes: Minutes = None,
    name: str | None = None,
    **options: Unpack[Options],
) -> Returned[Run]:
    """Measure what a bot loses when it alone may not use a card.

    >>> simkit.ban("fungi", "morel", games=20, jobs=1).bans()["card"].to_list()
    ['Morel']

    Args:
        game: One of `simkit list games`, or your own file or folder. In Python, also its class.
        banned: The cards to ban, one at a time. Left out, each card of the deck has its turn.
        bot: The bot in every seat. Left out, `greedy` plays.
        games: The number of games in all. The default is 2,000 for each card, and at least 20,000.
        minutes: A time budget. Fewer games are played if they would take longer.
        name: What to call the run.
        **options: Any of the shared `Options`.

    Returns:
        The stored run. Its `bans()` are the answer.
    """
    plan = ban_plan(self_play_plan(game, bot, games, options), as_texts(banned), games)
    return _play(plan, minutes, THRESHOLD, name, options)


@command("simkit diff 1 2")
def diff(
    before: AnyRun,
    after: AnyRun,
    *,
    threshold: WinsIn100 = THRESHOLD,
    out: File | None = None,
    db: File = DEFAULT_DB,
    db_a: File | None = None,
) -> Returned[Diff]:
    """Set two stored runs side by side: what changed, and what is mended, broken or still off.

    >>> old = simkit.run("fungi", games=20, jobs=1)
    >>> new = simkit.run("fungi", set={"cards.morel.points": 8}, games=20, jobs=1)
    >>> [(edit.name, edit.column, edit.old, edit.new) for edit in simkit.diff(old, new).edits]
    [('Morel', 'points', 6, 8)]

    Args:
        before: The run of the older version, by its name or id. In Python, also a `Run` of any
            database.
        after: The run of the newer version, likewise.
        threshold: The wins in 100 by which a card or seat must be out of line to be off.
        out: A new `.png` file for the chart. Left out, none is drawn.
        db: The database in which names and ids are looked up.
        db_a: The database of the older run, if it is another.

    Returns:
        What was edited, what that did, and which seats and cards are mended, broken or still off.

    Raises:
        BadInput: There is no such run, or the two are of different games.
    """
    share, path = threshold_share(threshold), new_file(out, ".png")
    old = before if isinstance(before, Run) else Run(db_a or db, before)
    new = after if isinstance(after, Run) else Run(db, after)
    found = diff_runs(old.stored, new.stored, share)
    return Returned(found, lambda: diff_result(found, path), bool(path))


def _play(
    plan: Plan, minutes: float | None, threshold: float, name: str | None, options: Options
) -> Returned[Run]:
    """Play `plan` as one run, whose answer is the topics that it names."""
    share, settings = threshold_share(threshold), runner_settings(options)
    run = Run(settings.db, play_single_run(plan, settings, minutes, name).run_id)
    run.threshold = threshold
    return Returned(run, lambda: result_of_study(run.stored, plan.topics, share))


def _plan(
    game: AnyGame, bots: Bots, against: AnyBot | None, games: int | None, options: Options
) -> Plan:
    """Return a plan in which each of `bots` plays itself, or the one bot plays `against`."""
    if against is None:
        return self_play_plan(game, bots, games, options)
    named = as_list(bots) or [default_bot(find_game(as_text(game)))]
    if len(named) > 1 or len(as_list(against)) != 1:
        raise BadInput("--against sets one bot against one rival. Name only one of each.")
    return against_plan(self_play_plan(game, [*named, *as_list(against)], games, options))
