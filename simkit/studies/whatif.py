"""What does a change do?"""

from simkit.errors import BadInput
from simkit.plan.model import Plan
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
