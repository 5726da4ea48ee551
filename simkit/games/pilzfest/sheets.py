"""The rows of the card, tile and automata sheets."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    SerializationInfo,
    ValidationInfo,
    field_serializer,
    field_validator,
    model_validator,
)

from simkit.engine.rule_set import (
    GERMAN,
    Copies,
    Lever,
    Name,
    NamedRow,
    Points,
    Row,
    Totals,
    copies_of,
)
from simkit.errors import BadInput
from simkit.games.pilzfest.cost import BLACK, COLOURS, ONLY_BLACK
from simkit.games.pilzfest.notation import (
    ANY,
    GERMAN_ANY,
    GERMAN_COLOURS,
    INITIALS,
    MOST_SYMBOLS,
    choose_in_either_language,
    colours_of,
    read_cost,
)
from simkit.games.pilzfest.rules import TARGETS
from simkit.games.pilzfest.words import LANGUAGE
from simkit.kit.effects import EffectRow
from simkit.kit.effects.effect import MOST_CHARACTERS
from simkit.kit.effects.language import UNMODELLED
from simkit.names import counted, normalize_name

GERMAN_TARGETS = {
    **dict.fromkeys(["Insekt", "Insekten"], "insect"),
    **dict.fromkeys(["fremder Pilz", "gegnerischer Pilz"], "rival_mushroom"),
    **dict.fromkeys(["fremde Sporen", "gegnerische Sporen"], "rival_spores"),
}


class CardRow(EffectRow, NamedRow):
    """A row of the card sheet: one mushroom card and the number of its copies."""

    cost: str = Field(max_length=500)
    """Words or initials: brown green green, or B 2G. R/Y takes either; black and any work too."""
    points: Points
    """Scored on fruiting."""
    spores: int = Field(ge=0, le=30)
    """Spread by each sporulation."""
    effect: str = Field(default="", max_length=MOST_CHARACTERS)
    """What it does, as in explore 3 + clear_tile, or on fruit: gain_insects 1 or draw_cards 2."""
    count: Copies = 1
    """Copies in the deck; 1 if left empty."""
    set: str = Field(default="", max_length=100)
    """A label. Cards whose set is not the first card's are judged as an expansion."""
    species: str = Field(default="", max_length=200)
    """The scientific name."""

    language = LANGUAGE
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
    def _normalise_cost(cls, text: str, info: ValidationInfo) -> str:
        initials = {colour: initial.upper() for initial, colour in INITIALS.items()}
        return " ".join(
            "/".join(initials.get(colour, colour) for colour in colours_of(symbol))
            for symbol in read_cost(text, german=info.context == GERMAN)
        )

    @field_serializer("cost")
    def _write_cost(self, cost: str, info: SerializationInfo) -> str:
        """Write the colours out for a German sheet, in which G could be Grün or Gelb."""
        if info.context != GERMAN:
            return cost
        words = {colour: word for word, colour in reversed(GERMAN_COLOURS.items())}
        words[ANY] = GERMAN_ANY
        return " ".join(
            "/".join(words[colour] for colour in colours_of(symbol)) for symbol in read_cost(cost)
        )

    @property
    def unmodelled(self) -> bool:
        """Whether the card has an effect that simkit does not play."""
        return bool(self.does.unmodelled)

    def amount_in(self, column: str) -> int | None:
        """Return the number in `column`: the symbols of the cost, or the first effect's amount."""
        if column == "cost":
            return len(self.cost.split())
        return super().amount_in(column)

    def with_amount(self, column: str, amount: int) -> Self:
        """Return a copy with `amount` in `column`. A cost repeats or drops its last symbol."""
        if column == "cost":
            symbols = self.cost.split()
            return self.but(cost=" ".join((symbols + symbols[-1:] * amount)[:amount]))
        return super().with_amount(column, amount)

    def is_as_good(self, other: Self, lever: Lever) -> bool:
        """Return whether this card is as good as `other` in the column of `lever`.

        A cost is if any spores that pay the other's also pay it. An effect is if it does all that
        the other's does.
        """
        if lever.column == "cost":
            return _pays_for(read_cost(other.cost), read_cost(self.cost))
        return super().is_as_good(other, lever)

    def in_words(self) -> str:
        """Return the card's cost, points, spores, effects and copies in words."""
        cost = ", ".join(" or ".join(colours_of(symbol)) for symbol in read_cost(self.cost))
        parts = [f"costs {cost}", counted(self.points, "point"), counted(self.spores, "spore")]
        if self.count != 1:
            parts.append(f"{self.count:,} copies")
        if not self.effect:
            return "; ".join([*parts, "no effect"])
        return f"{'; '.join(parts)}. {self.does.sentences}"

    @classmethod
    def totals(cls, rows: Sequence[Self]) -> Totals:
        """Return the cards and points in `rows`, and their counts by cost, colour and effect."""
        sizes: Counter[int] = Counter()
        effects: Counter[str] = Counter()
        demand = dict.fromkeys(COLOURS[:BLACK], 0.0)
        for row in rows:
            symbols = [colours_of(symbol) for symbol in read_cost(row.cost)]
            sizes[len(symbols)] += row.count
            for colours in symbols:
                for colour in colours:
                    demand[colour] = demand.get(colour, 0) + row.count / len(colours)
            names = [each.step.name for each in row.does.steps]
            if row.unmodelled:
                names.append(UNMODELLED)
            effects.update(dict.fromkeys(names or ["none"], row.count))
        return {
            "cards": copies_of(rows),
            "different cards": len(rows),
            "points": sum(row.points * row.count for row in rows),
            "cards by cost": {counted(size, "symbol"): sizes[size] for size in sorted(sizes)},
            "symbols by colour": {colour: round(share, 1) for colour, share in demand.items()},
            "cards by effect": dict(effects.most_common()),
        }


def _pays_for(paid: Sequence[int], cost: Sequence[int]) -> bool:
    """Return whether each symbol of `cost` has its own in `paid`, all of whose colours it takes."""
    left = sorted((symbol | ONLY_BLACK for symbol in paid), key=int.bit_count, reverse=True)
    for symbol in sorted((symbol | ONLY_BLACK for symbol in cost), key=int.bit_count):
        fitting = [each for each in left if each & symbol == each]
        if not fitting:
            return False
        left.remove(fitting[0])
    return True


class TileRow(Row):
    """A row of the tile sheet: all the tiles of one colour."""

    colour: Annotated[
        Literal["red", "green", "brown", "yellow", "black"],
        BeforeValidator(
            lambda word: choose_in_either_language("colour", word, COLOURS, GERMAN_COLOURS)
        ),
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
        """The colour, by which `--set` names this row."""
        return self.colour

    @model_validator(mode="after")
    def _check_insects_fit(self) -> Self:
        if self.insects > self.count:
            raise BadInput(f"{self.insects} insect symbols do not fit on {self.count} tiles.")
        return self

    def in_words(self) -> str:
        """Return in words how many tiles there are, and how many show an insect."""
        return f"{counted(self.count, 'tile')}, {self.insects} with an insect"

    @classmethod
    def totals(cls, rows: Sequence[Self]) -> Totals:
        """Return the number of tiles in `rows`, and of those with an insect."""
        return {"tiles": copies_of(rows), "with an insect": sum(row.insects for row in rows)}


def _read_level(word: object) -> str:
    return GERMAN_COLOURS.get(normalize_name(str(word)), str(word).lower())


class AutomataRow(Row):
    """A row of the automata sheet: one card of one level."""

    level: Annotated[Name, BeforeValidator(_read_level)]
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
        BeforeValidator(
            lambda word: choose_in_either_language("target", word, TARGETS, GERMAN_TARGETS)
        ),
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
        """The level and the card's number, by which `--set` names this row."""
        return f"{self.level} {self.card}"

    def in_words(self) -> str:
        """Return in words what the automata does with this card."""
        return (
            f"lays {counted(self.explore, 'tile')}; {counted(self.actions, 'action')}; "
            f"skips {counted(self.discount, 'symbol')}; spreads {counted(self.spores, 'spore')}; "
            f"{counted(self.steps, 'step')} toward {self.target.replace('_', ' ')}"
        )

    @classmethod
    def totals(cls, rows: Sequence[Self]) -> Totals:
        """Return the number of cards in `rows`, in all and by level."""
        return {"cards": len(rows), "cards by level": Counter(row.level for row in rows)}
