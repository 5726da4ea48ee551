"""The table: where every card and stick is, how they move, and how a game is set up."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.chance import Chance
from simkit.engine.dealer import Dealer
from simkit.engine.log import DISCARDED, DRAWN, EVENTS, NOBODY, UNLOGGED, Log
from simkit.games.fungi.player import Player, new_player
from simkit.games.fungi.rules import BASKET, MOON, ON_TAKE, POISON, SEATS, Card, DeckList, Rules
from simkit.kit.effects.interpreter import Interpreter
from simkit.kit.effects.program import DONE

FUNGI_EVENTS: Final = (*EVENTS, "laid", "sold", "decayed")
LAID: Final = 7
SOLD: Final = 8
DECAYED: Final = 9

DECK_STREAM: Final = 0
NIGHT_STREAM: Final = 1


@final
@mypyc_attr(acyclic=True)
class Table:
    """All the cards and sticks of one game. `set_up` makes one that is ready to play.

    A `card` is an index into `Rules.cards`. A `copy` is a place in the shuffled `deck`, and so
    tells one physical card from the others of the same name.

    Args:
        rules: The rules of the game.
        first: The player in seat 0.
        second: The player in seat 1.
        log: Where to record what happens to cards.

    Attributes:
        deck: The card at each place of the shuffled forest deck, drawn or not.
        drawn: How many cards have been drawn from `deck`.
        night_deck: The night cards that are left, with the top one last.
        undrawn: The copies of each card that are still in either deck, by card index.
        forest: The copies in the forest, starting with the one nearest the decay pile.
        decay: The copies in the decay pile.
        discards: The discarded copies of each card, by card index.
        supply: The sticks that no player owns.
        effects: The effects that have been set off and are not over.
        discards_due: The cards that the player to act must still discard for an effect.
        has_acted: Whether that player has taken the turn's action. Only the effects of dealt cards
            come before it.
    """

    def __init__(self, rules: Rules, first: Player, second: Player, log: Log) -> None:
        self.rules: Final = rules
        self.log: Final = log
        self._first: Final = first
        self._second: Final = second
        self.deck = vec[i64]()
        self.drawn: i64 = 0
        self.night_deck = vec[i64]()
        self.undrawn = vec[i64]()
        self.forest = vec[i64]()
        self.decay = vec[i64]()
        self.discards = vec[i64]()
        self.supply = rules.sticks
        self.effects: Final = Interpreter(rules.programs)
        self.discards_due: i64 = 0
        self.has_acted = False

    def copy(self) -> "Table":
        """Return an independent copy of the table that logs nothing."""
        clone = Table(self.rules, self._first.copy(), self._second.copy(), UNLOGGED)
        clone.deck = self.deck[:]
        clone.drawn = self.drawn
        clone.night_deck = self.night_deck[:]
        clone.undrawn = self.undrawn[:]
        clone.forest = self.forest[:]
        clone.decay = self.decay[:]
        clone.discards = self.discards[:]
        clone.supply = self.supply
        clone.effects.copy_from(self.effects)
        clone.discards_due = self.discards_due
        clone.has_acted = self.has_acted
        return clone

    def player(self, seat: i64) -> Player:
        """Return the player in `seat`."""
        return self._first if seat == 0 else self._second

    def card(self, copy: i64) -> Card:
        """Return the card of `copy`, which is a place in the deck."""
        return self.rules.cards[self.deck[copy]]

    def awaits_effect_action(self) -> bool:
        """Return whether an effect needs a step or an option next, and not a discard."""
        return self.effects.place != DONE and self.discards_due == 0

    def deck_left(self) -> i64:
        """Return the number of cards that are still in the forest deck."""
        return len(self.deck) - self.drawn

    def cards_left(self) -> i64:
        """Return the number of cards in the forest and its deck. The game ends when it is 0."""
        return self.deck_left() + len(self.forest)

    def draw(self) -> i64:
        """Draw the top card of the forest deck, and return its place in the deck."""
        self.undrawn[self.deck[self.drawn]] -= 1
        self.drawn += 1
        return self.drawn - 1

    def discard(self, seat: i64, card: i64, copies: i64 = 1) -> None:
        """Add `copies` copies of `card` to the discards, and log that `seat` discarded them."""
        self.discards[card] += copies
        self.log.event(DISCARDED, seat, card, copies)

    def give_up(self, seat: i64, card: i64) -> None:
        """Have `seat` discard one copy of `card` from the hand, towards any that are due."""
        self.player(seat).remove_from_hand(card, 1)
        self.discard(seat, card)
        self.discards_due = max(self.discards_due - 1, 0)

    def give_sticks(self, seat: i64, sticks: i64) -> i64:
        """Give `seat` that many `sticks`, as far as the supply has them, and return how many."""
        given = min(sticks, self.supply)
        self.supply -= given
        self.player(seat).sticks += given
        return given

    def take_sticks(self, seat: i64, sticks: i64) -> i64:
        """Return that many `sticks` to the supply, as far as `seat` has them, and say how many."""
        taken = min(sticks, self.player(seat).sticks)
        self.supply += taken
        self.player(seat).sticks -= taken
        return taken

    def draw_unseen(self, seat: i64, is_dealt: bool) -> None:
        """Give `seat` the top card of the deck, which `is_dealt` or else drawn for an effect."""
        copy = self.draw()
        card = self.card(copy)
        # Erase the card from the deck, or the rival's bot could read it in a sample.
        self.deck[copy] = 0
        if is_dealt:
            self.log.dealt(seat, card.index)
        else:
            self.log.event(DRAWN, seat, card.index)
        if card.kind == POISON:
            self.discard(seat, card.index)
        else:
            self.gain(seat, card, card.can_be_hidden)

    def draw_night_card(self, seat: i64) -> None:
        """Put the top night card into the hand of `seat`, unseen, if any is left."""
        if len(self.night_deck) > 0:
            self.night_deck, night = pop(self.night_deck)
            self.undrawn[night] -= 1
            self.player(seat).add_to_hand(night, True)
            self.log.event(DRAWN, seat, night)

    def gain(self, seat: i64, card: Card, is_hidden: bool) -> None:
        """Give a card to a player, with the effect that its kind has.

        A basket goes to the display, a fly agaric poisons the player, and a moon is exchanged for
        the top night card. A special card goes to the display, unless it is wild. Any other card
        joins the hand. What the card does on being taken is set off.

        Args:
            seat: The seat that gains the card.
            card: The card that is gained.
            is_hidden: Whether it joins the hand unseen by the rival. A night card always does.
        """
        player = self.player(seat)
        if card.kind == BASKET:
            player.baskets += 1
            player.display[card.index] += 1
        elif card.kind == POISON:
            player.poison_turns_left = self.rules.poison_turns + 1
            player.display[card.index] += 1
        elif card.kind == MOON:
            self.discard(seat, card.index)
            self.draw_night_card(seat)
        elif card.joins_hand:
            player.add_to_hand(card.index, is_hidden)
        else:
            player.display[card.index] += 1
        if card.acts_on_take:
            self.effects.queue(seat, card.index, ON_TAKE, 1)

    def wear_off_poison(self, seat: i64) -> None:
        """Count down the poison of `seat` by one turn, and discard the agarics when it ends."""
        player = self.player(seat)
        player.poison_turns_left -= 1
        if player.poison_turns_left == 0:
            for card in self.rules.cards:
                if card.kind == POISON:
                    self.discard(seat, card.index, player.display[card.index])
                    player.display[card.index] = 0

    def decay_first_card(self) -> None:
        """Move the first forest card to the decay pile, discarding a full pile first."""
        if len(self.decay) == self.rules.decay_size:
            for copy in self.decay:
                self.discard(NOBODY, self.deck[copy])
            self.clear_decay()
        self.forest, copy = pop(self.forest, 0)
        self.decay = append(self.decay, copy)
        self.log.event(DECAYED, NOBODY, self.deck[copy])

    def clear_decay(self) -> None:
        """Empty the decay pile, once its cards have been taken or discarded."""
        self.decay = vec[i64](capacity=self.rules.decay_size)

    def refill_forest(self) -> None:
        """Draw cards into the forest until it is full or the deck runs out."""
        while len(self.forest) < self.rules.forest_size and self.deck_left() > 0:
            self.forest = append(self.forest, self.draw())


def set_up(rules: Rules, chance: Chance, log: Log, dealer: Dealer | None = None) -> Table:
    """Shuffle the decks, lay the starting pans, and deal the forest and the hands.

    Args:
        rules: The rules of the game.
        chance: The source of the shuffles.
        log: Where to record the deal and all that later happens to cards.
        dealer: Who stacks the hands, if anyone does.

    Returns:
        The table before the first turn.
    """
    table = Table(rules, new_player(rules), new_player(rules), log)
    table.deck = _shuffle_deck(rules.deck, chance.fork(DECK_STREAM))
    table.night_deck = _shuffle_deck(rules.night_deck, chance.fork(NIGHT_STREAM))
    table.undrawn = rules.counts[:]
    table.discards = vec[i64]([0] * len(rules.cards))
    for number in range(len(rules.starting_pans)):
        pan = rules.starting_pans[number]
        player = table.player(number % SEATS)
        table.undrawn[pan] -= 1
        player.display[pan] += 1
        player.empty_pans += 1
    table.refill_forest()
    for seat in range(i64(SEATS)):
        for _ in range(rules.dealt_cards):
            if dealer is not None:
                deck, top = table.deck, table.drawn
                place = top + dealer.pick([deck[each] for each in range(top, len(deck))])
                deck[top], deck[place] = deck[place], deck[top]
            table.draw_unseen(seat, True)
    return table


def count_components(table: Table) -> dict[str, int]:
    """Return the number of sticks and of each card on `table`, wherever they are."""
    counts = table.discards[:]
    for place in range(table.drawn, len(table.deck)):
        counts[table.deck[place]] += 1
    for index in table.night_deck:
        counts[index] += 1
    for copy in [*table.forest, *table.decay]:
        counts[table.deck[copy]] += 1
    sticks = table.supply
    for seat in range(SEATS):
        player = table.player(seat)
        sticks += player.sticks
        for index in range(len(counts)):
            counts[index] += player.hand[index] + player.display[index]
    components = {f"card {card.name}": int(counts[card.index]) for card in table.rules.cards}
    components["sticks"] = sticks
    return components


def _shuffle_deck(deck_list: DeckList, chance: Chance) -> vec[i64]:
    cards = chance.order(deck_list.identities)
    for place in range(len(cards)):
        cards[place] = deck_list.cards[cards[place]]
    return cards
