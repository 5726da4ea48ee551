"""Computes the features of Fungi, by comparing the hand before and after an action."""

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.features import Appraiser, Readings
from simkit.engine.state import State
from simkit.games.fungi import features as f
from simkit.games.fungi.actions import (
    COOK,
    DISCARD,
    LAY_PAN,
    SELL,
    TAKE,
    TAKE_DECAY,
    card_of,
    copies_of,
    days_of,
    kind_of,
    mushrooms_of,
    nights_of,
    points_of,
    position_of,
)
from simkit.games.fungi.counting import Count
from simkit.games.fungi.knowledge import unseen
from simkit.games.fungi.outlook import Outlook
from simkit.games.fungi.reach import Reach
from simkit.games.fungi.rules import BASKET, MOON, NIGHT, POISON, SEATS, Card, Rules
from simkit.games.fungi.state import FungiState
from simkit.games.fungi.table import Table

# In a round without taking, one card decays on the own turn, and the rival's can use up two.
CARDS_A_ROUND: Final = 3
ENDGAME_TURNS: Final = 5
HALF_PURSE: Final = 4.0
UNKNOWN: Final = -1


@final
class FungiAppraiser(Appraiser):
    _table: Table

    def __init__(self, rules: Rules) -> None:
        self._rules: Final = rules
        self._count: Final = Count(rules)
        # One for each seat, as a hand changes little from turn to turn.
        self._outlooks: Final = vec[Outlook]([Outlook(rules) for _ in range(SEATS)])
        self._before = self._outlooks[0]
        self._after: Final = Outlook(rules)
        self._own_reach: Final = Reach(rules)
        self._rival_reach: Final = Reach(rules)
        self._top_points: Final[i64] = max([card.points for card in rules.species], default=0)
        self._seat: i64 = 0
        self._turns: i64 = 0
        self._cards_left: i64 = 0
        self._cards_to_bank: i64 = 0
        self._counting = False
        self._sliding = False
        # Worked out once for all the actions of a decision.
        self._purse_before = 0.0
        self._crowded_before = 0.0
        self._set_value_before = 0.0
        self._bankable_before: i64 = 0
        self._moons: i64 = 0

    def look(self, state: State, out: Readings) -> None:
        table = self._table = cast(FungiState, state).table
        seat = self._seat = state.seat
        player = table.player(seat)
        cards_left = self._cards_left = table.cards_left()
        turns = self._turns = (cards_left - 1) // CARDS_A_ROUND
        game_left = float(cards_left) / float(len(table.deck))
        out.count(f.DECK_LEFT, table.deck_left())
        out.put(f.GAME_LEFT, game_left)
        out.count(f.TURNS_LEFT, turns)
        out.put(f.ENDGAME, float(max(ENDGAME_TURNS - turns, 0)) / ENDGAME_TURNS)
        out.count(f.BASKETS, player.baskets)
        out.count(f.STICKS, player.sticks)
        out.count(f.ROOM, player.room())
        out.put(f.CROWDED, _crowded(player.room()))
        out.count(f.EMPTY_PANS, player.empty_pans)
        out.count(f.LEAD, player.score - table.player(1 - seat).score)

        self._sliding = out.wants_any(f.DENIES_RIVAL, f.NEXT_DECAY)
        self._counting = out.wants_any(f.COUNTED_VALUE_GAIN, f.MOON_VALUE)
        self._before = self._outlooks[seat]
        self._before.start_from(player)
        self._after.start_as(self._before)
        self._cards_to_bank = CARDS_A_ROUND * self._before.turns_to_bank()
        self._purse_before = _purse(player.sticks)
        self._crowded_before = _crowded(self._before.room())
        self._set_value_before = self._before.set_value()
        self._bankable_before = UNKNOWN
        if self._counting or self._sliding:
            self._count.take_stock(table, seat)
            self._before.count(self._count)
        if self._sliding:
            self._own_reach.survey(table, seat, True, self._count, game_left)
            self._rival_reach.survey(table, 1 - seat, False, self._count, game_left)

    def appraise(self, action: i64, out: Readings) -> None:
        after = self._after
        after.return_to(self._before)
        self._moons = 0
        points = self._imagine(action, out)
        self._compare(kind_of(action), out)
        self._look_to_the_end(action, points, out)
        if self._counting:
            self._recount(action, -1)
            after.count(self._count)
            self._compare_counted(out)
            self._recount(action, 1)
        if self._sliding:
            self._slide(action, out)

    def _imagine(self, action: i64, out: Readings) -> i64:
        """Change the imagined hand as the action would, and return the points that it scores."""
        rules = self._rules
        table = self._table
        after = self._after
        kind = kind_of(action)
        card = rules.cards[card_of(action)]
        if kind == TAKE:
            out.flag(f.TAKES)
            price = rules.price(position_of(action))
            out.count(f.STICKS_SPENT, price)
            after.sticks -= price
            out.flag(f.TAKES_POISON, self._gain(card))
        elif kind == TAKE_DECAY:
            out.flag(f.TAKES_DECAY)
            poisons = False
            for copy in table.decay:
                poisons = self._gain(table.card(copy)) or poisons
            out.flag(f.TAKES_POISON, poisons)
        elif kind == LAY_PAN:
            out.flag(f.LAYS_PAN)
            after.change(card, -1)
            after.empty_pans += 1
        elif kind == DISCARD:
            after.change(card, -1)
            out.flag(f.NIGHT_CARDS_SOLD, card.kind == NIGHT)
        elif kind in (COOK, SELL):
            after.change(card, -days_of(action))
            after.change(rules.cards[card.twin], -nights_of(action))
            out.count(f.LEAVES_BEHIND, after.mushrooms(card))
            if kind == COOK:
                return self._cook(action, out)
            sticks = min(card.sticks * mushrooms_of(action, rules), table.supply)
            after.sticks += sticks
            out.flag(f.SELLS)
            out.count(f.STICKS_GAINED, sticks)
            out.count(f.NIGHT_CARDS_SOLD, nights_of(action))
        return 0

    def _gain(self, card: Card) -> bool:
        """Imagine gaining a card, and say whether it poisons."""
        after = self._after
        if card.kind == BASKET:
            after.baskets += 1
        elif card.kind == POISON:
            after.poisoned = True
        elif card.kind != MOON:
            after.change(card, 1)
        elif self._moons < len(self._table.night_deck):
            self._moons += 1
            after.held += 1
        return card.kind == POISON

    def _cook(self, action: i64, out: Readings) -> i64:
        after = self._after
        for seasoning in self._rules.seasonings:
            after.change(seasoning, -copies_of(action, seasoning))
        if after.empty_pans > 0:
            after.empty_pans -= 1
        else:
            after.change(self._rules.cards[self._table.player(self._seat).pan_in_hand()], -1)
        points = points_of(action, self._rules)
        out.flag(f.COOKS)
        out.count(f.POINTS, points)
        return points

    def _compare(self, kind: i64, out: Readings) -> None:
        before = self._before
        after = self._after
        if after.sticks != before.sticks:
            out.put(f.PURSE_GAIN, _purse(after.sticks) - self._purse_before)
        room = after.room()
        out.count(f.CARDS_GAINED, after.held - before.held)
        out.put(f.CROWDING_GAIN, _crowded(room) - self._crowded_before)
        if kind in (TAKE, TAKE_DECAY):
            out.count(f.TAKES_BASKET, after.baskets - before.baskets)
            out.count(f.TAKES_PAN, after.pans_held - before.pans_held)
            out.count(f.TAKES_MOON, self._moons)
        out.count(f.DISCARDS_OWED, max(-room, 0))
        out.count(f.FACE_VALUE_GAIN, after.face_value - before.face_value)
        out.put(f.SET_VALUE_GAIN, after.set_value() - self._set_value_before)
        out.count(f.READY_POINTS_GAIN, after.ready_points - before.ready_points)
        out.put(f.SEASONING_GAIN, after.seasoning - before.seasoning)
        out.count(f.SPECIES_GAIN, after.species - before.species)
        out.count(f.SALE_VALUE_GAIN, after.sale_value() - before.sale_value())
        if after.pans_short() != before.pans_short():
            out.count(f.PANS_SHORT_GAIN, max(after.pans_short(), 0) - max(before.pans_short(), 0))
            out.count(f.SPARE_PANS_GAIN, _spare_pans(after) - _spare_pans(before))
        out.count(f.UNLAID_GAIN, _unlaid(after) - _unlaid(before))
        if kind != COOK and out.wants(f.TOP_SPECIES_GAIN):
            gain: i64 = 0
            for species in self._rules.species:
                if species.points == self._top_points:
                    gain += after.mushrooms(species) - before.mushrooms(species)
            out.count(f.TOP_SPECIES_GAIN, gain)

    def _look_to_the_end(self, action: i64, points: i64, out: Readings) -> None:
        used = i64(2) if kind_of(action) == TAKE else i64(1)
        left = max(self._cards_left - used, 0)
        hurried = left < self._cards_to_bank
        if out.wants(f.BANKABLE_GAIN) or (hurried and out.wants(f.POINTS_STRANDED)):
            if self._bankable_before == UNKNOWN:
                self._bankable_before = self._before.bankable(self._turns + 1)
            gain = points + self._after.bankable(left // CARDS_A_ROUND) - self._bankable_before
            out.count(f.BANKABLE_GAIN, gain)
            if hurried:
                out.count(f.POINTS_STRANDED, max(-gain, 0))
        if self._cards_left <= 2 and out.wants_any(f.ENDS_WINNING, f.ENDS_LOSING):
            self._foresee_result(action, points, left, out)

    def _foresee_result(self, action: i64, points: i64, left: i64, out: Readings) -> None:
        table = self._table
        player = table.player(self._seat)
        rival = table.player(1 - self._seat)
        lead = player.score + points - rival.score
        reply = self._best_reply() if left > 0 else 0
        if lead == 0 and reply == 0:
            cooked = mushrooms_of(action, self._rules) if kind_of(action) == COOK else 0
            lead = player.cooked + cooked - rival.cooked
        out.flag(f.ENDS_WINNING, lead > reply)
        out.flag(f.ENDS_LOSING, lead < 0)

    def _best_reply(self) -> i64:
        """The most that the rival could cook in one turn, if every hidden card were the worst."""
        rival = self._table.player(1 - self._seat)
        hidden_days: i64 = 0
        hidden_nights: i64 = 0
        for card in self._rules.cards:
            if card.kind == NIGHT:
                hidden_nights += rival.secret[card.index]
            else:
                hidden_days += rival.secret[card.index]
        feared = Outlook(self._rules)
        feared.start_from(rival)
        for card in self._rules.cards:
            hidden = hidden_nights if card.kind == NIGHT else hidden_days
            could_be = min(unseen(self._table, self._seat, card.index), hidden)
            feared.change(card, could_be - rival.secret[card.index])
        return feared.bankable(1)

    def _recount(self, action: i64, change: i64) -> None:
        """The cards that an action takes are no longer to come."""
        table = self._table
        if kind_of(action) == TAKE:
            self._count.to_come[card_of(action)] += change
        elif action == TAKE_DECAY and len(table.decay) < self._rules.decay_size:
            for copy in table.decay:
                self._count.to_come[table.deck[copy]] += change

    def _compare_counted(self, out: Readings) -> None:
        before = self._before
        after = self._after
        out.put(f.COUNTED_VALUE_GAIN, after.counted_value - before.counted_value)
        out.put(f.COUNTED_GROWTH_GAIN, after.counted_growth - before.counted_growth)
        out.put(f.COUNTED_SETS_GAIN, after.counted_sets - before.counted_sets)
        out.put(f.COUNTED_SEASONING_GAIN, after.counted_seasoning - before.counted_seasoning)
        out.put(f.COUNTED_JUNK_GAIN, after.counted_junk - before.counted_junk)
        out.put(f.COUNTED_PANS_SHORT_GAIN, after.counted_pans_short() - before.counted_pans_short())
        out.put(f.GOOD_CARDS_LOST, max(float(-after.room()) - after.counted_junk, 0.0))
        if self._moons > 0:
            count = self._count
            value = 0.0
            for species in self._rules.species:
                added = count.added(species, after.mushrooms(species), self._rules.night_mushrooms)
                value += count.next_night[species.index] * added
            out.put(f.MOON_VALUE, value * float(self._moons))

    def _slide(self, action: i64, out: Readings) -> None:
        own = self._own_reach
        theirs = self._rival_reach
        rival = self._table.player(1 - self._seat)
        taken = position_of(action) if kind_of(action) == TAKE else i64(-1)
        emptied = action == TAKE_DECAY
        if taken >= 0 or emptied:
            out.put(f.DENIES_RIVAL, theirs.decay if emptied else theirs.forest[taken])
        out.put(f.RIVAL_REACH, theirs.best_card(taken, 1, rival.sticks, rival.room()))
        out.put(f.RIVAL_DECAY, theirs.decay_pile(taken, emptied, 1, rival.room()))
        sticks = self._after.sticks
        room = max(self._after.room(), 0)
        # Two cards decay first, and as often as not the rival takes a third.
        reach = own.best_card(taken, 2, sticks, room) + own.best_card(taken, 3, sticks, room)
        out.put(f.NEXT_REACH, reach / 2.0)
        out.put(f.NEXT_DECAY, own.decay_pile(taken, emptied, 2, room))


def _crowded(room: i64) -> float:
    return 1.0 / float(max(room, 0) + 1)


def _purse(sticks: i64) -> float:
    held = float(sticks)
    return held / (held + HALF_PURSE)


def _spare_pans(outlook: Outlook) -> i64:
    return max(-outlook.pans_short() - 1, 0)


def _unlaid(outlook: Outlook) -> i64:
    return max(outlook.ready_sets - outlook.empty_pans, 0)
