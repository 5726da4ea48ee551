"""The language of a game that has the standard words, and the rows that are written in it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import ClassVar, Self

from pydantic import ValidationInfo, field_validator

from simkit.errors import BadInput
from simkit.kit.effects.assembly import assemble
from simkit.kit.effects.effect import Effect
from simkit.kit.effects.effect_row import EFFECT, EffectRow
from simkit.kit.effects.language import UNMODELLED, Language, check_length
from simkit.kit.effects.tree import Body, Choice, Do, Loop, Pay, depth_of, walk
from simkit.kit.effects.wording import as_sentence, say
from simkit.kit.effects.words import Count, Step, Trigger, Word, fill_in
from simkit.kit.standard import phrases as p
from simkit.kit.standard.forms import FORMS
from simkit.kit.standard.lexicon import Lexicon, sorts_of, stem
from simkit.kit.standard.nouns import check_sorts
from simkit.kit.standard.phrases import Act, Event
from simkit.kit.standard.saying import Moment, Saying
from simkit.kit.standard.sentences import Sentences
from simkit.names import means_nothing

MOST_STEPS = 20
MOST_DEPTH = 6


@dataclass(frozen=True)
class CardText(Effect):
    """An effect in the standard words. It is stored as it was `typed`.

    Attributes:
        steps_used: The steps, in the order in which the program numbers them.
        counts_used: The counts, likewise.
        sorts: The words that must be names or cells of the sheet.
    """

    typed: str = field(compare=False)
    steps_used: Sequence[Step] = field(compare=False, repr=False)
    counts_used: Sequence[Count] = field(compare=False, repr=False)
    sorts: Sequence[str] = field(compare=False, repr=False)

    @property
    def text(self) -> str:
        """The effect as it was typed."""
        return self.typed

    @property
    def main_step(self) -> Do | None:
        """The first step whose amount was typed, and which does no harm."""
        typed = [each for each in self.steps if each.typed and not each.step.harms]
        return next(
            (each for each in typed if each.typed and each.typed.kind != "a"), None
        ) or next((each for each in typed if each.step.does.verb == p.DRAW), None)

    def text_with_amount(self, amount: int) -> str:
        """Return the text with `amount` for the main step, or as near to it as the step allows."""
        main = self.main_step
        if main is None or main.typed is None:
            return self.typed
        amount = max(1, min(amount, main.step.most))
        before, after = self.typed[: main.typed.start], self.typed[main.typed.start :]
        noun = re.escape(main.step.does.name.removesuffix("s")) if "{s}" in main.step.says else ""
        plural = re.compile(rf"^( (?:card|{noun or 'card'}))s?\b", re.IGNORECASE)
        after = plural.sub(r"\1" if amount == 1 else r"\1s", after[len(main.typed.text) :])
        return f"{before}{amount}{after}"


class StandardLanguage(Language):
    """The standard words, as the game with this `lexicon` has them, and its own further `words`."""

    def __init__(self, lexicon: Lexicon, words: Sequence[Word]) -> None:
        self.lexicon = lexicon
        self._saying = Saying(lexicon)
        super().__init__(self._saying.moment(Event(p.ON_PLAY)), *words)

    @lru_cache(maxsize=4096)  # noqa: B019 - a game keeps its language for good
    def read(self, text: str, has_card: bool = False) -> CardText:
        """Return the effect that `text` describes. With `has_card`, "it" needs no step before it.

        Raises:
            BadInput: If it cannot be played. The message names the word at fault.
        """
        check_length(text)
        text = "" if means_nothing(text) or stem(text) == stem("no effect") else text.strip()
        if text.count('"') == 2 and text[0] == text[-1] == '"':
            text = text[1:-1]
        found = re.search(UNMODELLED, text, re.IGNORECASE)
        split = found.start() if found else len(text)
        reader = Sentences(text[:split], self.lexicon, self._saying)
        reader.known = {p.IT} if has_card else set()
        usual = self._saying.moment(Event(p.ON_PLAY))
        parts: dict[Trigger, Body] = {usual: ()}
        for event, body in reader.parts():
            moment = self._saying.moment(event)
            parts[moment] = parts.get(moment, ()) + body
            self._check(moment, parts[moment])
        nodes = [node for body in parts.values() for node in walk(body)]
        steps = [node.step for node in nodes if isinstance(node, Do | Pay)]
        if len(steps) > MOST_STEPS:
            raise BadInput(f"a card has at most {MOST_STEPS} steps, not {len(steps)}.")
        counted = [
            node.per if isinstance(node, Do) else getattr(node, "count", None) for node in nodes
        ]
        counts = [count for count in counted if count]
        parts = {moment: body for moment, body in parts.items() if body or moment is not usual}
        program = assemble(list(parts.values()), steps, counts, say)
        return CardText(usual, parts, (), text[split:], program, text, steps, counts, reader.sorts)

    def _check(self, moment: Moment, body: Body) -> None:
        if depth_of(body) > MOST_DEPTH:
            raise BadInput(
                f"conditions, choices and repeats may lie at most {MOST_DEPTH} deep within each "
                f"other, not {depth_of(body)}."
            )
        for node in walk(body):
            if isinstance(node, Choice | Pay | Loop) and not moment.asks:
                raise BadInput(f"nobody can choose, pay or repeat anything {moment.says}.")
            if isinstance(node, Do):
                self._check_step(node, moment)

    def _check_step(self, node: Do, moment: Moment) -> None:
        act: Act = node.step.does
        verb, step = moment.event.verb, f"'{say((node,))}'"
        points = self.lexicon.counters.roles.get(p.POINTS, p.POINTS)
        if verb in (p.AT_END, p.AS_A_SET):
            if act != Act(p.ADD, name=points, sign=act.sign):
                raise BadInput(f"{step} cannot happen {moment.says}. Only points can be scored.")
        elif (verb == p.IN_PLAY) != (act.verb == p.LAST):
            raise BadInput(
                f"{step} cannot happen {moment.says}. Give what lasts, such as 'your cards cost 1 "
                "less', a sentence of its own."
            )
        elif act.verb in (p.CANCEL, p.IGNORE) and (verb != p.PLAY or moment.event.who == p.YOU):
            raise BadInput(f"{step} needs a trigger such as 'when a rival plays a card'.")
        elif moment.only and node.step.name not in moment.only:
            only = ", ".join(moment.only)
            raise BadInput(f"{step} cannot happen {moment.says}. Only these can: {only}.")
        is_for_all = act.verb == p.LAST and act.cards is not None and act.cards.how == p.ALL
        if act.verb in (p.BOOST, p.LAST) and not (is_for_all or self.lexicon.copy_counters):
            raise BadInput(f"{step} needs cards in play to lie in a zone that has `counters`.")

    def help(self) -> dict[str, str]:
        """Return an example of each form that this game can play, with what it means."""
        rows = {}
        for name in self.lexicon.counters.declared:
            rows[f"{name} N"] = f"Gain N {name}. So does '+N {name}', and '-N {name}' loses them."
        for example in FORMS:
            try:
                rows[example] = self.read(example).sentences
            except BadInput:  # it needs a zone or a counter that the game lacks
                continue
        for step in self.steps:
            rows[f"{step.name} N" if step.most else step.name] = as_sentence(
                fill_in(step.says, "N")
            )
        rows |= {
            f"per {each.name}": f"A count: the {fill_in(each.says, 'N')}." for each in self.counts
        }
        return rows | {f"{each.name}:": f"A trigger: {each.says}." for each in self.triggers[1:]}

    def offered(self) -> list[str]:
        """Return the cells for a drop-down list."""
        return [example for example in self.help() if example in FORMS] + [UNMODELLED]


class StandardRow(EffectRow):
    """A row whose column `effect` is in the standard words."""

    language: ClassVar[StandardLanguage]

    @field_validator(EFFECT, check_fields=False)
    @classmethod
    def _normalise_effect(cls, text: str, info: ValidationInfo) -> str:
        return cls.language.read(text).text

    @classmethod
    def mistakes_among(cls, rows: Sequence[Self]) -> Iterator[tuple[Self, str, str]]:
        """Yield each of `rows` whose effect is wrong, or names a card or a word that none has."""
        sorts = [word for row in rows for word in sorts_of(row)]
        for row in rows:
            try:
                effect = cls.language.read(getattr(row, EFFECT))
                check_sorts(effect.sorts, sorts, cls.language.lexicon)
            except BadInput as error:
                yield row, EFFECT, str(error)
