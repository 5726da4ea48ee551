"""Setting one bot against another, where a study would have a bot play itself."""

from simkit.errors import BadInput
from simkit.plan.model import LineUp, Plan


def against_plan(plan: Plan) -> Plan:
    """Make a plan in which the first of two bots plays against the second, its rival.

    With more than two players, each plays alone among copies of the other, so that half of the
    wins is even for any number of players.

    Args:
        plan: A plan with the two bots.

    Returns:
        The plan with new line-ups, and with `against` set to the rival.

    Raises:
        BadInput: The two bots are the same, or could not meet in one game.
    """
    if len(plan.bots) == 1:
        [name] = plan.bots
        raise BadInput(f"{name} would play against itself. Name another bot with --bot.")
    bot, rival = plan.bots
    line_ups = []
    for party in plan.parties:
        outcome = plan.outcome(*party)
        if party.players > 1 and outcome.sides == 1:
            raise BadInput("the players all play together, so there is no rival for --against.")
        if party.players > 1 and outcome.for_score:
            raise BadInput("--against counts wins. For mean scores, use compare with --set.")
        if party.players == 1:
            raise BadInput(
                f"--against needs two players or more, and this is {party}. "
                "To have each bot play alone, name both with --bot."
            )
        others = outcome.sides - 1
        each_way = dict.fromkeys([(bot, *[rival] * others), (*[bot] * others, rival)])
        line_ups += [LineUp.of_sides(outcome, bots) for bots in each_way]
    return plan.but(line_ups=line_ups, against=rival)
