"""Making a language and the effects that are written in it ready to be played."""

from collections.abc import Iterable, Iterator
from operator import index

from simkit.games.pilzfest import counts, effects
from simkit.games.pilzfest.rules import AT_END, ON_SPORULATE, CardEffect, Wording
from simkit.games.pilzfest.seat import Seat
from simkit.games.pilzfest.words import PLAIN_STEPS, POINTS
from simkit.kit.effects import Count, Effect, Language, Step
from simkit.kit.effects.tree import Body, Choice, Do, If, Node, Pay, walk

PLAIN_NAMES = {step.name for step in PLAIN_STEPS}
CHANCE_OF_BODY = 0.5  # that a condition holds, or that a price is paid


def make_wording(language: Language) -> Wording:
    """Return what carries out each step and count of `language`, a designer's among them."""
    return Wording(
        [step.name for step in language.steps],
        [_effect_of(step) for step in language.steps],
        [_tally_of(count) for count in language.counts],
        language.step(POINTS),
    )


def _effect_of(step: Step) -> effects.Effect:
    if isinstance(step.does, effects.Effect):
        return step.does
    return effects.Written(
        lambda table, seat, amount: step.does(Seat(table, seat), amount), not step.harms
    )


def _tally_of(count: Count) -> counts.Tally:
    if isinstance(count.counts, counts.Tally):
        return count.counts
    return counts.WrittenTally(lambda table, seat: index(count.counts(Seat(table, seat))))


def make_effect(effect: Effect, language: Language, sporulations: int) -> CardEffect:
    """Return `effect` of `language` as it is played, if mushrooms have so many `sporulations`."""
    steps = [(language.steps.index(each.step), each.amount) for each in effect.steps]
    made = CardEffect(effect.program, steps)
    made.is_plain = set(effect.parts) <= {effect.usual} and all(map(_is_plain, effect.nodes))
    points = 0.0
    for trigger, body in effect.parts.items():
        times = sporulations if trigger is language.triggers[ON_SPORULATE] else 1
        points += times * _likely_points(body)
    made.likely_points = int(points)
    for part in _parts_in(effect.nodes):
        made.gives_actions |= isinstance(part, effects.ExtraAction)
        made.reads_field |= isinstance(part, counts.Spores | counts.WrittenTally | effects.Written)
    at_end = _parts_in(walk(effect.parts.get(language.triggers[AT_END], ())))
    made.end_points_can_be_lost = any(
        isinstance(part, counts.Tally) and not part.is_safe() for part in at_end
    )
    return made


def _is_plain(node: Node) -> bool:
    return isinstance(node, Do) and node.per is None and node.step.name in PLAIN_NAMES


def _parts_in(nodes: Iterable[Node]) -> Iterator[effects.Effect | counts.Tally]:
    """Yield what carries out each step of `nodes`, and what finds each count."""
    for node in nodes:
        if isinstance(node, Do | Pay):
            yield _effect_of(node.step)
        if isinstance(node, If | Pay):
            yield _tally_of(node.count)
        if isinstance(node, Do) and node.per:
            yield _tally_of(node.per)


def _likely_points(body: Body) -> float:
    """Return the points that `body` scores outright in a typical position."""
    points = 0.0
    for node in body:
        if isinstance(node, Choice):
            points += max(map(_likely_points, node.options))
        elif isinstance(node, If | Pay):
            points += CHANCE_OF_BODY * _likely_points(node.body)
        elif isinstance(node, Do) and node.step.name == POINTS:
            times = _tally_of(node.per).typical() / node.every if node.per else 1
            points += min(node.amount * times, node.step.most)
    return points
