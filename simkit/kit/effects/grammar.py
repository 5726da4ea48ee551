"""The grammar of effects. It is imported only for a cell that is more than a list of steps."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import lark
from lark.exceptions import UnexpectedToken, VisitError
from lark.lexer import Lexer

from simkit.errors import BadInput
from simkit.kit.effects import tokens
from simkit.kit.effects.tokens import Token
from simkit.kit.effects.tree import Body, Choice, If, Pay
from simkit.kit.effects.vocabulary import MOST_NUMBER, Vocabulary, quoted, read_number
from simkit.kit.effects.words import Count, Step, Trigger

# A condition or a price reaches to the end of its part or bracket. A second one after it could
# be meant to lie within it or beside it, so that one needs brackets.
GRAMMAR = """
cell: part (_STOP part)*
part: [TRIGGER (_COLON | _PLUS)?] body
?body: guarded
     | choice
     | steps (_PLUS | _AND) guarded -> steps
     | options _OR guarded -> or_guarded
?guarded: _IF test (_AND test)* (_COLON | _PLUS) (guarded | choice) -> condition
        | _PAY price (_COLON | _PLUS) (guarded | choice) -> bought
test: NAME COMPARISON NUMBER
price: NAME NUMBER | NUMBER NAME
choice: options
options: steps -> first_option
       | options _OR steps
?steps: item | steps (_PLUS | _AND) item
?item: step | _OPEN body _CLOSE
step: NAME [NUMBER] [_PER [NUMBER] NAME]
%declare TRIGGER NAME NUMBER COMPARISON _IF _PAY _PER _OR _AND _PLUS _COLON _STOP _OPEN _CLOSE
"""
KEPT = (tokens.TRIGGER, tokens.NAME, tokens.NUMBER, tokens.COMPARISON)
SAME_COMPARISON = {"==": "=", "\u2264": "<=", "\u2265": ">=", "\u2260": "!="}
EXPECTED = {
    "NAME": "a word",
    "NUMBER": "a number",
    "COMPARISON": "a comparison such as >=",
    "_COLON": "a colon",
    "_OR": "'+', 'or', ';'",
    "_CLOSE": "a closing bracket",
}

Part = tuple[Trigger | None, Body]


class _Tokens(Lexer):
    """Hands lark the tokens that have been cut already."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, cut: Sequence[Token]) -> Iterator[lark.Token]:  # type: ignore[override]
        for place, token in enumerate(cut):
            kind = token.kind if token.kind in KEPT else f"_{token.kind}"
            yield lark.Token(kind, token, start_pos=place)


@cache
def _parser() -> lark.Lark:
    return lark.Lark(GRAMMAR, start="cell", parser="lalr", lexer=_Tokens)


def parse(cut: Sequence[Token], vocabulary: Vocabulary, steps: Sequence[Step]) -> list[Part]:
    """Return the parts of a cell, each with its trigger if it names one.

    Args:
        cut: The cell's tokens.
        vocabulary: The game's words.
        steps: The game's steps, among which are those that pay prices.

    Raises:
        BadInput: If a word is out of place, or of the wrong kind.
    """
    try:
        tree = _parser().parse(cut)
        parts: list[Part] = _Reader(vocabulary, steps).transform(tree)
    except UnexpectedToken as error:
        raise BadInput(_explain(error, cut)) from None
    except VisitError as error:
        raise error.orig_exc from None
    return parts


def _explain(error: UnexpectedToken, cut: Sequence[Token]) -> str:
    wanted = " or ".join(words for kind, words in EXPECTED.items() if kind in error.accepts)
    if error.token.type == "$END":
        if cut[-1].kind == tokens.TRIGGER and len(cut) > 1:
            return f"nothing follows {quoted(cut[-1])}. A trigger stands before its steps."
        return f"the effect breaks off after {quoted(cut[-1])}, where it needs {wanted}."
    place = error.token.start_pos or 0
    token = cut[place]
    if place == 0:
        return f"an effect cannot begin with {quoted(token)}."
    where = f"{quoted(token)} cannot follow {quoted(cut[place - 1])}"
    if token.kind in (tokens.IF, tokens.PAY) and "NAME" in error.accepts:
        return f"{where}. Put brackets round each condition or price and what it gives."
    if token.kind in (tokens.IF, tokens.PAY) and "_OR" in error.accepts:
        return f"{where}. A condition or a price stands before its steps, with a colon after it."
    return f"{where}, where the effect needs {wanted}."


@lark.v_args(inline=True)
class _Reader(lark.Transformer[lark.Token, Any]):
    """Makes a `Body` of each rule of the grammar, looking the words up."""

    def __init__(self, vocabulary: Vocabulary, steps: Sequence[Step]) -> None:
        super().__init__()
        self._vocabulary = vocabulary
        self._steps = {step.name: step for step in steps}

    def __default_token__(self, token: lark.Token) -> Any:
        return token.value

    def cell(self, *parts: Part) -> list[Part]:
        return list(parts)

    def part(self, trigger: Token | None, body: Body) -> Part:
        return (self._vocabulary.find(Trigger, trigger) if trigger else None), body

    def step(self, name: Token, *numbers_and_count: Token | None) -> Body:
        return (self._vocabulary.read_step(name, *numbers_and_count),)

    def steps(self, before: Body, after: Body) -> Body:
        return before + after

    def first_option(self, option: Body) -> list[Body]:
        return [option]

    def options(self, earlier: list[Body], option: Body) -> list[Body]:
        return [*earlier, option]

    def choice(self, options: list[Body]) -> Body:
        different = tuple(dict.fromkeys(options))
        return different[0] if len(different) == 1 else (Choice(different),)

    def or_guarded(self, earlier: list[Body], option: Body) -> Body:
        return self.choice([*earlier, option])

    def test(self, name: Token, comparison: Token, number: Token) -> tuple[Count, str, int]:
        return (
            self._vocabulary.find(Count, name),
            SAME_COMPARISON.get(comparison.text, comparison.text),
            read_number(number, 0, MOST_NUMBER, "a condition needs a number"),
        )

    def condition(self, *tests_and_body: Any) -> Body:
        body: Body = tests_and_body[-1]
        for count, comparison, number in reversed(tests_and_body[:-1]):
            body = (If(count, comparison, number, body),)
        return body

    def price(self, *either_way: Token) -> tuple[Count, Step, int]:
        name, amount = sorted(either_way, key=lambda token: token.kind == tokens.NUMBER)
        count = self._vocabulary.find(Count, name)
        if not count.paid_by:
            raise BadInput(f"{quoted(name)} can be counted, but cannot be paid.")
        step = self._steps[count.paid_by]
        return count, step, read_number(amount, 1, step.most, "a price needs an amount")

    def bought(self, price: tuple[Count, Step, int], body: Body) -> Body:
        return (Pay(*price, body),)
