"""Looking up the words of a cell among those of a game, and saying what is wrong with one."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import TypeVar

from simkit.errors import BadInput, GameMistake
from simkit.kit.effects import tokens
from simkit.kit.effects.tokens import KEYWORDS, Token
from simkit.kit.effects.tree import Do
from simkit.kit.effects.words import Count, Step, Trigger, Word
from simkit.names import closest_name, normalize_name, printable

MOST_NUMBER = 1000  # in a condition, or after "per"
CLOSE_ENOUGH = 0.75  # a likeness below this is chance, and makes a misleading hint
MOST_QUOTED = 40
LETTERS_ONLY = re.compile(r"[^\W\d_]+(?:[ _][^\W\d_]+)*")
GAINING = ("gain", "get", "score", "take")
KINDS = {Step: "effect", Count: "count", Trigger: "trigger"}

W = TypeVar("W", Step, Count, Trigger)


def quoted(token: Token) -> str:
    """Return the text of `token` for a message, in quotes and cut short if it is long."""
    more = "..." if len(token.text) > MOST_QUOTED else ""
    return f"'{printable(token.text[:MOST_QUOTED])}{more}'"


class Vocabulary:
    """All the spellings of some `words`.

    Attributes:
        kinds: The kind of token for each spelling, by its normal form.

    Raises:
        GameMistake: If a word cannot be written in a cell, or is spelt like another.
    """

    def __init__(self, words: Sequence[Word]) -> None:
        self.kinds = dict(KEYWORDS)
        self._words: dict[tuple[type, str], Word] = {}
        for word in words:
            kind = tokens.TRIGGER if isinstance(word, Trigger) else tokens.NAME
            for spelling in _spellings(word):
                is_new = self._words.setdefault((type(word), spelling), word) is word
                if not is_new or self.kinds.setdefault(spelling, kind) != kind:
                    raise GameMistake(f"the word '{word.name}' is in use. Choose another")

    def get(self, kind: type[W], token: Token) -> W | None:
        """Return the word of that `kind` which `token` spells, if there is one."""
        word = self._words.get((kind, normalize_name(token.text)))
        return word if isinstance(word, kind) else None

    def find(self, kind: type[W], token: Token) -> W:
        """Return the word of that `kind` which `token` spells, or raise BadInput."""
        word = self.get(kind, token)
        if word is None:
            raise BadInput(f"unknown {KINDS[kind]} {quoted(token)}. {self._hint(kind, token)}")
        return word

    def _hint(self, kind: type, token: Token) -> str:
        names = self._names(kind)
        if kind is Step and (Count, normalize_name(token.text)) in self._words:
            return "It counts something, and so belongs after 'if', 'per' or 'pay'."
        meant = closest_name(token.text, names, CLOSE_ENOUGH)
        # An unknown word runs on into a known one, which is then not the one at fault.
        for space in re.finditer(r"\s+", token.text):
            rest = normalize_name(token.text[space.end() :])
            if rest in names and meant in (None, rest):
                return self._hint_before(token._replace(text=token.text[: space.start()]))
        if meant:
            return f"Did you mean '{names[meant]}'?"
        if not names:
            return "This game has none."
        by_likeness = get_close_matches(normalize_name(token.text), names, len(names), cutoff=0)
        listed = ", ".join(dict.fromkeys(names[key] for key in by_likeness))
        return f"Choose from these, of which the nearest come first: {listed}."

    def _hint_before(self, stray: Token) -> str:
        triggers = self._names(Trigger)
        meant = closest_name(stray.text, triggers, CLOSE_ENOUGH)
        hint = f" Did you mean '{triggers[meant]}:'?" if meant else ""
        return f"It is {quoted(stray)} that is not understood.{hint}"

    def _names(self, kind: type) -> dict[str, str]:
        return {key: word.name for (own, key), word in self._words.items() if own is kind}

    def step_around(self, verb: Token, thing: Token) -> Step | None:
        """Return the step that is meant by the words around an amount, as in "draw 2 cards"."""
        whole, alone = normalize_name(verb.text + thing.text), normalize_name(thing.text)
        spellings = [whole, f"{whole}s", whole.removesuffix("s")]
        if normalize_name(verb.text) in GAINING:
            spellings += [alone, f"{alone}s"]
        for spelling in spellings:
            if step := self.get(Step, thing._replace(text=spelling)):
                return step
        return None

    def read_step(
        self, name: Token, amount: Token | None, every: Token | None, per: Token | None
    ) -> Do:
        """Return the step `name` with its `amount`, which may be for `every` so many of `per`."""
        step = self.find(Step, name)
        if not step.most:
            if amount or per:
                raise BadInput(f"the effect {step.name} takes no amount.")
            return Do(step, 0)
        number = read_number(amount, 1, step.most, f"the effect {step.name} needs an amount")
        if per is None:
            return Do(step, number)
        times = read_number(every, 1, MOST_NUMBER, "'per' needs a number") if every else 1
        return Do(step, number, self.find(Count, per), times)


def read_number(token: Token | None, least: int, most: int, needs: str) -> int:
    """Return the whole number in `token`, or raise BadInput that says what `needs` one."""
    if token and not token.text[0].isdecimal():
        raise BadInput(
            f"{needs} from {least} to {most}, but {quoted(token)} reads as negative. "
            "If the dash is no minus, remove it."
        )
    if not (token and token.text.isdecimal() and least <= int(token.text) <= most):
        raise BadInput(f"{needs} from {least} to {most}.")
    return int(token.text)


def _spellings(word: Word) -> list[str]:
    names = [word.name, *word.also]
    for name in names:
        if not (isinstance(name, str) and LETTERS_ONLY.fullmatch(name)):
            raise GameMistake(f"the word {name!r} may have only letters, spaces and underscores")
    spellings = [normalize_name(name) for name in names]
    if isinstance(word, Count):
        singulars = [spelling.removesuffix("s") for spelling in spellings]
        spellings += [*singulars, *(f"{singular}s" for singular in singulars)]
    return spellings
