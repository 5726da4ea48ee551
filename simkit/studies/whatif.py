"""What does a change do?"""

from collections.abc import Mapping
from typing import Any

from simkit.config.checking import checked
from simkit.config.plan import Plan, with_variants
from simkit.config.rule_set import Edits, edited
from simkit.errors import BadInput

CHANGED = "changed"


def whatif_plan(plan: Plan, flags: Mapping[str, Any]) -> Plan:
    change = checked(Edits, {key: value for key, value in flags.items() if value})
    if change == Edits():
        raise BadInput("name a change, with --set, --cards, --add-cards or --rules.")
    changed = edited(plan.game_class, plan.base, change)
    return with_variants(plan, {CHANGED: changed}).but(topics=["changes"])
