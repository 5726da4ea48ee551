"""A bot's reasons, in words that need no knowledge of its features."""

import re
from collections import defaultdict
from collections.abc import Iterable

from simkit.bots.explain import LEARNED, Narrowing, Reasoning
from simkit.bots.script import TIMES
from simkit.engine.narration import Narrator, Seen
from simkit.names import join_names

MOST_TOPICS = 2
MINOR_SHARE = 0.25  # a topic that counts for less than this share of the first is not named
# The least share of a learned bot's preference for each way to say how sure it was.
SURENESS = ((0.85, "It is sure of this"), (0.55, "It favours this"), (0, "It is a close call"))


def reasons_in_words(reasoning: Reasoning, narrator: Narrator, seen: Seen) -> list[str]:
    """Return sentences on the `reasoning` behind a choice in `seen`, in the `narrator`'s words."""

    def phrase(action: int) -> str:
        return narrator.phrase(narrator.game.describe(action), seen)

    sentences = [_narrowing(each, narrator) for each in reasoning.narrowings]
    if reasoning.is_certain_win:
        return [*sentences, "This leads to a win that is certain within the turn."]
    if reasoning.own_choice is not None:
        wish = phrase(reasoning.own_choice)
        return [*sentences, f"This is a mistake made on purpose. It would rather {wish}."]
    if reasoning.runner_up is None:
        return sentences
    value, other = reasoning.values
    second = phrase(reasoning.runner_up)
    if reasoning.leads is None:
        sureness = next(words for least, words in SURENESS if value >= least)
        return [*sentences, f"{sureness}. Its second choice is to {second}."]
    if value == other:
        return [*sentences, f"It chooses by chance, as it is just as happy to {second}."]
    topics = join_names(_deciding_topics(reasoning.leads, narrator))
    return [*sentences, f"What counts most is {topics}. Its second choice is to {second}."]


def _narrowing(narrowing: Narrowing, narrator: Narrator) -> str:
    left = f"leaves {narrowing.left} of its {narrowing.out_of} moves"
    rule = narrowing.as_sentence or f"It has a rule about {_topic(narrowing.features, narrator)}"
    return f"{rule}, which {left}."


def _deciding_topics(leads: dict[str, float], narrator: Narrator) -> list[str]:
    totals: dict[str, float] = defaultdict(float)
    for term, lead in leads.items():
        totals[term if term == LEARNED else _topic(term.split(TIMES), narrator)] += lead
    first = sorted(totals, key=lambda topic: -totals[topic])[:MOST_TOPICS]
    return [topic for topic in first if totals[topic] >= MINOR_SHARE * totals[first[0]]]


def _topic(features: Iterable[str], narrator: Narrator) -> str:
    """Return what some `features` are about. Those of the situation only scale the others."""
    declared = {feature.name: feature for feature in narrator.game.features.declared}
    topics = {name: topic for topic, names in narrator.topics.items() for name in names}
    named = [name for name in features if declared[name].of_action] or list(features)
    words = [topics.get(name) or _as_topic(declared[name].about or name) for name in named]
    return join_names(list(dict.fromkeys(words))) or "any move"


def _as_topic(about: str) -> str:
    """Turn the description of a feature into words that fit within a sentence.

    >>> _as_topic("1 if it cooks."), _as_topic("Its card is Gold."), _as_topic("Own sticks.")
    ('whether it cooks', 'whether its card is Gold', '"own sticks"')
    """
    sentence = re.split(r"\.(?:\s|$)", about)[0].replace("`", "").replace("_", " ")
    words = sentence[:1].lower() + sentence[1:]
    if words.startswith(("1 if ", "it ", "its ")):
        return f"whether {words.removeprefix('1 if ')}"
    return words if words.startswith(("what ", "how ", "whether ")) else f'"{words}"'
