"""What a seat knows, and drawing anew what it does not."""

from typing import Any

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from simkit.engine.chance import Chance
from simkit.engine.log import NOBODY
from simkit.games.fungi.player import Player
from simkit.games.fungi.rules import NIGHT, SEATS, Rules
from simkit.games.fungi.table import Table


def unseen(table: Table, seat: i64, card: i64) -> i64:
    """Copies that are in a deck or secretly with the rival: a seat knows only their sum."""
    return table.undrawn[card] + table.player(1 - seat).secret[card]


def observe(table: Table, seat: i64) -> dict[str, Any]:
    return {
        "forest": [table.card(copy).name for copy in table.forest],
        "decay": [table.card(copy).name for copy in table.decay],
        "discards": _names(table.rules, table.discards),
        "deck": table.deck_left(),
        "night_deck": len(table.night_deck),
        "sticks": table.supply,
        "players": [
            _observe_player(table.player(each), seat in (each, NOBODY)) for each in range(SEATS)
        ],
    }


def _observe_player(player: Player, open_handed: bool) -> dict[str, Any]:
    rules = player.rules
    known = player.hand[:]
    hidden = [0, 0]
    if not open_handed:
        for card in rules.cards:
            known[card.index] -= player.secret[card.index]
            hidden[card.kind == NIGHT] += int(player.secret[card.index])
    return {
        "hand": _names(rules, known),
        "hidden_day_cards": hidden[0],
        "hidden_night_cards": hidden[1],
        "hand_limit": player.room() + player.held,
        "display": _names(rules, player.display),
        "empty_pans": player.empty_pans,
        "baskets": player.baskets,
        "poisoned": player.poison > 0,
        "poison_turns_left": player.poison,
        "sticks": player.sticks,
        "score": player.score,
        "mushrooms_cooked": player.cooked,
    }


def _names(rules: Rules, counts: vec[i64]) -> list[str]:
    return [card.name for card in rules.cards for _ in range(counts[card.index])]


def redeal(table: Table, seat: i64, chance: Chance) -> None:
    rival = table.player(1 - seat)
    # Gathered in the order of the card sheet, so that where they really lay leaves no trace.
    holdable = vec[i64](capacity=len(table.deck))
    never_held = vec[i64](capacity=len(table.deck))
    nights = vec[i64]()
    secret_days: i64 = 0
    secret_nights: i64 = 0
    for card in table.rules.cards:
        secret = rival.secret[card.index]
        rival.secret[card.index] = 0
        rival.release(card.index, secret)
        table.undrawn[card.index] += secret
        if card.kind == NIGHT:
            secret_nights += secret
        else:
            secret_days += secret
        for _ in range(table.undrawn[card.index]):
            if card.kind == NIGHT:
                nights = append(nights, card.index)
            elif card.joins_hand:
                holdable = append(holdable, card.index)
            else:
                never_held = append(never_held, card.index)
    deck = _deal_secrets(table, rival, holdable, secret_days, chance)
    for index in never_held:
        deck = append(deck, index)
    chance.shuffle(deck)
    for place in range(len(deck)):
        table.deck[table.drawn + place] = deck[place]
    table.night_deck = _deal_secrets(table, rival, nights, secret_nights, chance)


def _deal_secrets(
    table: Table, rival: Player, cards: vec[i64], number: i64, chance: Chance
) -> vec[i64]:
    """Shuffle some cards, deal the rival a number of them, and return the rest."""
    chance.shuffle(cards)
    for _ in range(number):
        cards, card = pop(cards)
        table.undrawn[card] -= 1
        rival.hold(card, True)
    return cards


def census(table: Table) -> dict[str, int]:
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
    found = {f"card {card.name}": int(counts[card.index]) for card in table.rules.cards}
    found["sticks"] = sticks
    return found
