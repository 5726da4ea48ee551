"""What a designer can edit: the rule values, and the rows of the card sheet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from operator import not_
from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from simkit.engine.rule_set import Copies, Model, NamedRow, Points, Totals, copies_of
from simkit.errors import BadInput, resolve_name
from simkit.games.fungi.words import LANGUAGE, WILD
from simkit.kit.effects import EffectRow
from simkit.kit.effects.effect import MOST_CHARACTERS
from simkit.names import counted, normalize_name

Kind = Literal["mushroom", "seasoning", "pan", "basket", "moon", "poison", "special"]
GERMAN_KINDS = {
    "pilz": "mushroom",
    "gewürz": "seasoning",
    "gewuerz": "seasoning",
    "zutat": "seasoning",
    "pfanne": "pan",
    "korb": "basket",
    "mond": "moon",
    "gift": "poison",
    "giftpilz": "poison",
    "sonderkarte": "special",
    "spezial": "special",
}
NUMBER_COLUMNS = ("points", "sticks", "night", "needs")
COLUMNS_BY_KIND = {"mushroom": ("points", "sticks", "night"), "seasoning": ("points", "needs")}
# The triggers that can come about, beside the `on take` of every card.
TRIGGERS_BY_KIND = {
    "mushroom": ("on cook", "on sell", "at end"),
    "seasoning": ("on cook", "at end"),
    "basket": ("at end",),
    "special": ("at end",),
}


class Values(Model):
    """The rule values of Fungi: the numbers and options that a designer can change."""

    forest_size: int = Field(ge=1, le=50)
    """Cards that lie face up in the forest."""
    free_positions: int = Field(ge=1, le=50)
    """Forest positions that cost no sticks."""
    sticks_per_position: int = Field(ge=0, le=50)
    """Sticks paid for each position beyond the free ones."""
    decay_size: int = Field(ge=1, le=50)
    """Cards that the decay pile holds before it is discarded."""
    dealt_cards: int = Field(ge=0, le=50)
    """Cards dealt to each player."""
    starting_pans: int = Field(ge=0, le=50)
    """Pans that each player starts with, laid."""
    sticks: int = Field(ge=0, le=1000)
    """Sticks in the game."""
    hand_limit: int = Field(ge=1, le=50)
    """Cards that a hand holds."""
    basket_room: int = Field(ge=0, le=50)
    """What each basket adds to the hand limit."""
    poison_penalty: int = Field(ge=0, le=50)
    """What poison takes from the hand limit."""
    poison_turns: int = Field(ge=0, le=50)
    """The player's further turns for which poison lasts."""
    cook_minimum: int = Field(ge=1, le=50)
    """Fewest mushrooms that can be cooked."""
    sell_minimum: int = Field(ge=1, le=50)
    """Fewest mushrooms that can be sold."""
    night_mushrooms: int = Field(ge=1, le=10)
    """Mushrooms that a night card counts as."""
    cook_with_pan_from_hand: bool
    """Whether a pan from the hand can be cooked in at once."""
    decay_must_fit_poisoned_limit: bool
    """Whether a hand must fit the reduced limit to take a decay pile with a fly agaric."""
    # Runs stored without this value are played with its default, so the default must not change.
    sell_lone_night_card: bool = True
    """Whether one night card can be sold with no other card, as it counts as two mushrooms."""


def _parse_kind(word: object) -> str:
    """Return the kind of card that `word` names, in English or German."""
    german_word = normalize_name(str(word))
    if german_word in GERMAN_KINDS:
        return GERMAN_KINDS[german_word]
    return resolve_name("kind", str(word), get_args(Kind))


class CardRow(EffectRow, NamedRow):
    """One row of the card sheet, which describes all the copies of one card."""

    kind: Annotated[Kind, BeforeValidator(_parse_kind)]
    """How the card plays, whatever its name."""
    count: Copies
    """Copies, including the starting pans but not night cards."""
    points: Points = 0
    """Score for each mushroom or seasoning cooked."""
    sticks: Points = 0
    """Sticks for each mushroom sold."""
    night: Copies = 0
    """Night cards of the species."""
    needs: int = Field(default=0, ge=0, le=50)
    """Mushrooms of a dish that one seasoning uses up."""
    # Last, and left out when empty, so that a plan without effects is stored as it always was.
    effect: str = Field(default="", max_length=MOST_CHARACTERS, exclude_if=not_)
    """What it does, as in gain_sticks 2, or on cook: draw_cards 1. Printed cards have none."""

    language = LANGUAGE
    german_tabs = ("Karten",)
    german_headings: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(["Karte", "Kartenname"], "name"),
        **dict.fromkeys(["Art", "Typ"], "kind"),
        **dict.fromkeys(["Anzahl", "Kopien", "Exemplare"], "count"),
        **dict.fromkeys(["Punkte", "Siegpunkte"], "points"),
        **dict.fromkeys(["Stöcke", "Stoecke", "Stöckchen"], "sticks"),
        **dict.fromkeys(["Nacht", "Nachtkarten"], "night"),
        **dict.fromkeys(["Braucht", "Benötigt"], "needs"),
        **dict.fromkeys(["Effekt", "Wirkung", "Fähigkeit"], "effect"),
    }

    @model_validator(mode="after")
    def _check_columns_fit_kind(self) -> Self:
        for column in NUMBER_COLUMNS:
            if getattr(self, column) and column not in COLUMNS_BY_KIND.get(self.kind, ()):
                hint = " Write what it does under 'effect'." if self.kind == "special" else ""
                raise BadInput(f"a {self.kind} has no '{column}'. Leave that cell empty.{hint}")
        return self

    @model_validator(mode="after")
    def _check_effect_fits_kind(self) -> Self:
        if self.is_wild and self.kind != "special":
            raise BadInput(f"a {self.kind} cannot be {WILD}. Give it the kind special.")
        possible = ["on take", *TRIGGERS_BY_KIND.get("mushroom" if self.is_wild else self.kind, ())]
        for trigger in self.does.parts:
            if trigger.name not in possible:
                card = f"special that is not {WILD}" if self.kind == "special" else self.kind
                raise BadInput(
                    f"'{trigger.name}' never happens to a {card}. It can have: "
                    f"{', '.join(possible)}."
                )
        return self

    @property
    def is_wild(self) -> bool:
        """Whether the card stands in for any mushroom."""
        return any(each.step.name == WILD for each in self.does.steps)

    def amount_in(self, column: str) -> int | None:
        """Return the number in `column`, or None for one that a special card does not use."""
        if column in NUMBER_COLUMNS and self.kind == "special":
            return None
        return super().amount_in(column)

    def in_words(self) -> str:
        """Return the row as a phrase that a person can compare with the printed card."""
        summary = f"{self.count} x {self.kind}"
        points = counted(self.points, "point")
        if self.kind == "mushroom":
            sticks, nights = counted(self.sticks, "stick"), counted(self.night, "night card")
            summary += f"; cooks for {points}; sells for {sticks}; {nights}"
        elif self.kind == "seasoning":
            summary += f"; adds {points} to {counted(self.needs, 'mushroom')}"
        return f"{summary}. {self.does.sentences}" if self.effect else summary

    @classmethod
    def totals(cls, rows: Sequence[Self]) -> Totals:
        """Count the cards in `rows`: all copies, different cards, night cards and each kind."""
        return {
            "cards": copies_of(rows),
            "different cards": len(rows),
            "night cards": sum(row.night for row in rows),
            "cards by kind": Counter(row.kind for row in rows for _ in range(row.count)),
        }
