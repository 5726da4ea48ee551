"""Aiming a round of games at the cards that are in doubt."""

from collections.abc import Collection, Mapping
from functools import cache, partial
from math import ceil, sqrt

import polars as pl

from simkit.cards.measures.effects import FEWEST_DEALS
from simkit.cards.measures.evidence import Evidence, card_play_of, evidence_of
from simkit.cards.measures.guards import guards_of
from simkit.engine.chance import bot_chance, judging_chance
from simkit.engine.dealer import Dealer
from simkit.engine.log import UNLOGGED
from simkit.engine.match import Match
from simkit.engine.state import defines
from simkit.engine.view import View
from simkit.errors import BadInput
from simkit.plan.model import Plan
from simkit.plan.rounds import TRIES, Measure, Round, other_measure
from simkit.runner.local_workers import call_with_worker
from simkit.runner.schedule import Schedule
from simkit.runner.worker import Worker
from simkit.store.reader import StoredRun

TOTAL_WEIGHT = 100_000
MOST_FAVOURED_SHARE = 0.9
CARDS_FOR_A_CURVE = 12  # so many favoured cards set the price curve by themselves
CURVE_TERMS = 3
FEW_CARDS, MOST_AT_ONCE, MOST_EDITED_SHARE = 3, 6, 0.7
SPARE = 1.3  # cards do not come up quite evenly
PROBE_GAMES, PROBE_STEPS = 5, 300
TAKEN_PER_GAME = 0.6  # not every try has one forced choice, and not every card comes up


class Targeting:
    """What the first games of a run show about how its cards can be measured.

    Args:
        run: A run that begins with ordinary games, whose actions are stored.
        plan: Its plan as it was made, and not as it was read from the database.

    Attributes:
        dealt_per_game: The copies that are dealt in a game.
    """

    def __init__(self, run: StoredRun, plan: Plan) -> None:
        self._can_use, self._can_take = call_with_worker(plan, _probe)
        self._can_stack = call_with_worker(plan, _can_stack)
        self._title, run = plan.declared.title, run.ordinary
        self._deck = _with_most_shares(run)
        self._play = card_play_of(run)
        self._guards = cache(partial(guards_of, run, play=self._play))
        self.dealt_per_game = len(run.dealt.whole()) / run.games_done
        self._latest_step = max(int(run.results["decisions"].to_numpy().mean()) // 2, 1)

    def choose_measure(self, wanted: Measure | None) -> Measure:
        """Return the measure that is `wanted`, or else the one that fits the game.

        Raises:
            BadInput: The game does not say enough for that measure, or for either.
        """
        needs = {
            "dealt": "deals no cards, or does not record them with `log.dealt`",
            "taken": "does not say which actions use a card, with the method `uses` of its state",
        }
        possible = {"dealt": self.dealt_per_game > 0, "taken": self._can_use}
        lacking = [
            needs[measure] for measure in ([wanted] if wanted else needs) if not possible[measure]
        ]
        if len(lacking) == (1 if wanted else 2):
            raise BadInput(f"the cards cannot be measured: {self._title} {', and '.join(lacking)}.")
        if wanted:
            return wanted
        usual = self._play.measure
        return usual if possible[usual] else other_measure(usual)

    def evidence(self, run: StoredRun, measure: Measure) -> Evidence:
        """Return what `run` says of the cards by `measure`, with the guards of the first games."""
        return evidence_of(run, measure, self._guards(measure, by_use=run.plan.forces_uses))

    def cards_at_once(self, measure: Measure) -> int:
        """Return how many cards one round for `measure` can favour, each nearly as if alone."""
        if measure == "taken":
            return FEW_CARDS
        if not self._can_stack:
            return len(self._deck)
        return min(max(round(MOST_EDITED_SHARE * self.dealt_per_game), FEW_CARDS), MOST_AT_ONCE)

    def games_for_one(self, measure: Measure, cards: int) -> float:
        """Return the games in which each of so many favoured `cards` comes up once."""
        return self._games_for_share(measure, _share_for(cards) / cards)

    def games_for_curve(self, measure: Measure, cards: int) -> int:
        """Return the fewest games that measure the other cards, if so many `cards` are favoured."""
        if measure == "taken":
            return ceil(
                SPARE
                * FEWEST_DEALS
                * max(TRIES, len(self._deck) / TAKEN_PER_GAME / (1 - _share_for(cards)))
            )
        favoured = min(_share_for(cards), cards / self.dealt_per_game) if self._can_stack else 0
        usual_copies = self._deck.select(pl.median("copies") / pl.sum("copies")).item()
        deals = FEWEST_DEALS / min(self.dealt_per_game * (1 - favoured) * usual_copies, 1)
        return ceil(SPARE * max(deals, 2 * len(self._deck)) * (2 if self._can_stack else 1))

    def games_for(self, measure: Measure, cards: Collection[str], times: int) -> int:
        """Return about how many games for `measure` show each of `cards` so many `times`."""
        share = self._favoured_share(cards) / len(cards)
        return ceil(times * self._games_for_share(measure, share))

    def _games_for_share(self, measure: Measure, share: float) -> float:
        if measure == "taken":
            return 1 / TAKEN_PER_GAME / share
        if not self._can_stack:
            share = 1 / len(self._deck)
        return 1 / min(self.dealt_per_game * share, 1)

    def round(self, plan: Plan, measure: Measure, needs: Mapping[str, float], games: int) -> Round:
        """Return a round of `plan` for `measure`, of about so many `games`.

        It favours the cards in `needs`, each in proportion to its number there.
        """
        favoured = self._favoured_share(needs) / sum(needs.values())
        share = (
            pl.col("card").replace_strict(needs, default=0.0, return_dtype=pl.Float64) * favoured
        )
        copies, is_other = pl.col("copies"), pl.lit(True)
        if measure == "dealt":
            share = share.clip(0, pl.col("most_share"))
        else:
            unjudged = (
                self._guards(measure, by_use=False).drop_nulls("no_verdict")["card"].to_list()
            )
            copies = pl.lit(1)
            is_other = pl.col("peers").is_not_null() & ~pl.col("card").is_in(unjudged)
        chance = share / copies + (1 - share.sum()) * is_other / (is_other * copies).sum().clip(1)
        weights = self._deck.select(
            "card", weight=(TOTAL_WEIGHT * chance).round().clip(1).cast(int)
        )
        aimed = Round(games=0, measure=measure, weights=dict(weights.rows()))
        if measure == "dealt":
            aimed = aimed.but(swaps_hands=self._can_stack)
        else:
            aimed = aimed.but(
                tries_pairs=False, latest_step=self._latest_step, by_use=not self._can_take
            )
        return aimed.but(games=aimed.tries * whole_deals(plan, games // aimed.tries))

    def _favoured_share(self, cards: Collection[str]) -> float:
        """Return the share of the copies dealt, or of the choices forced, that goes to `cards`.

        The rest goes to all the cards alike, for the price curve.
        """
        on_curve = self._deck.filter(pl.col("card").is_in(list(cards)), ~pl.col("expansion"))
        if len(on_curve) >= CARDS_FOR_A_CURVE:
            return MOST_FAVOURED_SHARE
        return _share_for(len(cards))


def _with_most_shares(run: StoredRun) -> pl.DataFrame:
    """Return the deck of `run`, with the most that may be added to each card's share of the deal.

    A card that is dealt more than once a game fills hands that chance would not deal, and does
    something else in them. A side's own card may be that common without any stacking.
    """
    side = ["players", "seat", "role"]
    dealt = run.dealt.whole()
    seats = run.results.with_columns(hands=pl.len().over(side))
    per_game = (
        dealt.cast({"card": pl.String, "seat": seats["seat"].dtype})
        .join(seats, ["game_no", "seat"])
        .group_by("card", "players", "role")
        .agg(per_game=(pl.col("players") / pl.col("hands")).sum() / pl.n_unique("seat"))
        .group_by("card")
        .agg(pl.max("per_game").round(6))
    )
    deck = run.cards.filter(pl.col("copies") > 0).join(
        per_game, "card", "left", maintain_order="left"
    )
    usual_share = pl.col("copies") / pl.sum("copies")
    if_one_deck = usual_share * len(dealt) / run.games_done
    per_game_now = pl.max_horizontal("per_game", if_one_deck)
    return deck.with_columns(most_share=(usual_share * (1 / per_game_now - 1)).clip(0))


def _share_for(cards: int) -> float:
    """Return the share for so many favoured `cards` that measures them best against a curve."""
    return min(sqrt(cards) / (sqrt(CURVE_TERMS) + sqrt(cards)), MOST_FAVOURED_SHARE)


def whole_deals(plan: Plan, games: int) -> int:
    """Round `games` down so that each line-up of `plan` plays whole deals, but at least one."""
    return Schedule(plan.but(rounds=[], games=1)).round_down(games)


def _can_stack(worker: Worker) -> bool:
    game = worker.game(0, worker.plan.parties[0])
    dealer = Dealer([1] * len(game.cards()), judging_chance(0, 0))
    game.numbered_deal(0, 0, UNLOGGED, dealer)
    return bool(dealer.picked)


def _probe(worker: Worker) -> tuple[bool, bool]:
    """Return whether the game says which actions use a card, and whether any of those takes one."""
    game = worker.game(0, worker.plan.parties[0])
    cards = range(len(game.cards()))
    can_use = False
    for deal in range(PROBE_GAMES):
        state = game.numbered_deal(0, deal, UNLOGGED)
        if not defines(state, "uses"):
            break
        view = View(game, game.appraiser(), state, bot_chance(0, deal, 0))
        match = Match(view, UNLOGGED, PROBE_STEPS)
        while match.next_step():
            for action in view.actions:
                used = [card for card in cards if state.uses(action, card)]
                can_use = can_use or bool(used)
                if any(state.takes_card(action, card) for card in used):
                    return True, True
            match.apply(view.legal.at(view.chance.below(view.legal.size)))
    return can_use, False
