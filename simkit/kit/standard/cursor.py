"""Going through card text word by word, however a person has spaced and punctuated it."""

import re
from collections.abc import Iterable, Mapping
from typing import NoReturn, TypeVar

from simkit.errors import BadInput
from simkit.kit.effects.tokens import Token
from simkit.kit.effects.vocabulary import MOST_NUMBER, quoted
from simkit.kit.standard.lexicon import hint, stem
from simkit.names import DASHES, normalize_name

T = TypeVar("T")

PIECE = re.compile(
    rf"""(?P<name>["\u201c\u201e][^"\u201c\u201d]+["\u201c\u201d])
    | (?P<owns>['\u2019]s\b|(?<=s)['\u2019](?!\w))
    | (?P<word>[^\W\d_]+(?:['\u2019]t\b)?)
    | (?P<number>\d+(?:[.,]\d+)?)
    | (?P<minus>(?<![^\W\d])[{DASHES}](?=\s?\$?\d))
    | (?P<sign>[<>!=]=|\n|[^{DASHES}\s\w'"*\u2018\u2019\u201c\u201d\u200b-\u200f\ufe0f\ufeff])""",
    re.VERBOSE,
)
SAME_SIGN = {"[": "(", "]": ")", "&": "and", "\u2022": ";", "\n": ".", "!": ".", "|": "/"}
SAME_SIGN |= {"==": "=", "\u2264": "<=", "\u2265": ">=", "\u2260": "!="}
SAME_WORD = {"opponent": "rival", "opponents": "rivals", "enemy": "rival", "enemies": "rivals"}
SAME_WORD |= {"an": "a", "every": "each", "whenever": "when", "cannot": "cant"}
NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
STOPS = (".", ";")
END = ""
NOT_TYPED = -1  # the start of a token that a keyword stands for
MOST_WORDS_IN_A_NAME = 8


class Cursor:
    """A place in a `text`. Each token's kind is its word or sign in one spelling.

    Each of the `keywords` is replaced by the text that it stands for.

    Attributes:
        at: The position of the next token. Set it back to undo what has been taken.
    """

    def __init__(self, text: str, keywords: Mapping[str, str]) -> None:
        self.tokens: list[Token] = []
        self.at = 0
        for piece in PIECE.finditer(text):
            key = _key_of(piece)
            if key in STOPS and (not self.tokens or self.tokens[-1].kind in (*STOPS, ":")):
                if key == ";" and self.tokens and self.tokens[-1].kind == ".":
                    self.tokens[-1] = Token(key, piece[0], piece.start())
            else:
                self.tokens.append(Token(key, piece[0], piece.start()))
        while keywords and self.peek() != END:
            start, meaning = self.at, self.take_from(keywords)
            if meaning is None:
                self.at += 1
            else:
                put = [token._replace(start=NOT_TYPED) for token in Cursor(meaning, {}).tokens]
                self.tokens[start : self.at], self.at = put, start + len(put)
        self.at = 0

    def peek(self, ahead: int = 0) -> str:
        """Return the next word, or the one so far `ahead` of it, or `END`."""
        at = self.at + ahead
        return self.tokens[at].kind if at < len(self.tokens) else END

    def sees(self, *phrases: str) -> str:
        """Return the first of `phrases` that comes next, or ""."""
        for phrase in phrases:
            if all(self.peek(ahead) == word for ahead, word in enumerate(phrase.split())):
                return phrase
        return ""

    def take(self, *phrases: str) -> str:
        """Go past the first of `phrases` that comes next, and return it, or else ""."""
        phrase = self.sees(*phrases)
        self.at += len(phrase.split())
        return phrase

    def need(self, *phrases: str) -> str:
        """Take one of `phrases`, or raise BadInput."""
        return self.take(*phrases) or self.refuse(f"'{phrases[0]}'")

    def take_from(self, words: Mapping[str, T]) -> T | None:
        """Go past the longest of `words`, which are by stem, and return what it stands for."""
        found, letters, first = None, "", self.at
        for last, token in enumerate(self.tokens[first : first + MOST_WORDS_IN_A_NAME], first):
            is_sign = not any(map(str.isalnum, token.text))
            if is_sign and letters:
                break
            letters += token.text
            if stem(letters) in words:
                found, self.at = words[stem(letters)], last + 1
            if is_sign:
                break
        return found

    def sees_from(self, words: Mapping[str, T]) -> T | None:
        """Return what `take_from` would for these `words`, and stay here."""
        start, found = self.at, self.take_from(words)
        self.at = start
        return found

    def number(self) -> int | None:
        """Take a whole number, in digits or as a word, if one comes next."""
        word = self.peek()
        if word in NUMBERS:
            self.at += 1
            return NUMBERS.index(word)
        if not word[:1].isdecimal():
            return None
        if not word.isdecimal() or int(word) > MOST_NUMBER:
            raise BadInput(f"{self.quote()} must be a whole number up to {MOST_NUMBER}.")
        self.at += 1
        return int(word)

    def rest_of_sentence(self) -> list[str]:
        """Return the words from here to the next full stop or semicolon."""
        words: list[str] = []
        while self.peek(len(words)) not in (*STOPS, END):
            words.append(self.peek(len(words)))
        return words

    def typed_since(self, start: int) -> str:
        """Return the text from the token at `start` up to here."""
        words = " ".join(token.text for token in self.tokens[start : self.at])
        return re.sub(" (?=['\u2019])", "", words)

    def quote(self, ahead: int = 0) -> str:
        """Return the next token, or the one so far `ahead` of it, in quotes for a message."""
        return quoted(self.tokens[self.at + ahead])

    def refuse(self, wanted: str) -> NoReturn:
        """Raise BadInput, because what comes next is not what is `wanted`."""
        if self.peek() == END:
            raise BadInput(
                f"the effect breaks off after {self.quote(-1)}, where it needs {wanted}."
            )
        if self.at == 0:
            raise BadInput(f"an effect cannot begin with {self.quote()}.")
        raise BadInput(
            f"{self.quote()} cannot follow {self.quote(-1)}, where the effect needs {wanted}."
        )

    def unknown(self, kind: str, valid: Iterable[str]) -> NoReturn:
        """Raise BadInput, because the next word is none of the `valid` ones of its `kind`."""
        if not self.peek().isalpha():
            self.refuse(f"a {kind}")
        raise BadInput(f"unknown {kind} {self.quote()}. {hint(self.peek(), valid)}")


def _key_of(piece: re.Match[str]) -> str:
    if piece.lastgroup == "word":
        word = normalize_name(piece[0])
        return SAME_WORD.get(word, word)
    return {"owns": "'s", "minus": "-"}.get(str(piece.lastgroup)) or SAME_SIGN.get(
        piece[0], piece[0]
    )
