"""Checking that a game's methods return the types that the compiled engine needs."""

from typing import Any

from simkit.engine.game import CardFacts, Game
from simkit.engine.ints import Ints
from simkit.engine.log import Log
from simkit.engine.move import Move
from simkit.engine.party import Party
from simkit.engine.state import State
from simkit.kit.requirements import require


def check_types(game: Game, party: Party) -> None:
    """Deal one game, and check what its methods return and that it has the seats for `party`.

    This is quick enough to do before every run of a user's game.

    Raises:
        UnmetRequirement: A method of `game` returns the wrong type, or the seats are wrong.
    """
    are_card_facts = all(isinstance(card, CardFacts) for card in game.cards())
    require(are_card_facts, "types", "cards() must give a simkit.CardFacts for each card")

    state: Any = game.numbered_deal(0, 1, Log(full=True))
    require(isinstance(state, State), "types", "deal() must return a simkit.State")

    seats_needed = party.players + 1 if party.level else party.players
    seats = getattr(state, "seats", 0)
    require(seats == seats_needed > 0, "seats", f"the state has {seats} seats")

    actions = Ints()
    returned = state.list_actions(actions)
    require(returned is None, "types", "list_actions(out) must call out.add(), and return nothing")

    are_ints = all(isinstance(method(0), int) for method in (state.score, state.tiebreak))
    require(are_ints, "types", "score() and tiebreak() must return an int")

    team, role = state.team_of(0), state.role_of(0)
    require(isinstance(team, int), "types", "team_of() must return an int")
    require(isinstance(role, str | None), "types", "role_of() must return a str or None")

    are_moves = all(isinstance(game.describe(action), Move) for action in actions.to_list())
    require(are_moves, "types", "describe() must return a simkit.Move")
