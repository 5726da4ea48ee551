"""Picking the games of two runs that can be compared: the same bots at the same party."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from simkit.engine.party import Party
from simkit.figures.intervals import Comparison, independent_change, paired_change
from simkit.names import counted, some_of
from simkit.plan.model import BASE, LineUp, Plan
from simkit.runner.schedule import Schedule
from simkit.store.reader import OUTCOME_COLUMNS, StoredRun

LineUpKey = tuple[Party, tuple[str, ...]]

# Runs in two databases can have one name, so they go by their place in the command.
RUNS: dict[str | None, str] = {"before": "the first run", "after": "the second run"}
# The sentence for each reason of a `LeftOut`.
LEFT_OUT = {
    "variants": "Of {run}, only the base game is used, and not {names}.",
    "line-ups": "Not compared, as only {run} has them: the games of {names}.",
    "outcome": "Not compared, as the teams, the winners or the goal changed: the games of {names}.",
    "unshared deals": (
        "The deals of {games} are only in {run}. They count toward the cards, but are left out "
        "of the seats and the other figures."
    ),
    "arranged games": (
        "In {games} of {run}, simkit arranged a deal or a choice. They count only toward the "
        "cards, which are therefore compared as a whole and not deal by deal."
    ),
    "cards": "The cards are not compared for {names}, as {run} judged them with other bots too.",
    "code not stored": (
        "Whether the code of {names} changed cannot be told, as a database does not keep the "
        "classes that a script hands over."
    ),
}


class LeftOut(NamedTuple):
    """Something that two runs cannot be compared on.

    Attributes:
        reason: One of those in `LEFT_OUT`, such as `variants` or `code not stored`.
        run: `before` or `after`, or None if it concerns both.
        names: The variants, line-ups or parties, or the game and bots whose code is not stored.
        games: The number of games, where that is counted.
    """

    reason: str
    run: str | None
    names: tuple[str, ...] = ()
    games: int | None = None

    def in_words(self) -> str:
        """Say what was left out, and why."""
        names, games = some_of(self.names), counted(self.games or 0, "game")
        return LEFT_OUT[self.reason].format(run=RUNS.get(self.run), names=names, games=games)


@dataclass(frozen=True)
class Side:
    """One of the two runs.

    Attributes:
        run: The whole run.
        results: Its ordinary games of the base variant, by the line-ups that both runs have. The
            column `line_up` has the same numbers in both runs.
        for_cards: The run that its cards are measured in.
        card_parties: The parties at which `for_cards` has only line-ups that both runs have.
    """

    run: StoredRun
    results: pl.DataFrame
    for_cards: StoredRun
    card_parties: set[Party]


@dataclass(frozen=True)
class MatchedRuns:
    """The games of two runs that can be compared.

    Attributes:
        before: The run of the older version.
        after: The run of the newer version.
        paired: Whether they have the same seed, and so the same deals.
        identical: Whether it is certain that they play every shared deal alike.
        left_out: What they cannot be compared on.
    """

    before: Side
    after: Side
    paired: bool
    identical: bool
    left_out: list[LeftOut]

    @property
    def compare(self) -> Comparison:
        """The function that estimates the change in a mean."""
        return paired_change if self.paired else independent_change

    def compared_results(self) -> tuple[pl.DataFrame, pl.DataFrame]:
        """Return the results that changes are measured on: if paired, those of shared deals."""
        old, new = self.before.results, self.after.results
        if not self.paired:
            return old, new
        deal = ["line_up", "deal"]
        return (
            old.join(new, deal, "semi", maintain_order="left"),
            new.join(old, deal, "semi", maintain_order="left"),
        )


def ordinary_games(plan: Plan) -> int | None:
    """Return how many games come before the first that simkit arranged, or None if it did none."""
    return plan.ordinary_games(plan.games) if plan.rounds else None


def match_runs(before: StoredRun, after: StoredRun, unchanged: bool) -> MatchedRuns:
    """Match the line-ups of two runs, whose rules, code and bots may be known to be `unchanged`."""
    runs = {"before": before, "after": after}
    results = {side: _whole_ordinary_deals(run) for side, run in runs.items()}
    played = {
        side: {
            number: _key(run.plan.line_ups[number - 1])
            for number in results[side]["line_up"].unique().sort()
        }
        for side, run in runs.items()
    }
    in_both = [key for key in played["after"].values() if key in played["before"].values()]
    won_otherwise = [
        party
        for party in dict.fromkeys(party for party, _ in in_both)
        if before.plan.outcome(*party) != after.plan.outcome(*party)
    ]
    shared = [key for key in in_both if key[0] not in won_otherwise]
    left_out = [LeftOut("outcome", None, tuple(map(str, won_otherwise)))] if won_otherwise else []
    for side, run in runs.items():
        alone = [_describe(key) for key in played[side].values() if key not in in_both]
        left_out += _left_out_of(run, side, alone)
    old, new = (_side(run, results[side], played[side], shared) for side, run in runs.items())
    paired = before.plan.seed == after.plan.seed
    matched = MatchedRuns(old, new, paired, paired and unchanged, left_out)
    for side, whole, compared in zip(runs, (old, new), matched.compared_results(), strict=True):
        if mixed := {party for party, _ in shared} - whole.card_parties:
            left_out.append(LeftOut("cards", side, tuple(sorted(map(str, mixed)))))
        if games := whole.results["game_no"].n_unique() - compared["game_no"].n_unique():
            left_out.append(LeftOut("unshared deals", side, games=games))
    return matched


def _key(line_up: LineUp) -> LineUpKey:
    """A line-up plays every seating, so the order of its bots does not matter."""
    return line_up.party, tuple(sorted(line_up.bots))


def _describe(key: LineUpKey) -> str:
    party, bots = key
    return f"{party} ({bots[0] if len(set(bots)) == 1 else ', '.join(bots)})"


def _whole_ordinary_deals(run: StoredRun) -> pl.DataFrame:
    """Return the base variant's results, without a deal that was stopped between its seatings."""
    last = ordinary_games(run.plan) or run.games_done
    games = run.results.filter(pl.col("variant") == BASE, pl.col("game_no") <= last)
    if run.games_done == run.games_planned:
        return games
    seatings = {(seating.line_up, seating.bots) for seating in Schedule(run.plan).seatings}
    needed = pl.col("line_up").replace(dict(Counter(line_up for line_up, _ in seatings)))
    return games.filter(pl.col("game_no").n_unique().over("line_up", "deal") >= needed)


def _left_out_of(run: StoredRun, side: str, line_ups: list[str]) -> list[LeftOut]:
    names = {"variants": [variant.name for variant in run.plan.variants[1:]], "line-ups": line_ups}
    left_out = [LeftOut(reason, side, tuple(each)) for reason, each in names.items() if each]
    arranged = run.games_done - (ordinary_games(run.plan) or run.games_done)
    return left_out + ([LeftOut("arranged games", side, games=arranged)] if arranged > 0 else [])


def _side(
    run: StoredRun, results: pl.DataFrame, played: dict[int, LineUpKey], shared: list[LineUpKey]
) -> Side:
    numbers = {number: shared.index(key) + 1 for number, key in played.items() if key in shared}
    kept = results.filter(pl.col("line_up").is_in(list(numbers)))
    parties = {party for party, _ in shared}
    if ordinary_games(run.plan) is None:
        for_cards = run.with_only(kept)
    else:
        # Its cards rest on all its games, so no line-up can be taken out.
        for_cards = run
        parties -= {key[0] for key in played.values() if key not in shared}
    if not any(outcome.party in {party for party, _ in shared} for outcome in run.plan.outcomes):
        kept = kept.drop(OUTCOME_COLUMNS.names(), strict=False)  # the other run may lack them
    return Side(run, kept.with_columns(pl.col("line_up").replace(numbers)), for_cards, parties)
