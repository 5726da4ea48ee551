"""The rows of the card, tile and automata sheets, and the notation of costs and effects."""

import re
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from simkit.engine.game import Copies, Name, NamedRow, Points, Row
from simkit.errors import BadInput, choose
from simkit.games.pilzfest.cost import BLACK, COLOURS
from simkit.games.pilzfest.effects import EFFECTS
from simkit.games.pilzfest.rules import TARGETS

MOST_SYMBOLS = 20
MOST_EFFECTS = 10
UNMODELLED = "unmodelled"
INITIALS = {colour[0]: colour for colour in COLOURS[:BLACK]}
EFFECT_NAMES = [effect.name for effect in EFFECTS]


def read_cost(text: str) -> list[int]:
    """The symbols of a cost such as 'R/Y brown', each as a bit for every colour that pays it."""
    symbols = []
    for word in re.findall(r"[^\s,;+]+", re.sub(r"\s*/\s*", "/", text.lower())):
        if set(word) <= set(INITIALS):
            symbols += [_colour_bit(initial) for initial in word]
        else:
            symbols.append(sum({_colour_bit(part) for part in word.split("/")}))
    if not 1 <= len(symbols) <= MOST_SYMBOLS:
        raise BadInput(f"a cost has 1 to {MOST_SYMBOLS} symbols, not {len(symbols)}.")
    return symbols


def _colour_bit(word: str) -> int:
    if word == COLOURS[BLACK]:
        raise BadInput("black is never a cost: it is the tile that pays for any colour.")
    return 1 << COLOURS.index(INITIALS.get(word) or choose("colour", word, COLOURS[:BLACK]))


def read_effects(text: str) -> list[tuple[int, int]]:
    """The effects of a text such as 'explore 2 + clear_tile', as their numbers and amounts."""
    modelled = re.split(UNMODELLED, text, maxsplit=1, flags=re.IGNORECASE)[0]
    parts = [part.strip() for part in modelled.split("+") if part.strip()]
    if len(parts) > MOST_EFFECTS:
        raise BadInput(f"a card has at most {MOST_EFFECTS} effects, not {len(parts)}.")
    return [_read_effect(part) for part in parts]


def _read_effect(text: str) -> tuple[int, int]:
    name, amount = re.split(r"(?=[-\d])|$", text, maxsplit=1)
    number = EFFECT_NAMES.index(choose("effect", name.strip(), EFFECT_NAMES))
    effect = EFFECTS[number]
    if not effect.most:
        if amount:
            raise BadInput(f"the effect {effect.name} takes no amount.")
        return number, 0
    if not (amount.isdecimal() and 1 <= int(amount) <= effect.most):
        raise BadInput(f"the effect {effect.name} needs an amount from 1 to {effect.most}.")
    return number, int(amount)


class CardRow(NamedRow):
    cost: str = Field(max_length=500)
    points: Points
    spores: int = Field(ge=0, le=30)
    effect: str = Field(default="", max_length=1000)
    count: Copies = 1
    set: str = Field(default="", max_length=100)
    species: str = Field(default="", max_length=200)

    @field_validator("cost")
    @classmethod
    def _is_a_cost(cls, text: str) -> str:
        return " ".join(
            "/".join(key.upper() for bit, key in enumerate(INITIALS) if symbol >> bit & 1)
            for symbol in read_cost(text)
        )

    @field_validator("effect")
    @classmethod
    def _is_an_effect(cls, text: str) -> str:
        read_effects(text)
        return text

    @property
    def unmodelled(self) -> bool:
        return UNMODELLED in self.effect.lower()


class TileRow(Row):
    colour: Annotated[
        Literal["red", "green", "brown", "yellow", "black"],
        BeforeValidator(lambda word: choose("colour", str(word), COLOURS)),
    ]
    count: Copies
    insects: Copies = 0

    @property
    def key(self) -> str:
        return self.colour

    @model_validator(mode="after")
    def _has_a_tile_for_each_symbol(self) -> Self:
        if self.insects > self.count:
            raise BadInput(f"{self.insects} insect symbols do not fit on {self.count} tiles.")
        return self


class AutomataRow(Row):
    level: Annotated[Name, BeforeValidator(lambda word: str(word).lower())]
    card: int = Field(ge=1, le=1000)
    explore: int = Field(ge=0, le=10)
    actions: int = Field(ge=0, le=4)
    discount: int = Field(ge=0, le=MOST_SYMBOLS)
    spores: int = Field(ge=0, le=30)
    steps: int = Field(ge=0, le=8)
    target: Annotated[
        Literal["insect", "rival_mushroom", "rival_spores"],
        BeforeValidator(lambda word: choose("target", str(word), TARGETS)),
    ]

    @property
    def key(self) -> str:
        return f"{self.level} {self.card}"
