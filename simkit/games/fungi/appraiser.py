"""Computing the features of Fungi, by comparing the hand before and after an action."""

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.features import Appraiser, Readings
from simkit.engine.sample import Sample
from simkit.engine.state import State
from simkit.games.fungi import features
from simkit.games.fungi.actions import (
    COOK,
    DISCARD,
    EFFECT,
    LAY_PAN,
    SELL,
    TAKE,
    TAKE_DECAY,
    card_of,
    day_cards_of,
    kind_of,
    mushrooms_of,
    night_cards_of,
    points_of,
    position_of,
    seasoning_copies_of,
)
from simkit.games.fungi.card_counting import CardCounter
from simkit.games.fungi.face_up_values import FaceUpValues
from simkit.games.fungi.hand_measures import HandMeasures
from simkit.games.fungi.observation import unseen_copies
from simkit.games.fungi.resolving import score_of
from simkit.games.fungi.rules import BASKET, MOON, MUSHROOM, NIGHT, POISON, SEATS, Card, Rules
from simkit.games.fungi.state import FungiState
from simkit.games.fungi.table import Table
from simkit.games.fungi.trials import FungiTrials

# The most cards that leave the forest in a round in which the player takes none: one decays after
# the player's turn, and the rival takes one before another decays.
CARDS_PER_ROUND: Final = 3
ENDGAME_TURNS: Final = 5
STICKS_FOR_HALF_VALUE: Final = 4.0
UNKNOWN: Final = -1


@final
class FungiAppraiser(Appraiser):
    """Computes the features in features.py, using only what the seat to act knows.

    Args:
        rules: The rules of the game.
    """

    _table: Table

    def __init__(self, rules: Rules) -> None:
        self._rules: Final = rules
        self._counter: Final = CardCounter(rules)
        # Each seat keeps its own measures, as a hand changes little from turn to turn.
        self._measures_by_seat: Final = vec[HandMeasures](
            [HandMeasures(rules) for _ in range(SEATS)]
        )
        self._before = self._measures_by_seat[0]
        self._after: Final = HandMeasures(rules)  # the hand as the appraised action would leave it
        self._own_values: Final = FaceUpValues(rules)
        self._rival_values: Final = FaceUpValues(rules)
        self._trials: Final = FungiTrials(rules)
        self._top_points: Final[i64] = max([card.points for card in rules.species], default=0)
        self._seat: i64 = 0
        self._turns_left: i64 = 0
        self._cards_left: i64 = 0
        self._cards_to_cook_all: i64 = 0
        self._wants_counted = False
        self._wants_face_up = False
        # These are worked out once for all the actions of a decision.
        self._stick_value_before = 0.0
        self._crowded_before = 0.0
        self._set_value_before = 0.0
        self._cookable_before: i64 = 0
        self._moons_gained: i64 = 0

    def look(self, state: State, out: Readings) -> None:
        """Prepare for the decision in `state`, and write its situation's features to `out`."""
        if not isinstance(state, FungiState):
            state = cast(Sample, state).unchecked
        table = self._table = cast(FungiState, state).table
        seat = self._seat = state.seat
        player = table.player(seat)
        cards_left = self._cards_left = table.cards_left()
        turns = self._turns_left = max(cards_left - 1, 0) // CARDS_PER_ROUND
        game_left = float(cards_left) / float(len(table.deck))
        out.count(features.DECK_LEFT, table.deck_left())
        out.put(features.GAME_LEFT, game_left)
        out.count(features.TURNS_LEFT, turns)
        out.put(features.ENDGAME, float(max(ENDGAME_TURNS - turns, 0)) / ENDGAME_TURNS)
        out.count(features.BASKETS, player.baskets)
        out.count(features.STICKS, player.sticks)
        out.count(features.ROOM, player.room())
        out.put(features.CROWDED, _crowded(player.room()))
        out.count(features.EMPTY_PANS, player.empty_pans)
        out.count(features.LEAD, score_of(table, seat) - score_of(table, 1 - seat))
        if out.wants(features.TOP_SPECIES_FACE_UP):
            face_up = self._top_species_in(table.forest) + self._top_species_in(table.decay)
            out.count(features.TOP_SPECIES_FACE_UP, face_up)

        self._wants_face_up = out.wants_any(features.DENIES_RIVAL, features.NEXT_DECAY)
        self._wants_counted = out.wants_any(features.COUNTED_VALUE_GAIN, features.MOON_VALUE)
        self._before = self._measures_by_seat[seat]
        if self._rules.has_effects:
            self._trials.look(cast(FungiState, state), game_left, turns)
            self._before.take_back_wilds(self._before)
            self._before.load_player(player)
            self._before.lend_wilds()
        else:
            self._before.load_player(player)
        self._after.copy_from(self._before)
        self._cards_to_cook_all = CARDS_PER_ROUND * self._before.turns_to_cook_all()
        self._stick_value_before = _stick_value(player.sticks)
        self._crowded_before = _crowded(self._before.room())
        self._set_value_before = self._before.set_value()
        self._cookable_before = UNKNOWN
        if self._wants_counted or self._wants_face_up:
            self._counter.count_cards(table, seat)
            self._before.update_counted(self._counter)
        if self._wants_face_up:
            self._own_values.evaluate(table, seat, True, self._counter, game_left)
            self._rival_values.evaluate(table, 1 - seat, False, self._counter, game_left)

    def _top_species_in(self, copies: vec[i64]) -> i64:
        """Return how many of `copies` are mushrooms of the species with most points."""
        count: i64 = 0
        for copy in copies:
            card = self._table.card(copy)
            if card.kind == MUSHROOM and card.points == self._top_points:
                count += 1
        return count

    def appraise(self, action: i64, out: Readings) -> None:
        """Write to `out` the features of `action`, a legal action of the last `look`."""
        after = self._after
        after.reset_to(self._before)
        self._moons_gained = 0
        if self._rules.has_effects:
            if out.wants(features.EFFECT_GAIN):
                out.put(features.EFFECT_GAIN, self._trials.gain(action))
            if kind_of(action) == EFFECT:
                return
            after.take_back_wilds(self._before)
        points = self._simulate(action, out)
        if self._rules.has_effects:
            after.lend_wilds()
        self._compare_hands(kind_of(action), out)
        self._appraise_endgame(action, points, out)
        if self._wants_counted:
            self._adjust_copies_to_come(action, -1)
            after.update_counted(self._counter)
            self._compare_counted(out)
            self._adjust_copies_to_come(action, 1)
        if self._wants_face_up:
            self._appraise_face_up_cards(action, out)

    def _simulate(self, action: i64, out: Readings) -> i64:
        """Change `_after` as `action` would change the hand, and return the points scored."""
        rules = self._rules
        table = self._table
        after = self._after
        kind = kind_of(action)
        card = rules.cards[card_of(action)]
        if kind == TAKE:
            out.flag(features.TAKES)
            price = rules.price(position_of(action))
            out.count(features.STICKS_SPENT, price)
            after.sticks -= price
            out.flag(features.TAKES_POISON, self._simulate_gain(card))
        elif kind == TAKE_DECAY:
            out.flag(features.TAKES_DECAY)
            poisons = False
            for copy in table.decay:
                if self._simulate_gain(table.card(copy)):
                    poisons = True
            out.flag(features.TAKES_POISON, poisons)
        elif kind == LAY_PAN:
            out.flag(features.LAYS_PAN)
            after.change(card, -1)
            after.empty_pans += 1
        elif kind == DISCARD:
            after.change(card, -1)
            out.flag(features.NIGHT_CARDS_SOLD, card.kind == NIGHT)
        elif kind in (COOK, SELL):
            after.change(card, -day_cards_of(action))
            after.change(rules.cards[card.counterpart], -night_cards_of(action))
            for wild in rules.wilds:
                after.change(wild, -seasoning_copies_of(action, wild))
            out.count(features.LEAVES_BEHIND, after.mushrooms(card))
            if kind == COOK:
                return self._simulate_cook(action, out)
            sticks = min(card.sticks * mushrooms_of(action, rules), table.supply)
            after.sticks += sticks
            out.flag(features.SELLS)
            out.count(features.STICKS_GAINED, sticks)
            out.count(features.NIGHT_CARDS_SOLD, night_cards_of(action))
        return 0

    def _simulate_gain(self, card: Card) -> bool:
        """Change `_after` as gaining `card` would, and return whether the card poisons."""
        after = self._after
        if card.kind == BASKET:
            after.baskets += 1
        elif card.kind == POISON:
            after.poisoned = True
        elif card.joins_hand:
            after.change(card, 1)
        elif card.kind == MOON and self._moons_gained < len(self._table.night_deck):
            self._moons_gained += 1
            after.hand_size += 1
        return card.kind == POISON

    def _simulate_cook(self, action: i64, out: Readings) -> i64:
        """Use up the seasonings and the pan of a `cook` in `_after`, and return its points."""
        after = self._after
        for seasoning in self._rules.seasonings:
            after.change(seasoning, -seasoning_copies_of(action, seasoning))
        if after.empty_pans > 0:
            after.empty_pans -= 1
        else:
            pan = self._table.player(self._seat).pan_in_hand()
            after.change(self._rules.cards[pan], -1)
        points = points_of(action, self._rules)
        out.flag(features.COOKS)
        out.count(features.POINTS, points)
        return points

    def _compare_hands(self, kind: i64, out: Readings) -> None:
        """Write the features that compare the hands and need no card counting."""
        before = self._before
        after = self._after
        if after.sticks != before.sticks:
            out.put(features.PURSE_GAIN, _stick_value(after.sticks) - self._stick_value_before)
        room = after.room()
        out.count(features.CARDS_GAINED, after.hand_size - before.hand_size)
        out.put(features.CROWDING_GAIN, _crowded(room) - self._crowded_before)
        if kind in (TAKE, TAKE_DECAY):
            out.count(features.TAKES_BASKET, after.baskets - before.baskets)
            out.count(features.TAKES_PAN, after.pans_held - before.pans_held)
            out.count(features.TAKES_MOON, self._moons_gained)
        out.count(features.DISCARDS_OWED, max(-room, 0))
        out.count(features.FACE_VALUE_GAIN, after.face_value - before.face_value)
        out.put(features.SET_VALUE_GAIN, after.set_value() - self._set_value_before)
        out.count(features.READY_POINTS_GAIN, after.ready_points - before.ready_points)
        out.put(features.SEASONING_GAIN, after.seasoning_value - before.seasoning_value)
        out.count(features.SPECIES_GAIN, after.species_held - before.species_held)
        out.count(features.SALE_VALUE_GAIN, after.sale_value() - before.sale_value())
        if after.pans_short() != before.pans_short():
            pans_short_gain = max(after.pans_short(), 0) - max(before.pans_short(), 0)
            out.count(features.PANS_SHORT_GAIN, pans_short_gain)
            out.count(features.SPARE_PANS_GAIN, _spare_pans(after) - _spare_pans(before))
        unlaid_gain = _sets_without_laid_pan(after) - _sets_without_laid_pan(before)
        out.count(features.UNLAID_GAIN, unlaid_gain)
        if kind != COOK and out.wants(features.TOP_SPECIES_GAIN):
            gain: i64 = 0
            for species in self._rules.species:
                if species.points == self._top_points:
                    gain += after.mushrooms(species) - before.mushrooms(species)
            out.count(features.TOP_SPECIES_GAIN, gain)

    def _appraise_endgame(self, action: i64, points: i64, out: Readings) -> None:
        """Write the features that depend on how many turns are left for cooking."""
        # One card decays after every turn, and a `take` removes another.
        cards_used = i64(2) if kind_of(action) == TAKE else i64(1)
        cards_after = max(self._cards_left - cards_used, 0)
        short_of_time = cards_after < self._cards_to_cook_all
        if out.wants(features.BANKABLE_GAIN) or (
            short_of_time and out.wants(features.POINTS_STRANDED)
        ):
            if self._cookable_before == UNKNOWN:
                self._cookable_before = self._before.cookable_points(self._turns_left + 1)
            cookable_after = self._after.cookable_points(cards_after // CARDS_PER_ROUND)
            gain = points + cookable_after - self._cookable_before
            out.count(features.BANKABLE_GAIN, gain)
            if short_of_time:
                out.count(features.POINTS_STRANDED, max(-gain, 0))
        if self._cards_left <= 2 and out.wants_any(features.ENDS_WINNING, features.ENDS_LOSING):
            self._appraise_last_turn(action, points, cards_after, out)

    def _appraise_last_turn(
        self, action: i64, points: i64, cards_after: i64, out: Readings
    ) -> None:
        """Write whether `action`, on the player's last turn, surely wins or surely loses."""
        if self._rules.has_effects:  # they set no bound on what the rival's last turn can score
            after = self._trials.played_out(action)
            out.flag(features.ENDS_WINNING, cards_after == 0 and after.win_share(self._seat) == 1.0)
            out.flag(features.ENDS_LOSING, after.lead(self._seat) < 0)
            return
        table = self._table
        player = table.player(self._seat)
        rival = table.player(1 - self._seat)
        lead = player.score + points - rival.score
        rival_points = self._most_rival_points() if cards_after > 0 else 0
        if lead == 0 and rival_points == 0:
            cooked = mushrooms_of(action, self._rules) if kind_of(action) == COOK else 0
            lead = player.mushrooms_cooked + cooked - rival.mushrooms_cooked
        out.flag(features.ENDS_WINNING, lead > rival_points)
        out.flag(features.ENDS_LOSING, lead < 0)

    def _most_rival_points(self) -> i64:
        """Return the most that the rival could cook in one turn, whatever their hidden cards."""
        rival = self._table.player(1 - self._seat)
        hidden_days: i64 = 0
        hidden_nights: i64 = 0
        for card in self._rules.cards:
            if card.kind == NIGHT:
                hidden_nights += rival.hidden[card.index]
            else:
                hidden_days += rival.hidden[card.index]
        worst_case = HandMeasures(self._rules)
        worst_case.load_player(rival)
        for card in self._rules.cards:
            hidden_cards = hidden_nights if card.kind == NIGHT else hidden_days
            possible_copies = min(unseen_copies(self._table, self._seat, card.index), hidden_cards)
            worst_case.change(card, possible_copies - rival.hidden[card.index])
        return worst_case.cookable_points(1)

    def _adjust_copies_to_come(self, action: i64, change: i64) -> None:
        """Add `change` to the copies to come of each card that `action` takes.

        Cards that are taken are no longer to come, so -1 removes them and 1 puts them back.
        """
        table = self._table
        if kind_of(action) == TAKE:
            self._counter.copies_to_come[card_of(action)] += change
        elif action == TAKE_DECAY and len(table.decay) < self._rules.decay_size:
            for copy in table.decay:
                self._counter.copies_to_come[table.deck[copy]] += change

    def _compare_counted(self, out: Readings) -> None:
        """Write the features that compare the hands by counting cards."""
        before = self._before
        after = self._after
        out.put(features.COUNTED_VALUE_GAIN, after.counted_value - before.counted_value)
        out.put(features.COUNTED_GROWTH_GAIN, after.counted_growth - before.counted_growth)
        out.put(features.COUNTED_SETS_GAIN, after.counted_sets - before.counted_sets)
        out.put(features.COUNTED_SEASONING_GAIN, after.counted_seasoning - before.counted_seasoning)
        out.put(features.COUNTED_JUNK_GAIN, after.counted_junk - before.counted_junk)
        pans_short_gain = after.counted_pans_short() - before.counted_pans_short()
        out.put(features.COUNTED_PANS_SHORT_GAIN, pans_short_gain)
        out.put(features.GOOD_CARDS_LOST, max(float(-after.room()) - after.counted_junk, 0.0))
        if self._moons_gained > 0:
            counter = self._counter
            value = 0.0
            for species in self._rules.species:
                held = after.mushrooms(species)
                added = counter.added_points(species, held, self._rules.night_mushrooms)
                value += counter.next_night_chance[species.index] * added
            out.put(features.MOON_VALUE, value * float(self._moons_gained))

    def _appraise_face_up_cards(self, action: i64, out: Readings) -> None:
        """Write the features of the face-up cards that `action` takes or leaves to each player."""
        own_values = self._own_values
        rival_values = self._rival_values
        rival = self._table.player(1 - self._seat)
        taken = position_of(action) if kind_of(action) == TAKE else i64(-1)
        decay_taken = action == TAKE_DECAY
        if decay_taken:
            out.put(features.DENIES_RIVAL, rival_values.decay)
        elif taken >= 0:
            out.put(features.DENIES_RIVAL, rival_values.forest[taken])
        rival_card = rival_values.best_card_value(taken, 1, rival.sticks, rival.room())
        out.put(features.RIVAL_REACH, rival_card)
        rival_decay = rival_values.decay_pile_value(taken, decay_taken, 1, rival.room())
        out.put(features.RIVAL_DECAY, rival_decay)
        sticks = self._after.sticks
        room = max(self._after.room(), 0)
        # Two cards decay before the next turn, and about half the time the rival takes a third.
        two_gone = own_values.best_card_value(taken, 2, sticks, room)
        three_gone = own_values.best_card_value(taken, 3, sticks, room)
        out.put(features.NEXT_REACH, (two_gone + three_gone) / 2.0)
        out.put(features.NEXT_DECAY, own_values.decay_pile_value(taken, decay_taken, 2, room))


def _crowded(room: i64) -> float:
    """Return 1 for a hand with no `room`, 1/2 for one free place, 1/3 for two, and so on."""
    return 1.0 / float(max(room, 0) + 1)


def _stick_value(sticks: i64) -> float:
    """Return the value of owning `sticks` sticks, from 0 towards 1. The first count most."""
    amount = float(sticks)
    return amount / (amount + STICKS_FOR_HALF_VALUE)


def _spare_pans(measures: HandMeasures) -> i64:
    """Return the pans beyond one for each nearly ready set and one in reserve."""
    return max(-measures.pans_short() - 1, 0)


def _sets_without_laid_pan(measures: HandMeasures) -> i64:
    return max(measures.ready_sets - measures.empty_pans, 0)
