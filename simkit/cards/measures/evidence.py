"""What the cards of a run are judged by: one measure for its game, and the games that bear on it.

Every command that gives a verdict on a card starts from `evidence_of`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl

from simkit.cards.deck import FEWEST_PEERS, deck_of
from simkit.cards.measures.guards import guards_of
from simkit.plan.card_play import CardPlay, are_passed_on
from simkit.plan.rounds import FREE_TRY, Measure, Round, locate
from simkit.store.parts import Parts, Rows
from simkit.store.reader import StoredRun

MOST_GAMES_READ = 400


@dataclass(frozen=True)
class Evidence:
    """All that a verdict on the cards of a run rests on.

    Attributes:
        measure: The effect that they are judged by.
        results: A row for each seat of each game that bears on it.
        events: The cards that were dealt or, for the measure "taken", the forced choices.
        deck: A row for each card of each variant, with the columns of `deck_of` and `guards_of`.
            A card that a guard keeps from a verdict has no `peers`.
        drawn_per_step: As in `CardPlay`. It hides a part of a card's worth from the dealt effect.
    """

    measure: Measure
    results: Parts
    events: Rows
    deck: pl.DataFrame
    drawn_per_step: float = 0

    def deck_in(self, variant: str) -> pl.DataFrame:
        """Return the cards that are in `variant`."""
        return self.deck.filter(pl.col("variant") == variant, pl.col("copies") > 0)

    def of_games(self, results: pl.DataFrame) -> "Evidence":
        """Return the evidence of only those games that are among `results`."""
        return replace(
            self,
            results=Parts.of(
                self.results.whole().join(results, "game_no", "semi").sort("game_no", "seat")
            ),
        )


def evidence_of(
    run: StoredRun, measure: Measure | None = None, guards: pl.DataFrame | None = None
) -> Evidence:
    """Gather what the cards of `run` are judged by.

    Args:
        run: The run.
        measure: The effect to judge by. Left out, it is the run's own.
        guards: The `guards_of` another run of the same game. Left out, they are its own.
    """
    measure = measure or measure_of(run)
    play = card_play_of(run)
    guards = guards_of(run, measure, play, run.plan.forces_uses) if guards is None else guards
    deck = deck_of(run).join(guards, "card", "left", maintain_order="left")
    results = run.result_parts
    if play.roles_change:  # they may follow from the cards, and so must take none of their effect
        results = results.with_columns(role=pl.lit(None, pl.String))
    has_forced = any(each.measure == "taken" for each in run.plan.rounds)
    if measure == "dealt" and has_forced:
        results = results.map(partial(_without_forced, run.plan.rounds))
    if measure == "taken" and not (has_forced or run.plan.judging):
        untried = pl.lit("passed on" if play.passed_on else "not tried")
        is_few = pl.col("no_verdict").is_null().sum().over("variant", "peers") <= FEWEST_PEERS
        reason = pl.when(is_few).then(pl.lit("few peers")).otherwise(untried)
        deck = deck.with_columns(pl.col("no_verdict").fill_null(reason))
    if run.plan.is_users_game and not run.plan.card_play and run.plan.log == "games":
        deck = deck.with_columns(pl.col("no_verdict").fill_null("old run"))  # it may be a draft
    deck = deck.with_columns(peers=pl.when(pl.col("no_verdict").is_null()).then("peers"))
    if measure == "taken":
        return Evidence(measure, results, run.forced, deck)
    return Evidence(measure, results, run.dealt, deck, play.drawn_per_step)


def _without_forced(rounds: Sequence[Round], results: pl.DataFrame) -> pl.DataFrame:
    is_forced = np.array([each.measure == "taken" for each in rounds])
    places, _, try_no = locate(rounds, results["game_no"].to_numpy().astype(int) - 1)
    return results.filter(~is_forced[places] | (try_no == FREE_TRY))


def measure_of(run: StoredRun) -> Measure:
    """Return the effect that the cards of `run` are judged by: that of its game, unless told."""
    chosen = run.plan.judging.measure if run.plan.judging else None
    played = next((each.measure for each in run.plan.rounds if each.measure), None)
    return chosen or played or card_play_of(run).measure


def card_play_of(run: StoredRun) -> CardPlay:
    """Return how the cards get to the players. Up to format 4, only the log tells that."""
    if run.plan.card_play or not run.plan.is_users_game:
        return run.plan.card_play or CardPlay()
    dealt = run.dealt.tally(["card"])["card"].cast(pl.String).sort().to_list()
    is_bought = 2 * len(dealt) <= run.cards.filter(pl.col("copies") > 0)["card"].n_unique()
    return CardPlay(
        bought=is_bought,
        starting=dealt if is_bought else [],
        passed_on=not is_bought and _log_shows_passing(run),
    )


def _log_shows_passing(run: StoredRun) -> bool:
    counts = run.query(
        """WITH seen AS (FROM games WHERE game_no <= $games AND players = $players),
        uses AS (SELECT game_no, seat, card, count(DISTINCT turn) AS used
            FROM actions SEMI JOIN seen USING (game_no) GROUP BY ALL),
        hands AS (SELECT game_no, seat, card, count(*) AS dealt
            FROM card_events SEMI JOIN seen USING (game_no) WHERE event = 'dealt' GROUP BY ALL)
        SELECT game_no, coalesce(dealt, 0) AS dealt, coalesce(used, 0) AS used
        FROM (FROM seats JOIN seen USING (game_no) WHERE NOT is_automata)
        CROSS JOIN (SELECT DISTINCT card FROM cards)
        LEFT JOIN hands USING (game_no, seat, card) LEFT JOIN uses USING (game_no, seat, card)
        ORDER BY game_no, seat, card""",
        games=min(run.sampled_games, MOST_GAMES_READ),
        players=(players := max(party.players for party in run.plan.parties)),
    )
    shape = (counts["game_no"].n_unique(), players, run.cards["card"].n_unique())
    return are_passed_on(*(counts[name].to_numpy().reshape(shape) for name in ("dealt", "used")))
