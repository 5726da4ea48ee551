"""The features of saving up to push a rival's mother off a mushroom, and of timing the push."""

from mypy_extensions import i64

from simkit.games.pilzfest import actions
from simkit.games.pilzfest.field import board_of, owner_of
from simkit.games.pilzfest.legal_actions import may_take
from simkit.games.pilzfest.table import Table


def insects_lacking(table: Table, seat: i64) -> float:
    """Return the insects that `seat` lacks for a push, even if it traded its whole hand."""
    rules = table.rules
    player = table.players[seat]
    from_cards = float(len(player.hand) * rules.trade_cards_yield) / float(rules.trade_cards_cost)
    return max(float(rules.push_mother_cost - player.insects) - from_cards, 0.0)


def trade_pays_for_push(table: Table, seat: i64) -> bool:
    """Return whether `seat` can afford a push by trading cards, and not without."""
    rules = table.rules
    player = table.players[seat]
    from_cards = len(player.hand) // rules.trade_cards_cost * rules.trade_cards_yield
    return 0 < rules.push_mother_cost - player.insects <= min(from_cards, table.insects)


def could_use_now(table: Table, seat: i64, tile: i64) -> bool:
    """Return whether `tile` has a mushroom of `seat` that it has an action left for."""
    piece = table.field.mushroom[tile]
    if owner_of(piece) != seat:
        return False
    is_ripe = table.players[seat].counter[board_of(piece)] == table.rules.sporulations
    return may_take(table, seat, actions.DECOMPOSE if is_ripe else actions.SPORULATE)
