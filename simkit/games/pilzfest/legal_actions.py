"""The legal actions of a player."""

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.ints import Ints
from simkit.games.pilzfest import actions
from simkit.games.pilzfest.actions import effect_detail, encode, with_step
from simkit.games.pilzfest.cost import BLACK
from simkit.games.pilzfest.effects import A_RIVAL, A_TILE, NO_TARGET, effect_at
from simkit.games.pilzfest.field import Field, board_of, owner_of
from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.places import CENTRE, EDGES
from simkit.games.pilzfest.rules import Card
from simkit.games.pilzfest.table import Table


def list_next_steps(table: Table, seat: i64, out: Ints) -> None:
    """Add to `out` the ways in which `seat` can go on with a choice that is partly made.

    Placing the mother during set-up counts as such a choice. If there is none, nothing is added.
    """
    field = table.field
    turn = table.turn
    if turn.fruiting != NONE:
        _list_fruiting_steps(table, seat, out)
    elif turn.tile_turned_up != NONE:
        for place in field.layout.empty_places:
            out.add(encode(actions.LAY_TILE, NONE, NONE, place))
    elif field.lifted_mother != NONE:
        _list_unoccupied(field, actions.PUT_MOTHER, field.lifted_mother, out)
    elif field.lifted_mushroom != NONE:
        _list_unoccupied(field, actions.PUT_MUSHROOM, owner_of(field.lifted_mushroom), out)
    elif turn.cards_to_give_up > 0:
        for copy in table.players[seat].hand:
            _add_card(actions.GIVE_UP_CARD, table.rules.copies[copy], out)
    elif turn.effect_copy != NONE:
        _list_effect_actions(table, seat, out)
    elif field.mother_tile[seat] == NONE:
        for tile in range(i64(len(CENTRE))):
            if field.layout.colours[tile] != BLACK and field.mother[tile] == NONE:
                out.add(encode(actions.PLACE_MOTHER, tile))


def list_actions(table: Table, seat: i64, out: Ints) -> None:
    """Fill the empty `out` with the actions and free plays that `seat` can begin.

    Ending the turn is offered only when no action is legal.
    """
    player = table.players[seat]
    if may_take(table, seat, actions.MOVE):
        _list_moves(table.field, table.field.mother_tile[seat], 0, 0, player.mother_moves, out)
    if may_take(table, seat, actions.EXPLORE) and len(table.tiles) > 0:
        out.add(encode(actions.EXPLORE))
    if may_take(table, seat, actions.SPORULATE):
        out.add(encode(actions.SPORULATE, table.field.mother_tile[seat]))
    list_mushroom_actions(table, seat, out)
    list_fruits(table, seat, player.hand, out)
    if may_take(table, seat, actions.DISCOVER):
        for copy in table.cards.market:
            _add_card(actions.DISCOVER, table.rules.copies[copy], out)
        if table.cards.can_draw():
            out.add(encode(actions.DISCOVER))
    if out.size == 0:
        out.add(encode(actions.END_TURN))
    _list_free_plays(table, seat, out)


def may_take(table: Table, seat: i64, kind: i64) -> bool:
    """Return whether `seat` has an action left this turn that may be of this `kind`."""
    turn = table.turn
    return turn.actions_left > 0 and (
        not turn.has_taken(kind) or table.players[seat].repeats_actions
    )


def list_mushroom_actions(table: Table, seat: i64, out: Ints) -> None:
    """Add to `out` the legal ways for `seat` to sporulate or decompose a mushroom."""
    if table.turn.actions_left == 0:
        return
    field = table.field
    for tile in range(field.size()):
        if owner_of(field.mushroom[tile]) == seat and not field.is_blocked(tile):
            board = board_of(field.mushroom[tile])
            spent = table.players[seat].counter[board] == table.rules.sporulations
            kind: i64 = actions.DECOMPOSE if spent else actions.SPORULATE
            if may_take(table, seat, kind):
                out.add(encode(kind, tile, table.mushroom_card(tile).index, board))


def list_fruits(table: Table, seat: i64, copies: vec[i64], out: Ints) -> None:
    """Add to `out` a fruit action for each card among `copies` that `seat` can fruit now."""
    if (
        len(copies) > 0
        and may_take(table, seat, actions.FRUIT)
        and table.players[seat].has_free_board()
    ):
        networks = table.networks(seat)
        for copy in copies:
            card = table.rules.copies[copy]
            if networks.can_pay(card.cost, table.spores_owed(seat, card)):
                _add_card(actions.FRUIT, card, out)


def _list_effect_actions(table: Table, seat: i64, out: Ints) -> None:
    effects = table.effects
    card = table.effect_card()
    if not effects.is_at_step():
        for option in range(i64(len(effects.options()))):
            detail = effect_detail(effects.place, effects.card, option)
            out.add(encode(actions.CHOOSE_OPTION, NONE, card.index, detail))
        return
    list_effect_uses(table, seat, out)
    is_optional = not table.rules.must_use_instant_effect and len(table.turn.used_on) == 0
    if is_optional and effect_at(table.rules, effects.step()).can_decline():
        out.add(encode(actions.DECLINE_EFFECT, NONE, card.index, _step_detail(table, NONE)))


def list_effect_uses(table: Table, seat: i64, out: Ints) -> None:
    """Add to `out` the ways for `seat` to use the current step of the effect that is under way."""
    card = table.effect_card().index
    effect = effect_at(table.rules, table.effects.step())
    if len(table.turn.used_on) >= effect.uses(table.turn.amount):
        return
    aims_at = effect.aims_at()
    if aims_at == A_TILE:
        detail = _step_detail(table, NONE)
        for tile in range(table.field.size()):
            if effect.can_use(table, seat, tile):
                out.add(encode(actions.USE_EFFECT, tile, card, detail))
    elif aims_at == NO_TARGET:
        if effect.can_use(table, seat, NONE):
            out.add(encode(actions.USE_EFFECT, NONE, card, _step_detail(table, NONE)))
    else:
        for target in range(table.rules.seats if aims_at == A_RIVAL else len(table.rules.cards)):
            if effect.can_use(table, seat, target):
                out.add(encode(actions.USE_EFFECT, NONE, card, _step_detail(table, target)))


def _step_detail(table: Table, target: i64) -> i64:
    amount = i64(0) if table.effect_card().effect.is_plain else table.turn.amount
    return effect_detail(table.effects.step(), target, amount)


def _add_card(kind: i64, card: Card, out: Ints) -> None:
    """Add an action on `card` to `out`, unless another copy of the card has added it."""
    action = encode(kind, NONE, card.index)
    if card.count == 1 or not out.has(action):
        out.add(action)


def _list_unoccupied(field: Field, kind: i64, owner: i64, out: Ints) -> None:
    for tile in range(field.size()):
        if field.is_unoccupied(tile):
            out.add(encode(kind, tile, NONE, owner))


def _list_moves(
    field: Field, tile: i64, route: i64, steps: i64, most_steps: i64, out: Ints
) -> None:
    """Add to `out` every move that extends `route`, which has reached `tile` in `steps` steps.

    The mother still stands on her starting tile, which keeps routes from returning to it.
    """
    for edge in range(EDGES):
        next_tile = field.layout.neighbour(tile, edge)
        if (
            next_tile == NONE
            or field.mother[next_tile] != NONE
            or _has_entered(field, tile, route, steps, next_tile)
        ):
            continue
        longer_route = with_step(route, steps, edge)
        out.add(encode(actions.MOVE, next_tile, NONE, longer_route))
        if steps + 1 < most_steps:
            _list_moves(field, next_tile, longer_route, steps + 1, most_steps, out)


def insects_on_route(field: Field, seat: i64, route: i64) -> i64:
    """Return the number of insects on `field` that the mother of `seat` would take on `route`."""
    tile = field.mother_tile[seat]
    insects: i64 = 0
    step: i64 = 0
    while actions.edge_of(route, step) != NONE:
        tile = field.layout.neighbour(tile, actions.edge_of(route, step))
        insects += i64(field.insect[tile])
        step += 1
    return insects


def _has_entered(field: Field, end: i64, route: i64, steps: i64, tile: i64) -> bool:
    """Return whether `route`, which reaches `end` in `steps` steps, passed through `tile`."""
    while steps > 1:
        steps -= 1
        end = field.layout.neighbour(end, actions.edge_of(route, steps))
        if end == tile:
            return True
    return False


def _list_free_plays(table: Table, seat: i64, out: Ints) -> None:
    rules = table.rules
    player = table.players[seat]
    if player.insects >= rules.swap_market_cost:
        out.add(encode(actions.SWAP_MARKET))
    if player.insects >= rules.push_mother_cost and table.field.has_unoccupied_tile():
        for rival in range(rules.seats):
            if rival != seat:
                out.add(encode(actions.PUSH_MOTHER, table.field.mother_tile[rival], NONE, rival))
    if len(player.hand) >= rules.trade_cards_cost and table.insects > 0:
        out.add(encode(actions.TRADE_CARDS))


def _list_fruiting_steps(table: Table, seat: i64, out: Ints) -> None:
    """Add to `out` the options for the next part of fruiting: the board, the tile or a spore.

    The tile is asked for before the spores, because it fixes the network and must be paid from.
    """
    field = table.field
    turn = table.turn
    card = table.rules.copies[turn.fruiting]
    if turn.board == NONE:
        for board in range(table.rules.boards):
            if table.players[seat].standing[board] == NONE:
                out.add(encode(actions.CHOOSE_BOARD, NONE, card.index, board))
    elif turn.fruit_tile == NONE:
        networks = table.networks(seat)
        for tile in range(field.size()):
            if networks.can_fruit_on(field, tile, card.cost, turn.spores_owed):
                out.add(encode(actions.CHOOSE_TILE, tile, card.index))
    else:
        for tile in turn.network:
            if tile == turn.fruit_tile or turn.paid != 0:
                _list_spores(table, seat, card, tile, out)


def _list_spores(table: Table, seat: i64, card: Card, tile: i64, out: Ints) -> None:
    field = table.field
    if card.cost.accepts(table.turn.paid, field.layout.colours[tile]):
        for owner in range(table.rules.seats):
            if field.spores(tile, owner) > 0 and field.may_spend(tile, owner, seat):
                out.add(encode(actions.PAY_SPORE, tile, card.index, owner))
