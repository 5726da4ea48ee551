"""The rows of the card, tile and automata sheets, and the notation of costs and effects."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from simkit.engine.game import GERMAN, Copies, Name, NamedRow, Points, Row, Totals, copies_of
from simkit.errors import BadInput, choose
from simkit.games.pilzfest.cost import BLACK, COLOURS
from simkit.games.pilzfest.effects import EFFECTS
from simkit.games.pilzfest.rules import TARGETS
from simkit.names import DASHES, counted, means_nothing, plain

MOST_SYMBOLS = 20
MOST_EFFECTS = 10
MOST_AMOUNT_OFFERED = 4
UNMODELLED = "unmodelled"
INITIALS = {colour[0]: colour for colour in COLOURS[:BLACK]}
EFFECT_NAMES = [effect.name for effect in EFFECTS]
LONGEST_EFFECT_TEXT = 1000

BETWEEN_COSTS = re.compile(r"[,;+&]|\b(?:and|und)\b")
EITHER = re.compile(r"\s*(?:/|\b(?:or|oder)\b)\s*")
MULTIPLIER = re.compile(r"((?:[x*:]\s*)?\d+(?:\s*[x*])?)")
COST_SIGNS = str.maketrans(dict.fromkeys("()[]{}", " ") | {"\N{MULTIPLICATION SIGN}": "x"})

# A cell's line breaks have become spaces by now, so a known name starts a new effect, as does any
# word after an amount.
ANY_EFFECT = "|".join(name.replace("_", r"[\s_-]*") for name in EFFECT_NAMES)
BETWEEN_EFFECTS = re.compile(
    rf"\+(?!\d)|[;&]|,(?!\d)|\b(?:and|und|then)\b|\s(?={ANY_EFFECT})|(?<=\d)\s(?=[^\W\d])",
    re.IGNORECASE,
)
BULLETS = DASHES + "\N{BULLET}*. "
NO_EFFECT = ("noeffect", "keineffekt", "keinewirkung", "ohneeffekt", "ohnewirkung")

GERMAN_COLOURS = {
    "rot": "red",
    "grün": "green",
    "gruen": "green",
    "braun": "brown",
    "gelb": "yellow",
    "schwarz": "black",
}
GERMAN_TARGETS = {
    **dict.fromkeys(["Insekt", "Insekten"], "insect"),
    **dict.fromkeys(["fremder Pilz", "gegnerischer Pilz"], "rival_mushroom"),
    **dict.fromkeys(["fremde Sporen", "gegnerische Sporen"], "rival_spores"),
}


def _either_language(
    kind: str, word: object, english: Sequence[str], german: Mapping[str, str]
) -> str:
    translated = {plain(each): meaning for each, meaning in german.items()}
    return translated.get(plain(str(word))) or choose(kind, str(word), english)


@lru_cache(maxsize=1024)  # a search reads the same deck for each of its variants
def read_cost(text: str, german: bool = False) -> tuple[int, ...]:
    """The symbols of a cost such as 'R/Y 2 brown', each as a bit for every colour that pays it."""
    tidied = EITHER.sub("/", text.lower().translate(COST_SIGNS))
    terms = [term for part in BETWEEN_COSTS.split(tidied) for term in _cost_terms(part.strip())]
    words = {word for symbol, _ in terms for word in symbol.split("/")}
    if "g" in words and (german or words & GERMAN_COLOURS.keys()):
        raise BadInput("in German, G may be Grün or Gelb. Write the colour out.")
    size = sum(times for _, times in terms)
    if not 1 <= size <= MOST_SYMBOLS:
        raise BadInput(f"a cost has 1 to {MOST_SYMBOLS} symbols, not {size}.")
    bits = {symbol: sum({_colour_bit(word) for word in symbol.split("/")}) for symbol, _ in terms}
    return tuple(bits[symbol] for symbol, times in terms for _ in range(times))


def _cost_terms(text: str) -> list[tuple[str, int]]:
    """Each symbol in a part of a cost that has no commas, and how many times it is needed."""
    if re.search(r"\d/|/\d", text):
        raise BadInput(f"'{text}' cannot be played: a / joins single colours, as in 2 R/Y.")
    pieces = MULTIPLIER.split(text)
    words = [piece.split() for piece in pieces[::2]]  # before, between and after the numbers
    times: dict[tuple[int, int], int] = {}  # by a word's place in those lists
    for at, multiplier in enumerate(pieces[1::2]):
        before, after = (at, len(words[at]) - 1), (at + 1, 0)
        if words[at] and before not in times:
            is_before = not words[at + 1] or _counts_the_colour_before(pieces, 2 * at + 1)
        elif words[at + 1]:
            is_before = False
        else:
            raise BadInput(f"a number in '{text}' has no colour. Write it as in 2 red, 1 green.")
        times[before if is_before else after] = int(re.sub(r"\D", "", multiplier))
    terms = []
    for at, run in enumerate(words):
        for place, word in enumerate(run):
            symbols = list(word) if set(word) <= set(INITIALS) else [word]
            if len(symbols) > 1 and (at, place) in times:
                raise _unclear_cost(text)
            terms += [(symbol, times.get((at, place), 1)) for symbol in symbols]
    return terms


def _counts_the_colour_before(pieces: list[str], at: int) -> bool:
    """Whether the number pieces[at], which stands between two colours, belongs to the first."""
    before, multiplier, after = pieces[at - 1 : at + 2]
    clues = [
        (not multiplier[0].isdecimal(), not multiplier[-1].isdecimal()),  # R x2 G, or R 2x G
        (not before[-1].isspace(), not after[0].isspace()),  # R2 G, or R 2G
        (not pieces[-1], not pieces[0]),  # R 2 G 1, or 1 R 2 G
    ]
    for points_back, points_on in clues:
        if points_back != points_on:
            return points_back
    raise _unclear_cost("".join(pieces))


def _unclear_cost(text: str) -> BadInput:
    return BadInput(
        f"in '{text}' it is not clear which colour a number belongs to. "
        "Put commas between the colours, as in 2 red, 1 green."
    )


def _colour_bit(word: str) -> int:
    if GERMAN_COLOURS.get(word, word) == COLOURS[BLACK]:
        raise BadInput("black is never a cost: it is the tile that pays for any colour.")
    colour = INITIALS.get(word) or _either_language("colour", word, COLOURS[:BLACK], GERMAN_COLOURS)
    return 1 << COLOURS.index(colour)


def _colours(symbol: int) -> list[str]:
    return [colour for bit, colour in enumerate(COLOURS) if symbol >> bit & 1]


@lru_cache(maxsize=1024)
def read_effects(text: str) -> tuple[tuple[int, int], ...]:
    """The effects of a text such as 'explore 2 + clear_tile', as their numbers and amounts."""
    modelled, _ = _split_unmodelled(text)
    if re.search(r"\s[/|]\s|\b(or|oder)\b", modelled, re.IGNORECASE):
        raise BadInput("a choice between effects cannot be played. Join effects with +.")
    pieces = (piece.strip(BULLETS) for piece in BETWEEN_EFFECTS.split(modelled))
    parts = [part for part in pieces if not (means_nothing(part) or plain(part) in NO_EFFECT)]
    if len(parts) > MOST_EFFECTS:
        raise BadInput(f"a card has at most {MOST_EFFECTS} effects, not {len(parts)}.")
    return tuple(_read_effect(part) for part in parts)


def _split_unmodelled(text: str) -> tuple[str, str]:
    """The text before the word `unmodelled`, and the text from that word on."""
    found = re.search(UNMODELLED, text, re.IGNORECASE)
    return (text[: found.start()], text[found.start() :]) if found else (text, "")


def _read_effect(text: str) -> tuple[int, int]:
    name, amount = re.split(r"(?=-?\d)|$", re.sub(r"\sx(?=\s?\d)", " ", text), maxsplit=1)
    number = EFFECT_NAMES.index(choose("effect", name.strip() or text, EFFECT_NAMES))
    amount = amount.removesuffix(")")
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
    """Colours as words or initials: brown green green, B G G or B 2G. R/Y takes either colour."""
    points: Points
    """Scored on fruiting."""
    spores: int = Field(ge=0, le=30)
    """Spread by each sporulation."""
    effect: str = Field(default="", max_length=LONGEST_EFFECT_TEXT)
    """What it does on decomposing. Join several with +, as in explore 3 + clear_tile."""
    count: Copies = 1
    """Copies in the deck; 1 if left empty."""
    set: str = Field(default="", max_length=100)
    """A label. Cards whose set is not the first card's are judged as an expansion."""
    species: str = Field(default="", max_length=200)
    """The scientific name."""

    label_columns = ("set", "species")
    german_tabs = ("Karten", "Pilzkarten", "Pilze")
    german_headings: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(["Karte", "Kartenname", "Pilz"], "name"),
        **dict.fromkeys(["Kosten"], "cost"),
        **dict.fromkeys(["Punkte", "Siegpunkte"], "points"),
        **dict.fromkeys(["Sporen"], "spores"),
        **dict.fromkeys(["Effekt", "Wirkung", "Fähigkeit"], "effect"),
        **dict.fromkeys(["Anzahl", "Kopien", "Exemplare"], "count"),
        **dict.fromkeys(["Erweiterung"], "set"),
        **dict.fromkeys(["Art", "Spezies", "Wissenschaftlicher Name"], "species"),
    }

    @field_validator("cost")
    @classmethod
    def _is_a_cost(cls, text: str, info: ValidationInfo) -> str:
        return " ".join(
            "/".join(colour[0].upper() for colour in _colours(symbol))
            for symbol in read_cost(text, german=info.context == GERMAN)
        )

    @field_validator("effect")
    @classmethod
    def _is_an_effect(cls, text: str) -> str:
        effects = [_effect_text(*effect) for effect in read_effects(text)]
        _, unmodelled = _split_unmodelled(text)
        return " + ".join(filter(None, [*effects, unmodelled]))[:LONGEST_EFFECT_TEXT]

    @property
    def unmodelled(self) -> bool:
        return UNMODELLED in self.effect.lower()

    @classmethod
    def drop_downs(cls) -> dict[str, Sequence[str]]:
        offered = [
            _effect_text(number, amount)
            for number, effect in enumerate(EFFECTS)
            for amount in range(1, min(effect.most, MOST_AMOUNT_OFFERED) + 1) or [0]
        ]
        return {"effect": [*offered, UNMODELLED]}

    def in_words(self) -> str:
        cost = ", ".join(" or ".join(_colours(symbol)) for symbol in read_cost(self.cost))
        effects = [_effect_text(*effect).replace("_", " ") for effect in read_effects(self.effect)]
        effects += ["an effect that is not played"] * self.unmodelled
        parts = [f"costs {cost}", counted(self.points, "point"), counted(self.spores, "spore")]
        parts.append(" and ".join(effects) or "no effect")
        return "; ".join(parts if self.count == 1 else [*parts, f"{self.count:,} copies"])

    @classmethod
    def totals(cls, rows: Sequence[Self]) -> Totals:
        sizes: Counter[int] = Counter()
        effects: Counter[str] = Counter()
        demand = dict.fromkeys(COLOURS[:BLACK], 0.0)
        for row in rows:
            symbols = [_colours(symbol) for symbol in read_cost(row.cost)]
            sizes[len(symbols)] += row.count
            for colours in symbols:
                for colour in colours:
                    demand[colour] += row.count / len(colours)
            names = [EFFECT_NAMES[number] for number, _ in read_effects(row.effect)]
            names += [UNMODELLED] * row.unmodelled
            effects.update(dict.fromkeys(names or ["none"], row.count))
        return {
            "cards": copies_of(rows),
            "different cards": len(rows),
            "points": sum(row.points * row.count for row in rows),
            "cards by cost": {counted(size, "symbol"): sizes[size] for size in sorted(sizes)},
            "symbols by colour": {colour: round(share, 1) for colour, share in demand.items()},
            "cards by effect": dict(effects.most_common()),
        }


def _effect_text(number: int, amount: int) -> str:
    return f"{EFFECT_NAMES[number]} {amount}" if amount else EFFECT_NAMES[number]


class TileRow(Row):
    colour: Annotated[
        Literal["red", "green", "brown", "yellow", "black"],
        BeforeValidator(lambda word: _either_language("colour", word, COLOURS, GERMAN_COLOURS)),
    ]
    """A black tile pays for any colour."""
    count: Copies
    """Tiles of this colour."""
    insects: Copies = 0
    """How many of them show an insect."""

    other_headings: ClassVar[Mapping[str, str]] = {**Row.other_headings, "color": "colour"}
    german_tabs = ("Plättchen", "Plaettchen")
    german_headings: ClassVar[Mapping[str, str]] = {
        "Farbe": "colour",
        "Anzahl": "count",
        "Insekten": "insects",
    }

    @property
    def key(self) -> str:
        return self.colour

    @model_validator(mode="after")
    def _has_a_tile_for_each_symbol(self) -> Self:
        if self.insects > self.count:
            raise BadInput(f"{self.insects} insect symbols do not fit on {self.count} tiles.")
        return self

    def in_words(self) -> str:
        return f"{counted(self.count, 'tile')}, {self.insects} with an insect"

    @classmethod
    def totals(cls, rows: Sequence[Self]) -> Totals:
        return {"tiles": copies_of(rows), "with an insect": sum(row.insects for row in rows)}


def _level(word: object) -> str:
    return GERMAN_COLOURS.get(plain(str(word)), str(word).lower())


class AutomataRow(Row):
    level: Annotated[Name, BeforeValidator(_level)]
    """The rows of one level are a deck for --automata LEVEL. A new name adds a level."""
    card: int = Field(ge=1, le=1000)
    """The card's number in its level."""
    explore: int = Field(ge=0, le=10)
    """Free tiles laid before the actions."""
    actions: int = Field(ge=0, le=4)
    """Actions this turn."""
    discount: int = Field(ge=0, le=MOST_SYMBOLS)
    """Symbols that it may skip when fruiting."""
    spores: int = Field(ge=0, le=30)
    """Spread by its mother."""
    steps: int = Field(ge=0, le=8)
    """Its mother's longest move."""
    target: Annotated[
        Literal["insect", "rival_mushroom", "rival_spores"],
        BeforeValidator(lambda word: _either_language("target", word, TARGETS, GERMAN_TARGETS)),
    ]
    """What its mother walks toward."""

    german_tabs = ("Automa", "Automat", "Automaten")
    german_headings: ClassVar[Mapping[str, str]] = {
        "Stufe": "level",
        "Karte": "card",
        "Erkunden": "explore",
        "Aktionen": "actions",
        "Rabatt": "discount",
        "Sporen": "spores",
        "Schritte": "steps",
        "Ziel": "target",
    }

    @property
    def key(self) -> str:
        return f"{self.level} {self.card}"

    def in_words(self) -> str:
        return (
            f"lays {counted(self.explore, 'tile')}; {counted(self.actions, 'action')}; "
            f"skips {counted(self.discount, 'symbol')}; spreads {counted(self.spores, 'spore')}; "
            f"{counted(self.steps, 'step')} toward {self.target.replace('_', ' ')}"
        )

    @classmethod
    def totals(cls, rows: Sequence[Self]) -> Totals:
        return {"cards": len(rows), "cards by level": Counter(row.level for row in rows)}
