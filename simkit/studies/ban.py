"""How much does a bot miss each card?"""

from collections.abc import Sequence

from simkit.engine.chance import Chance
from simkit.engine.log import UNLOGGED
from simkit.engine.state import State
from simkit.errors import BadInput, resolve_name
from simkit.plan.model import LineUp, Plan

GAMES_A_CARD = 2000
FEWEST_GAMES = 20_000


def ban_plan(plan: Plan, names: Sequence[str], games: int | None) -> Plan:
    """Make a plan in which a bot plays under each ban, against copies of itself that have none.

    Args:
        plan: A plan with one bot and one variant.
        names: The cards to ban, one at a time. If none is named, each card of the deck has its
            turn.
        games: The number of games in all, or None to choose it by the number of bans.

    Returns:
        The new plan, which also has a line-up with no ban for each party.

    Raises:
        BadInput: The plan has several bots, a card is unknown, or the game does not support bans.
    """
    if len(plan.bots) > 1:
        raise BadInput("ban takes one bot.")
    [(bot, spec)] = plan.bots.items()
    [game] = plan.set_up_variants()
    deck = [card.name for card in game.cards() if card.copies]
    if not deck:
        raise BadInput(f"{plan.game} has no cards to ban.")
    if type(game.deal(Chance(0), UNLOGGED)).uses is State.uses:
        raise BadInput(f"{plan.game}'s state needs the method uses(action, card) for a ban.")
    uncounted = {card.name for card in game.cards() if not card.copies}
    for name in names:
        if name in uncounted:
            raise BadInput(
                f"{name} has a count of 0, or is not in these games' sides or set-up. Only a card "
                "with copies can be banned."
            )
    cards = dict.fromkeys(resolve_name("card", name, deck) for name in names) or deck
    bans = {f"{bot} without {card}": card for card in cards}
    line_ups = [
        LineUp(bots=(first, *[bot] * (party.players - 1)), level=party.level)
        for party in plan.parties
        for first in (bot, *bans)
    ]
    return plan.but(
        bots=dict.fromkeys((bot, *bans), spec),
        bans=bans,
        line_ups=line_ups,
        games=games or max(GAMES_A_CARD * len(line_ups), FEWEST_GAMES),
        topics=["bans"],
    )
