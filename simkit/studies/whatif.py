"""What does a change do, to a bot's games with itself or with a rival?"""

from simkit.errors import BadInput
from simkit.plan.model import LineUp, Plan
from simkit.plan.planner import with_variants
from simkit.rules.edits import Edits, apply_edits

CHANGED = "changed"


def whatif_plan(plan: Plan, change: Edits) -> Plan:
    """Return `plan` with a second variant, which is its rules with `change` made to them."""
    if change == Edits():
        raise BadInput("name a change, with --set, --cards, --add-cards or --rules.")
    changed = apply_edits(plan.game_class, plan.base, change)
    topics = ["against", "changes"] if plan.against else ["changes"]
    return with_variants(plan, {CHANGED: changed}).but(topics=topics)


def against_plan(plan: Plan) -> Plan:
    """Return `plan` with its first bot playing against its second, in place of each with itself.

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
        line_ups += LineUp.each_way(outcome, bot, rival)
    return plan.but(line_ups=line_ups, against=rival)
