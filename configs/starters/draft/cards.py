"""The columns of cards.csv, and the words in which its effects are written.

A count is given the name of the card, the names in its owner's bouquet, and the rivals' bouquets.
"""

from functools import cache

from simkit import kit
from simkit.kit.effects import Caller, Count, EffectRow, Language, Step, Trigger


def copies(name: str, own: list[str], rivals: list[kit.Zone]) -> int:
    return own.count(name)


def lead(name: str, own: list[str], rivals: list[kit.Zone]) -> int:
    return max(own.count(name) - max([rival.count(name) for rival in rivals]), 0)


def kinds(name: str, own: list[str], rivals: list[kit.Zone]) -> int:
    return len(set(own))


def others(name: str, own: list[str], rivals: list[kit.Zone]) -> int:
    return len(own) - own.count(name)


LANGUAGE = Language(
    Trigger("on scoring", "when a bouquet with any of it is scored", asks=False),
    Step("points", "score {n} point{s}", 100),
    Count("copies", "card{s} of it in the bouquet", copies),
    Count("lead", "card{s} of it beyond those of the rival with most", lead),
    Count("kinds", "kind{s} of flower in the bouquet", kinds),
    Count("others", "other flower{s} in the bouquet", others),
)


class Card(EffectRow, kit.Card):
    points: int = 0
    """Points for each copy in a bouquet."""
    effect: str = ""
    """What all its copies in a bouquet score together, as in points 6 per 2 copies."""

    language = LANGUAGE

    def worth(self, own: list[str], rivals: list[kit.Zone]) -> int:
        """Return what all the copies of this card score in the bouquet `own`."""
        held = own.count(self.name)
        points = self.points * held
        if held and self.effect:
            program, caller = self.does.program, Caller(self.language, self.name, own, rivals)
            points += program.total(caller, program.starts[0], 0)  # the first trigger and step
        return points


@cache
def sets_in(effect: str) -> list[tuple[int, int]]:
    """Return the size and the points of each set that `effect` scores."""
    steps = LANGUAGE.read(effect).steps
    return [(step.every, step.amount) for step in steps if step.per and step.per.name == "copies"]


@cache
def counts_others(effect: str) -> bool:
    """Return whether another flower in the bouquet could change what `effect` scores."""
    nodes = LANGUAGE.read(effect).nodes
    counts = [getattr(node, "per", None) or getattr(node, "count", None) for node in nodes]
    return any(count and count.name not in ("copies", "lead") for count in counts)
