"""What a seat can see, dealing anew what it cannot, and a count of all components."""

from collections import Counter
from typing import Any

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from simkit.engine.chance import Chance, sort
from simkit.engine.log import NOBODY
from simkit.games.pilzfest.actions import DISCOVER, NAMES
from simkit.games.pilzfest.cards import SEEN
from simkit.games.pilzfest.cost import COLOURS
from simkit.games.pilzfest.field import board_of, owner_of
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.places import EDGES, column, points_up, row
from simkit.games.pilzfest.rules import ON_DECOMPOSE
from simkit.games.pilzfest.scoring import score
from simkit.games.pilzfest.spore_counts import sum_counts
from simkit.games.pilzfest.table import CARD_STREAM, Table, fork_streams


def observe(table: Table, seat: i64) -> dict[str, Any]:
    """Return all that `seat` knows of `table`, as plain data. NOBODY sees every hand."""
    rules = table.rules
    automata_cards = range(len(rules.automata_cards))
    return {
        "tiles": [_observe_tile(table, tile) for tile in range(table.field.size())],
        "tiles_left": len(table.tiles),
        "market": _card_names(table, table.cards.market),
        "discards": _card_names(table, table.cards.discards),
        "deck": len(table.cards.deck),
        "insects": table.insects,
        "finisher": _or_none(table.finisher),
        "automata_cards_left": [card + 1 for card in automata_cards if card in table.automata_deck],
        "automata_blocked_turns": table.automata_blocked_turns,
        "players": [
            _observe_player(table, other, seat in (other, NOBODY)) for other in range(rules.seats)
        ],
        **_observe_turn(table),
    }


def _observe_turn(table: Table) -> dict[str, Any]:
    turn = table.turn
    field = table.field
    observation: dict[str, Any] = {
        "actions_left": turn.actions_left,
        "actions_taken": [NAMES[kind] for kind in range(DISCOVER + 1) if turn.has_taken(kind)],
        "cards_to_give_up": turn.cards_to_give_up,
        "lifted_mother": _or_none(field.lifted_mother),
        "lifted_mushroom": _observe_piece(field.lifted_mushroom),
        "tile_turned_up": None,
        "fruiting": None,
        "decomposing": None,
    }
    if turn.tile_turned_up != NONE:
        observation["tile_turned_up"] = _observe_turned_up_tile(table, turn.tile_turned_up)
    if turn.fruiting != NONE:
        observation["fruiting"] = {
            "card": table.rules.copies[turn.fruiting].name,
            "board": _or_none(turn.board),
            "tile": _or_none(turn.fruit_tile),
            "spores_owed": turn.spores_owed - sum_counts(turn.paid),
        }
    if turn.effect_copy != NONE and turn.trigger == ON_DECOMPOSE:
        observation["decomposing"] = table.effect_card().name
    if not table.rules.is_plain:
        observation["effect"] = None if turn.effect_copy == NONE else _observe_effect(table)
        observation["extra_actions"] = turn.extra_actions
    return observation


def _observe_effect(table: Table) -> dict[str, Any]:
    turn = table.turn
    effects = table.effects
    is_step = effects.is_at_step()
    return {
        "card": table.effect_card().name,
        "copies": table.rules.cards[effects.card].name if effects.is_interrupted() else None,
        "place": effects.place,
        "step": table.rules.wording.step_names[effects.step()] if is_step else None,
        "amount": turn.amount if is_step else None,
        "uses": len(turn.used_on),
    }


def _observe_piece(piece: i64) -> dict[str, int] | None:
    return None if piece == NONE else {"seat": owner_of(piece), "board": board_of(piece)}


def _observe_tile(table: Table, tile: i64) -> dict[str, Any]:
    field = table.field
    place = field.layout.places[tile]
    return {
        "row": row(place),
        "column": column(place),
        "points_up": points_up(place),
        "neighbours": [_or_none(field.layout.neighbour(tile, edge)) for edge in range(EDGES)],
        "colour": COLOURS[field.layout.colours[tile]],
        "insect": field.insect[tile],
        "spores": [field.spores(tile, owner) for owner in range(table.rules.seats)],
        "mother": _or_none(field.mother[tile]),
        "mushroom": _observe_piece(field.mushroom[tile]),
    }


def _observe_player(table: Table, seat: i64, open_handed: bool) -> dict[str, Any]:
    player = table.players[seat]
    known = vec[i64](
        [copy for copy in player.hand if open_handed or table.cards.unseen_since[copy] == SEEN]
    )
    return {
        "is_automata": seat == table.rules.automata,
        "hand": _card_names(table, known),
        "hidden_cards": len(player.hand) - len(known),
        "boards": [
            {
                "standing": None if copy == NONE else table.rules.copies[copy].name,
                "counter": player.counter[board],
                "cards_under": player.cards_under[board],
                "extra_spores": player.extra_spores[board],
            }
            for board, copy in enumerate(list(player.standing))
        ],
        "decomposed": _card_names(table, player.decomposed),
        "spores": table.field.supply[seat],
        "insects": player.insects,
        "mother_moves": player.mother_moves,
        "mother_spreads": player.mother_spreads,
        "repeats_actions": player.repeats_actions,
        **({} if table.rules.is_plain else {"discount": player.discount}),
        "score": score(table, seat),
    }


def _or_none(number: i64) -> int | None:
    return None if number == NONE else int(number)


def _card_names(table: Table, copies: vec[i64]) -> list[str]:
    return [table.rules.copies[copy].name for copy in copies]


def _observe_turned_up_tile(table: Table, tile: i64) -> dict[str, Any]:
    rules = table.rules
    return {"colour": COLOURS[rules.tile_colours[tile]], "insect": rules.tile_insects[tile]}


def redeal(table: Table, seat: i64, chance: Chance) -> None:
    """Use `chance` to draw anew all that is hidden from `seat` on `table`.

    That is the order of the face-down tiles and cards, the rivals' unseen cards, and every future
    roll and shuffle.
    """
    future = chance.split()
    table.streams = fork_streams(future, table.rules.seats)
    table.cards.chance = future.fork(CARD_STREAM)
    # Sorted first, so that where they really lay leaves no trace.
    sort(table.tiles)
    chance.shuffle(table.tiles)
    sort(table.automata_deck)
    chance.shuffle(table.automata_deck)
    for shuffle in range(1, table.cards.shuffles + 1):
        _redeal_cards(table, seat, shuffle, chance)


def _redeal_cards(table: Table, seat: i64, shuffle: i64, chance: Chance) -> None:
    """Mix the cards of one shuffle that are still in the deck or were drawn by rivals."""
    cards = table.cards
    unseen = vec[i64](capacity=len(cards.unseen_since))
    for copy in range(len(cards.unseen_since)):
        if cards.unseen_since[copy] == shuffle and copy not in table.players[seat].hand:
            unseen = append(unseen, copy)
    chance.shuffle(unseen)
    for rival in range(table.rules.seats):
        if rival != seat:
            player = table.players[rival]
            hand = vec[i64]([copy for copy in player.hand if cards.unseen_since[copy] != shuffle])
            while len(hand) < len(player.hand):
                unseen, copy = pop(unseen)
                hand = append(hand, copy)
            player.hand = hand
    if shuffle == cards.shuffles:
        cards.deck = unseen


def census(table: Table) -> dict[str, int]:
    """Return the number of each component on `table`, by name, counted wherever they lie."""
    field = table.field
    turn = table.turn
    copies = [*table.cards.deck, *table.cards.market, *table.cards.discards, turn.fruiting]
    face_down = [*table.tiles, turn.tile_turned_up]
    colours = [table.rules.tile_colours[tile] for tile in face_down if tile != NONE]
    totals = Counter([f"{COLOURS[colour]} tiles" for colour in [*colours, *field.layout.colours]])
    totals["insects"] = table.insects + sum(field.insect)
    pieces = [*field.mushroom, field.lifted_mushroom]
    for seat in range(table.rules.seats):
        player = table.players[seat]
        copies += [*player.hand, *player.standing, *player.decomposed]
        totals["insects"] += player.insects
        spores = [field.spores(tile, seat) for tile in range(field.size())]
        totals[f"spores of seat {seat + 1}"] = field.supply[seat] + sum(spores)
        on_field = [piece for piece in pieces if owner_of(piece) == seat]
        totals[f"pieces of seat {seat + 1}"] = len(on_field) + list(player.standing).count(NONE)
    totals.update([f"card {table.rules.copies[copy].name}" for copy in copies if copy != NONE])
    return dict(totals)
