"""What are the game's strategies? This runs the search, and measures what it finds afresh."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

import polars as pl

from simkit.answers.result import Row
from simkit.bots.script import Script
from simkit.bots.specs import BotSpec, ScriptSpec
from simkit.discovery.finding import Finder, Findings, bases_among, scales_of, with_set_ups
from simkit.discovery.strategies import Strategy
from simkit.discovery.wording import free_name, name_of, summary_of
from simkit.errors import BadInput
from simkit.figures.intervals import means, shares
from simkit.figures.outcomes import with_leads
from simkit.figures.pairwise import EVEN, Pairwise
from simkit.plan.bot_lookup import bot_names
from simkit.plan.model import LineUp, Plan
from simkit.runner.settings import RunnerSettings
from simkit.runner.study import Budget, Study, open_study
from simkit.runner.trials import open_trials
from simkit.stats.best_mix import best_mix
from simkit.store.reader import StoredRun
from simkit.studies.discover.decks import deck_frames
from simkit.studies.discover.files import Files, as_about
from simkit.topics.head_to_head import head_to_head

SEARCH_END = 0.92  # the share of the budget after which the findings are measured
MOST_GAMES_A_PAIR = 6000
LEAST_SECONDS_MEASURING = 1.0
MATCH_UP = ("strategy", "against", "win_share", "low", "high", "games")


@dataclass(frozen=True)
class Discovery:
    """The strategies that `discover` has found. Every figure is from deals that it never searched.

    A `win_share` is the share of games in which one finishes ahead of another, with a draw as a
    half, and `low` and `high` are the ends of its 95% interval.

    Attributes:
        plan: The game, rules and party. Its bots are those that the search started from.
        run_id: The id of the run in which the strategies met one another.
        games: The number of games that were played, with those that were only tried.
        strategies: A row for each, best first. It has its `name`, `summary` and `file`, the
            `base` that it lies over, its `win_share` against that, its `share` of the best mix, its
            wins `against_mix`, the cards that it `rests_on`, any two that pay `only_together`, and
            a typical `game_no`. In a game without rivals, its `payoff` is its wins or its score.
            The bots that the search was given are among them, each as its
            own base.
        matchups: A row for each `strategy` or base `against` each other.
        scripts: The script of each strategy, by its name.
        set_ups: Where set-ups vary, a row for each that was searched by itself, with its `cards`
            and the `name`, `file`, `rests_on` and `payoff` against the base of its best strategy.
        decks: Where players build decks, a row for each found and each shipped one, with the best
            first. It has its `name`, `side`, `cards`, `file` and `share` of the best mix.
        deck_matchups: A row for each `deck` `against` each other.
    """

    plan: Plan = field(repr=False)
    run_id: int
    games: int
    strategies: pl.DataFrame
    matchups: pl.DataFrame
    scripts: dict[str, Script]
    set_ups: pl.DataFrame
    decks: pl.DataFrame
    deck_matchups: pl.DataFrame
    _found: dict[str, Strategy] = field(repr=False)
    _files: Files = field(repr=False)


def run_discover(
    plan: Plan, given: Mapping[str, str], budget: Budget, settings: RunnerSettings, out: Path
) -> Discovery:
    """Search for strategies over the bots of `plan` within a `budget`, and measure them.

    The games are played as the `settings` say. The findings' files get paths in the folder `out`.
    `given` has the text by which the user named each bot.

    Raises:
        BadInput: The plan has several parties.
    """
    if len(plan.parties) > 1:
        raise BadInput("discover takes one player count, and at most one level of the automata.")
    bases = bases_among(plan.bots)
    searched, set_ups = with_set_ups(plan)
    with open_study(settings, budget) as study:
        scales = scales_of(plan, next(iter(bases.values())))
        with open_trials(searched, study, scales, "discover") as trials:
            findings = Finder(trials, bases, SEARCH_END).everything(set_ups)
            games = trials.games_until(1)
        found = _named(findings.strategies, {*plan.bots, *bot_names(plan.game_class)})
        run = _play_one_another(plan, found, games, study)
    matchups = _matchups(run)
    found = _worth_keeping(found, matchups)
    files = Files(plan, out)
    rows = _strategy_rows(run, found, matchups, files)
    rows = [{**row, "file": row["file"] or given.get(row["name"], row["name"])} for row in rows]
    names = {*plan.bots, *found}
    return Discovery(
        plan,
        run.run_id,
        study.games_done,
        pl.DataFrame(rows, infer_schema_length=None),
        matchups.filter(pl.col("strategy").is_in(names), pl.col("against").is_in(names)),
        {name: strategy.script for name, strategy in found.items()},
        _set_up_frame(findings, files),
        *deck_frames(plan, findings, files),
        found,
        files,
    )


def _named(strategies: Sequence[Strategy], taken: set[str]) -> dict[str, Strategy]:
    """Name the `strategies`. Only the best is kept of those with the same cards and moves."""
    named: dict[str, Strategy] = {}
    for strategy in strategies:
        alike = [each for each in named.values() if {*strategy.own_cards} == {*each.own_cards}]
        is_repeat = not all(strategy.habits.makes_other_moves(each.habits) for each in alike)
        # Those that go for no card differ in other habits, or the search would not have kept them.
        if not (is_repeat and strategy.new_cards):
            named[free_name(name_of(strategy, named), {*taken, *named})] = strategy
    return named


def _play_one_another(
    plan: Plan, found: dict[str, Strategy], games: int, study: Study
) -> StoredRun:
    bots: dict[str, BotSpec] = {
        name: ScriptSpec(script=each.script.but(about=as_about(summary_of(each)), advice=""))
        for name, each in found.items()
    }
    bots |= plan.bots
    outcome = plan.outcome(*plan.parties[0])
    pairs = list(combinations(bots, 2))
    line_ups = [each for pair in pairs for each in LineUp.each_way(outcome, *pair)]
    line_ups = list(dict.fromkeys(line_ups)) or plan.line_ups
    games = min(games, MOST_GAMES_A_PAIR * len(pairs))
    # The schedule would round up to whole deals, and so go past the budget.
    unit = len(line_ups) * outcome.sides
    games = max(games // unit, 1) * unit
    if games >= unit * plan.side_cycle:
        games -= games % (unit * plan.side_cycle)
    seconds = max(study.seconds_left, LEAST_SECONDS_MEASURING)
    with study.part(Budget(games, seconds / 60 if study.budget.minutes else None)) as part:
        return part.play(plan.but(bots=bots, line_ups=line_ups, games=games))


def _matchups(run: StoredRun) -> pl.DataFrame:
    """The automata, which `head_to_head` leaves out, is here the same for every strategy."""
    results = run.results.with_columns(level=pl.lit(None, pl.String))
    frame = head_to_head(results.filter(pl.col("bot").is_in(list(run.plan.bots))))
    frame = frame.rename({"bot": "strategy", "rival": "against"})
    if results["game_no"].n_unique() < run.games_done:  # with no luck, every deal went alike
        is_exact = pl.col("games") <= 2 * run.plan.most_seats
        exact = {it: pl.when(is_exact).then("win_share").otherwise(it) for it in ("low", "high")}
        frame = frame.with_columns(**exact)
    leads = [column for column in frame.columns if column.startswith("score_lead")]
    return frame.select(*MATCH_UP, *leads).sort("strategy", "against")


def is_surely_ahead(row: Row) -> bool:
    """Return whether the match-up in `row` is surely won, in points if those are the goal."""
    if row.get("score_lead") is not None:
        return bool(row["score_lead_low"] is not None and row["score_lead_low"] > 0)
    return bool(row["low"] > EVEN)


def _by_pair(matchups: pl.DataFrame) -> dict[tuple[str, str], Row]:
    return {(row["strategy"], row["against"]): row for row in matchups.to_dicts()}


def _mix_of(names: Sequence[str], rows: dict[tuple[str, str], Row]) -> dict[str, float]:
    def lead(name: str, other: str) -> float:
        row = rows.get((name, other), {"win_share": EVEN})
        return float(row.get("score_lead") or row["win_share"] - EVEN)

    leads = [[round(10_000 * lead(name, other)) for other in names] for name in names]
    return dict(zip(names, best_mix(leads), strict=True))


def _worth_keeping(found: dict[str, Strategy], matchups: pl.DataFrame) -> dict[str, Strategy]:
    """Keep what surely beats its base, and what is in the best mix for surely beating that."""
    rows = _by_pair(matchups)
    mix = _mix_of(list(dict.fromkeys([*found, *matchups["strategy"]])), rows) if found else {}

    def beats(name: str, other: str) -> bool:
        return (name, other) in rows and is_surely_ahead(rows[name, other])

    better = [name for name, strategy in found.items() if beats(name, strategy.base)]
    return {
        name: strategy
        for name, strategy in found.items()
        if name in better or (mix[name] and any(beats(name, other) for other in better))
    }


def _strategy_rows(
    run: StoredRun, found: dict[str, Strategy], matchups: pl.DataFrame, files: Files
) -> list[Row]:
    rows = _by_pair(matchups)
    names = [*found, *files.plan.bots]
    mix = _mix_of(names, rows)
    strategies = []
    for name in names:
        strategy = found.get(name)
        base = strategy.base if strategy else name
        against_base = rows.get((name, base), dict.fromkeys(("win_share", "low", "high"), EVEN))
        wins = {other: rows.get((name, other), {"win_share": EVEN})["win_share"] for other in mix}
        summary = summary_of(strategy) if strategy else files.plan.bots[name].about
        strategies.append(
            {
                "name": name,
                "file": strategy and files.for_strategy(name, strategy, summary),
                "summary": summary,
                "base": base,
                **{key: against_base[key] for key in ("win_share", "low", "high")},
                "share": mix[name],
                "against_mix": sum(mix[other] * wins[other] for other in mix),
                "rests_on": list(strategy.rests_on) if strategy else [],
                "only_together": [*strategy.together.cards]
                if strategy and strategy.together
                else [],
                **_own_result(run, name),
                "game_no": _typical_game(run, name, base),
            }
        )

    def standing(row: Row) -> tuple[bool, float]:
        """Within the best mix, the best is the one that is the hardest to beat."""
        shares = [it["win_share"] for pair, it in rows.items() if pair[0] == row["name"]]
        return bool(row["share"]), min(shares, default=0) if row["share"] else row["against_mix"]

    return sorted(strategies, key=standing, reverse=True)


def _own_result(run: StoredRun, name: str) -> Row:
    """Return what the bot `name` achieves in a game that has no rivals."""
    outcome = run.plan.outcome(*run.plan.parties[0])
    if outcome.sides > 1:
        return {}
    seats = run.results.filter(bot=name)
    if outcome.for_score:
        row = means(seats, ["bot"], "score").row(0, named=True)
        return {
            "payoff": row["score"],
            "payoff_low": row["score_low"],
            "payoff_high": row["score_high"],
        }
    row = shares(seats, ["bot"]).row(0, named=True)
    return {"payoff": row["win_share"], "payoff_low": row["low"], "payoff_high": row["high"]}


def _typical_game(run: StoredRun, name: str, base: str) -> int | None:
    """Return a game that the bot `name` won against its `base`, by the margin that is usual."""
    is_of_both = pl.col("bot").is_in([name, base, "automata"]).all().over("game_no")
    seats = with_leads(run.results).filter(is_of_both).filter(bot=name)
    won = seats.filter(pl.col("win_share") == pl.max("win_share")).sort("margin", "game_no")
    return int(won["game_no"][len(won) // 2]) if len(won) else None


def _set_up_frame(findings: Findings, files: Files) -> pl.DataFrame:
    rows = []
    for number, best in enumerate(findings.set_ups, 1):
        strategy = best.strategy
        row: dict[str, object] = {
            "set_up": number,
            "cards": [card for cards in best.set_up.values() for card in cards],
            "rules": files.for_set_up(number, best.set_up),
        }
        row |= dict.fromkeys(("name", "file", "summary", "payoff", "error"))
        row |= {"rests_on": [], "goes_for": []}
        if strategy:
            name, summary = name_of(strategy), summary_of(strategy)
            row |= {
                "name": name,
                "file": files.for_strategy(f"set-up-{number}-{name}", strategy, summary),
                "summary": summary,
                "payoff": strategy.against_base.mean,
                "error": strategy.against_base.error,
                "rests_on": list(strategy.rests_on),
                "goes_for": strategy.new_cards,
            }
        rows.append(row)
    return pl.DataFrame(rows, infer_schema_length=None)


def as_pairwise(noun: str, names: Sequence[str], matchups: pl.DataFrame) -> Pairwise:
    """Return the `matchups` of some `names`, which have the column `noun`, as a table."""
    return Pairwise.of(noun, names, matchups.to_dicts(), noun, "against")
