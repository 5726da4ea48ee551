"""Hidden information: what a seat can see, and dealing again the cards that it cannot see."""

from typing import Any

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from simkit.engine.chance import Chance
from simkit.engine.log import NOBODY
from simkit.games.fungi.player import Player
from simkit.games.fungi.resolving import score_of
from simkit.games.fungi.rules import NIGHT, SEATS, SPECIAL, Rules
from simkit.games.fungi.table import Table
from simkit.kit.effects.program import DONE


def unseen_copies(table: Table, seat: i64, card: i64) -> i64:
    """Return how many copies of `card` on `table` are hidden from `seat`.

    They are in a deck or hidden in the rival's hand. The seat can work out their total, but not how
    they are split between the two.
    """
    return table.undrawn[card] + table.player(1 - seat).hidden[card]


def observe(table: Table, seat: i64) -> dict[str, Any]:
    """Return all that `seat` knows of `table`, as plain data. The seat `NOBODY` sees both hands."""
    seen: dict[str, Any] = {
        "forest": [table.card(copy).name for copy in table.forest],
        "decay": [table.card(copy).name for copy in table.decay],
        "discards": _card_names(table.rules, table.discards),
        "deck": table.deck_left(),
        "night_deck": len(table.night_deck),
        "sticks": table.supply,
        "players": [
            _observe_player(table.player(owner), seat in (owner, NOBODY)) for owner in range(SEATS)
        ],
    }
    if table.rules.has_effects:
        effects = table.effects
        seen["effect"] = None if effects.place == DONE else table.rules.cards[effects.card].name
        seen["discards_due"] = table.discards_due
        for owner in range(SEATS):
            seen["players"][owner].update(_observe_effects(table, owner))
    return seen


def _observe_effects(table: Table, seat: i64) -> dict[str, Any]:
    player = table.player(seat)
    cards = table.rules.cards
    laid = [card for card in cards if card.kind == SPECIAL and not card.is_wild]
    return {
        "score": score_of(table, seat),
        "special_cards": [card.name for card in laid for _ in range(player.display[card.index])],
        "effects_waiting": [
            cards[each.card].name for each in table.effects.waiting if each.seat == seat
        ],
    }


def _observe_player(player: Player, show_hidden: bool) -> dict[str, Any]:
    rules = player.rules
    known = player.hand[:]
    hidden_days: i64 = 0
    hidden_nights: i64 = 0
    if not show_hidden:
        for card in rules.cards:
            known[card.index] -= player.hidden[card.index]
            if card.kind == NIGHT:
                hidden_nights += player.hidden[card.index]
            else:
                hidden_days += player.hidden[card.index]
    return {
        "hand": _card_names(rules, known),
        "hidden_day_cards": hidden_days,
        "hidden_night_cards": hidden_nights,
        "hand_limit": player.room() + player.hand_size,
        "display": _card_names(rules, player.display),
        "empty_pans": player.empty_pans,
        "baskets": player.baskets,
        "poisoned": player.poison_turns_left > 0,
        "poison_turns_left": player.poison_turns_left,
        "sticks": player.sticks,
        "score": player.score,
        "mushrooms_cooked": player.mushrooms_cooked,
    }


def _card_names(rules: Rules, counts: vec[i64]) -> list[str]:
    """Return a name for each copy, given the `counts` of copies by card index."""
    return [card.name for card in rules.cards for _ in range(counts[card.index])]


def redeal(table: Table, seat: i64, chance: Chance) -> None:
    """Deal again, at random, all the cards that a seat has not seen.

    These are both decks and the hidden cards in the rival's hand. The rival keeps the same number
    of hidden day cards and of hidden night cards.

    Args:
        table: The table, which is changed in place.
        seat: The seat whose knowledge must stay true.
        chance: The source of the shuffles.
    """
    rival = table.player(1 - seat)
    # The unseen cards are gathered in the order of the card sheet, so that the result does not
    # depend on where they really were. A card that is shown on being gained is hidden in no hand.
    holdable = vec[i64](capacity=len(table.deck))
    never_held = vec[i64](capacity=len(table.deck))
    night_cards = vec[i64]()
    hidden_days: i64 = 0
    hidden_nights: i64 = 0
    for card in table.rules.cards:
        hidden = rival.hidden[card.index]
        rival.hidden[card.index] = 0
        rival.remove_from_hand(card.index, hidden)
        table.undrawn[card.index] += hidden
        if card.kind == NIGHT:
            hidden_nights += hidden
        else:
            hidden_days += hidden
        for _ in range(table.undrawn[card.index]):
            if card.kind == NIGHT:
                night_cards = append(night_cards, card.index)
            elif card.can_be_hidden:
                holdable = append(holdable, card.index)
            else:
                never_held = append(never_held, card.index)
    deck = _deal_hidden_cards(table, rival, holdable, hidden_days, chance)
    for index in never_held:
        deck = append(deck, index)
    chance.shuffle(deck)
    for place in range(len(deck)):
        table.deck[table.drawn + place] = deck[place]
    table.night_deck = _deal_hidden_cards(table, rival, night_cards, hidden_nights, chance)


def _deal_hidden_cards(
    table: Table, rival: Player, cards: vec[i64], number: i64, chance: Chance
) -> vec[i64]:
    """Shuffle `cards`, deal `number` of them face down to `rival`, and return the rest."""
    chance.shuffle(cards)
    for _ in range(number):
        cards, card = pop(cards)
        table.undrawn[card] -= 1
        rival.add_to_hand(card, True)
    return cards
