"""Whether a plan has sides that could be made even."""

from simkit.errors import BadInput
from simkit.plan.endless_moves import trying_out
from simkit.plan.model import Plan
from simkit.plan.outcome import random_endings


def require_rival_sides(plan: Plan) -> None:
    """Raise BadInput unless different sides are rivals at each party of `plan`."""
    for party in plan.parties:
        game, tables = plan.set_up(0, party), []
        # Sides may be settled only in play, so this looks at the ends of some games.
        with trying_out(game):
            tables = [set(map(end.role_of, range(party.players))) for end in random_endings(game)]
        if not tables:
            continue  # the game has a fault, which the run will describe
        if not any(side for sides in tables for side in sides):
            raise BadInput(
                f"{plan.declared.title} has no sides to make even. A game gives them in a "
                "side_sheet, or in role_of()."
            )
        if plan.outcome(*party).cooperative or all(len(sides) == 1 for sides in tables):
            raise BadInput(
                f"with {party}, no two different sides are rivals, so the aim 'sides' does not fit."
            )
