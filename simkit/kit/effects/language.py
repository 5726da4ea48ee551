"""A game's words, and reading a cell that is written in them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from simkit.errors import BadInput, GameMistake
from simkit.kit.effects import tokens
from simkit.kit.effects.assembly import assemble
from simkit.kit.effects.effect import MOST_CHARACTERS, Effect
from simkit.kit.effects.tokens import JOINERS, Token, finished, tokens_in
from simkit.kit.effects.tree import Body, Choice, Do, Pay, depth_of, walk
from simkit.kit.effects.vocabulary import Vocabulary, quoted
from simkit.kit.effects.wording import as_sentence
from simkit.kit.effects.words import Count, Step, Trigger, Word, fill_in

MOST_STEPS = 10
MOST_DEPTH = 4
MOST_BRACKETS = 20  # within each other
MOST_AMOUNT_OFFERED = 4
UNMODELLED = "unmodelled"
STRUCTURE = {tokens.TRIGGER, tokens.IF, tokens.PAY, tokens.PER, tokens.OR}
# What only a table with the standard words can play.
CARD_TEXT = re.compile(
    r"\b(may|else|otherwise|unless|until|repeat|twice|whenever|if you do"
    r"|each (rival|opponent|player))\b",
    re.IGNORECASE,
)
FORMS = {
    "A + B": "Do A, and then B.",
    "A or B": "The player chooses one. + binds more tightly, and brackets can group.",
    "if COUNT >= N: A": "Do A only if that holds. The others are <=, >, <, = and !=.",
    "pay COUNT N: A": "The player may pay that price, and then does A.",
    "A N per COUNT": "The amount is N for each one counted. 'per 2 COUNT' is for every two.",
    "A; TRIGGER: B": "A semicolon ends a trigger, a condition or a price.",
    f"{UNMODELLED}: any text": "Plays as no effect, and the card gets no verdict.",
}


class Language:
    """The words in which the effects of one game's cards are written.

    Args:
        *words: Its triggers, steps and counts. The first trigger is that of an effect which names
            none. Actors know a word by its position among those of its kind, so add new ones last.

    Attributes:
        words: All the words.
        triggers: The triggers among them, in order.
        steps: The steps, in order.
        counts: The counts, in order.

    Example:
        >>> language = Language(
        ...     Trigger("on play", "when you play it"),
        ...     Step("draw", "draw {n} card{s}", most=5),
        ...     Count("coins", "coin{s} that you have"),
        ... )
        >>> effect = language.read("Draw 1 for every 2 coins")
        >>> effect.text
        'draw 1 per 2 coins'
        >>> effect.sentences
        'When you play it, draw 1 card for every 2 coins that you have.'
    """

    def __init__(self, *words: Word) -> None:
        if not all(isinstance(word, Step | Count | Trigger) for word in words):
            raise GameMistake("each word must be a Step, a Count or a Trigger")
        self.words = words
        self.triggers = [word for word in words if isinstance(word, Trigger)]
        self.steps = [word for word in words if isinstance(word, Step)]
        self.counts = [word for word in words if isinstance(word, Count)]
        self._vocabulary = Vocabulary(words)
        self._check_references()

    def _check_references(self) -> None:
        if not self.triggers:
            raise GameMistake("a language needs a Trigger, for the effects that name none")
        steps = [name for trigger in self.triggers for name in trigger.only]
        steps += [count.paid_by for count in self.counts if count.paid_by]
        for name in steps:
            self.step(name)
        for name in (name for step in self.steps for name in step.only_on):
            self.trigger(name)

    def trigger(self, name: str) -> int:
        """Return the position of the trigger called `name`, as `Program.starts` has them."""
        return _position(name, self.triggers)

    def step(self, name: str) -> int:
        """Return the position of the step called `name`, as an `Actor` is given it."""
        return _position(name, self.steps)

    @lru_cache(maxsize=4096)  # noqa: B019 - a game keeps its language for good
    def read(self, text: str) -> Effect:
        """Return the effect that the cell `text` describes.

        Raises:
            BadInput: If it cannot be played. The message names the word at fault.
        """
        check_length(text)
        found = re.search(UNMODELLED, text, re.IGNORECASE)
        split = found.start() if found else len(text)
        cut = tokens_in(text[:split], self._vocabulary.kinds)
        _check_forms(text, cut)
        self._check_words(cut)
        if found:
            cut = finished(cut)
        self._check_prices(cut)
        always: Body = ()
        bodies: dict[Trigger, Body] = dict.fromkeys(self.triggers, ())
        for trigger, body in self._parts_in(cut):
            lasting = [node for node in body if isinstance(node, Do) and node.step.always]
            if trigger is None:
                always += tuple(lasting)
                body = tuple(node for node in body if node not in lasting)
            bodies[trigger or self.triggers[0]] += body
        parts = {trigger: body for trigger, body in bodies.items() if body}
        program = assemble(list(bodies.values()), self.steps, self.counts)
        effect = Effect(self.triggers[0], parts, always, "", program)
        _check(effect)
        return Effect(effect.usual, parts, always, text[split:], program)

    def _check_words(self, cut: Sequence[Token]) -> None:
        """Refuse the first unknown word, as the kind of word that its neighbours call for."""
        for place, token in enumerate(cut):
            if token.kind == tokens.UNKNOWN:
                before = [each.kind for each in cut[:place] if each.kind != tokens.NUMBER]
                after = [each.kind for each in cut[place + 1 : place + 3]]
                if before[-1:] in ([tokens.IF], [tokens.PER], [tokens.PAY]):
                    self._vocabulary.find(Count, token)
                if after[:1] == [tokens.COMPARISON]:
                    self._vocabulary.find(Count, token)
                if after[:1] == [tokens.COLON] and tokens.NUMBER not in after:
                    self._vocabulary.find(Trigger, token)
                self._check_order(token, cut[place + 1 : place + 3])
                self._vocabulary.find(Step, token)

    def _check_order(self, verb: Token, following: Sequence[Token]) -> None:
        """Refuse a step with its amount in the middle, as a card prints it, and respell it."""
        if len(following) == 2 and following[0].kind == tokens.NUMBER:
            amount, thing = following
            if step := self._vocabulary.step_around(verb, thing):
                meant = f"{step.name} {amount.text}" if step.most else step.name
                raise BadInput(f"unknown effect {quoted(verb)}. Did you mean '{meant}'?")

    def _check_prices(self, cut: Sequence[Token]) -> None:
        """Refuse a loss that is written like a price, since it would not be played as one."""
        prices = {count.paid_by: count.name for count in self.counts if count.paid_by}
        for name, amount, sign in zip(cut, cut[1:], cut[2:-1], strict=False):
            leads_on = sign.kind == tokens.COLON or sign.text in (">", "=")
            step = self._vocabulary.get(Step, name)
            if step and step.name in prices and amount.kind == tokens.NUMBER and leads_on:
                raise BadInput(
                    f"{step.name} is not a price. Write 'pay {prices[step.name]} {amount.text}:' "
                    "if the player must pay for what follows, or else join the steps with +."
                )

    def _parts_in(self, cut: Sequence[Token]) -> list[tuple[Trigger | None, Body]]:
        if not any(token.kind in STRUCTURE for token in cut):
            return [(None, self._read_list(cut))]
        from simkit.kit.effects.grammar import parse  # lark is slow to import

        _check_brackets(cut)
        tidy = _tidied(cut)
        _check_commas(tidy)
        return parse(tidy, self._vocabulary, self.steps)

    def _read_list(self, cut: Sequence[Token]) -> Body:
        """Read steps that simply follow one another, between which no sign means anything."""
        plain = [token for token in cut if token.kind in (tokens.NAME, tokens.NUMBER)]
        steps = []
        while plain:
            name = plain.pop(0)
            if name.kind == tokens.NUMBER:
                raise BadInput(f"the number {quoted(name)} must follow the effect that it is for.")
            amount = plain.pop(0) if plain and plain[0].kind == tokens.NUMBER else None
            steps.append(self._vocabulary.read_step(name, amount, None, None))
        return tuple(steps)

    def help(self) -> dict[str, str]:
        """Return what each word and form means, by how it is written, as `Game.effects` has it."""
        rows = {}
        for step in self.steps:
            says = as_sentence(fill_in(step.says, "N"))
            rows[f"{step.name} N" if step.most else step.name] = f"{says} {step.about}".strip()
        for trigger in self.triggers:
            usual = ", as for an effect that names none" if trigger is self.triggers[0] else ""
            only = f" It takes only {', '.join(trigger.only)}." if trigger.only else ""
            says = f"A trigger: {trigger.says}{usual}.{only} {trigger.about}"
            rows[f"{trigger.name}:"] = says.strip()
        for count in self.counts:
            price = " It can be a price." if count.paid_by else ""
            rows[f"per {count.name}"] = f"A count: the {fill_in(count.says, 'N')}.{price}"
        return rows | FORMS

    def offered(self) -> list[str]:
        """Return the cells for a drop-down list: each step alone, with its smaller amounts."""
        cells = [
            f"{step.name} {amount}" if amount else step.name
            for step in self.steps
            if step.always or _may_follow(step, self.triggers[0])
            for amount in range(min(step.most, 1), min(step.most, MOST_AMOUNT_OFFERED) + 1)
        ]
        return [*cells, UNMODELLED]


def _position(name: str, words: Sequence[Word]) -> int:
    names = [word.name for word in words]
    if name not in names:
        raise GameMistake(f"the language has no such word as '{name}'. It has {', '.join(names)}")
    return names.index(name)


def _tidied(cut: Sequence[Token]) -> list[Token]:
    """Drop the signs that join nothing or only decorate an amount, and end a part at a trigger."""
    tidy: list[Token] = []
    for token, following in pairwise([*cut, Token(tokens.STOP, ";", 0)]):
        last = tidy[-1].kind if tidy else tokens.STOP
        if token.kind == tokens.TRIGGER and last != tokens.STOP:
            tidy.append(token._replace(kind=tokens.STOP))
        joins_nothing = last == tokens.STOP or following.kind == tokens.STOP
        if token.kind in JOINERS and (joins_nothing or following.kind == tokens.TRIGGER):
            continue
        decorates = last == tokens.NAME and following.kind == tokens.NUMBER
        if not (decorates and token.kind in (tokens.COLON, tokens.PLUS)):
            tidy.append(token)
    return tidy


def check_length(text: str) -> None:
    """Raise BadInput if `text` is too long for an effect."""
    if len(text) > MOST_CHARACTERS:
        raise BadInput(f"an effect has at most {MOST_CHARACTERS:,} characters, not {len(text):,}.")


def _check_forms(text: str, cut: Sequence[Token]) -> None:
    unknown = [token for token in cut if token.kind == tokens.UNKNOWN]
    for found in CARD_TEXT.finditer(text):
        if any(0 < found.end() - token.start <= len(token.text) for token in unknown):
            raise BadInput(
                f"this game's effects cannot have '{found[0].lower()}', which needs a "
                "kit.StandardTable. They can have +, 'or', 'if', 'pay', 'per' and triggers."
            )


def _check_brackets(cut: Sequence[Token]) -> None:
    depth = 0
    for token in cut:
        depth += (token.kind == tokens.OPEN) - (token.kind == tokens.CLOSE)
        if depth > MOST_BRACKETS:
            raise BadInput(f"brackets may lie at most {MOST_BRACKETS} deep within each other.")


def _check_commas(cut: Sequence[Token]) -> None:
    """Refuse "A, B or C", which a person may mean as three options, or as A and then a choice."""
    has_comma = [False]  # for each bracket that is open
    is_opening = False  # within a condition or a price, which a comma may end
    for before, token in pairwise([Token(tokens.STOP, ";", 0), *cut]):
        if token.kind == tokens.OPEN:
            has_comma.append(False)
        elif token.kind == tokens.CLOSE:
            has_comma = has_comma[:-1] or [False]
        elif token.kind in (tokens.IF, tokens.PAY, tokens.STOP):
            has_comma[-1], is_opening = False, token.kind != tokens.STOP
        elif token.kind in (tokens.COLON, tokens.PLUS):
            joins_steps = not is_opening and before.kind != tokens.TRIGGER
            has_comma[-1] |= joins_steps and token.text == ","
            is_opening = False
        elif token.kind == tokens.OR and has_comma[-1]:
            raise BadInput(
                f"a comma before {quoted(token)} could be misread. Write 'A or B or C' for three "
                "options, 'A + (B or C)' for a step and then a choice, or 'A + B or C'."
            )


def _may_follow(step: Step, trigger: Trigger) -> bool:
    is_taken = not trigger.only or step.name in trigger.only
    return is_taken and (not step.only_on or trigger.name in step.only_on)


def _check(effect: Effect) -> None:
    """Raise BadInput if `effect` is past a limit, or has a step where it cannot be played."""
    if len(effect.steps) > MOST_STEPS:
        raise BadInput(f"a card has at most {MOST_STEPS} steps, not {len(effect.steps)}.")
    check_length(effect.text)
    for trigger, body in effect.parts.items():
        if depth_of(body) > MOST_DEPTH:
            raise BadInput(
                f"conditions, prices and choices may lie at most {MOST_DEPTH} deep within each "
                f"other, not {depth_of(body)}."
            )
        for node in walk(body):
            if isinstance(node, Choice | Pay) and not trigger.asks:
                raise BadInput(f"nobody can choose or pay {trigger.says}.")
            if isinstance(node, Do):
                _check_step(node.step, trigger)


def _check_step(step: Step, trigger: Trigger) -> None:
    if step.always:
        raise BadInput(f"{step.name} always holds. Put it first, and a semicolon after it.")
    if trigger.only and step.name not in trigger.only:
        only = ", ".join(trigger.only)
        raise BadInput(f"{step.name} cannot happen {trigger.says}. Only these can: {only}.")
    if not _may_follow(step, trigger):
        triggers = " or ".join(f"'{name}:'" for name in step.only_on)
        raise BadInput(f"{step.name} cannot happen {trigger.says}. Put {triggers} before it.")
