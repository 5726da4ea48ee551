"""What a game declares about itself. Nothing outside its folder knows more."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Self,
    TypeVar,
    get_args,
    get_origin,
)

from pydantic import BaseModel, ConfigDict, Field

from simkit.engine.chance import Chance
from simkit.engine.features import Appraiser, Features
from simkit.engine.log import EVENTS, Log
from simkit.engine.picture import Picture
from simkit.engine.state import State
from simkit.names import counted

CARDS = "cards"
AUTOMATA = "automata"
GERMAN = "german"  # the context in which the rows under a German header are validated
MOST_ROWS = 1000
MOST_COPIES = 10_000

Name = Annotated[str, Field(min_length=1, max_length=100)]
Points = Annotated[int, Field(ge=0, le=1000)]
Copies = Annotated[int, Field(ge=0, le=1000)]
Totals = dict[str, float | Mapping[str, float]]


class Model(BaseModel):
    """Data that a user can write, such as a game's rule values."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return self.model_copy(update=changes)


class Row(Model):
    """One row of one of a game's sheets. A field's docstring explains its column."""

    # Headings that stand for a column, as in {"Punkte": "points"}, and the sheet's German names.
    other_headings: ClassVar[Mapping[str, str]] = {"copies": "count"}
    german_headings: ClassVar[Mapping[str, str]] = {}
    german_tabs: ClassVar[Sequence[str]] = ()
    # Columns that have no bearing on play: a stand-in is still one when only they differ.
    label_columns: ClassVar[Sequence[str]] = ()

    @property
    def key(self) -> str:
        """What `--set` calls this row. No two rows of a sheet share it."""
        raise NotImplementedError

    @classmethod
    def drop_downs(cls) -> dict[str, Sequence[str]]:
        """What a workbook offers in each column. Anything else can still be typed."""
        return {
            column: get_args(info.annotation)
            for column, info in cls.model_fields.items()
            if get_origin(info.annotation) is Literal
        }

    def in_words(self) -> str:
        """What the row was taken to say, for a person to compare with the printed card."""
        cells = self.model_dump(exclude_defaults=True, exclude={"name"})
        return ", ".join(f"{column} {cell}" for column, cell in cells.items())

    @classmethod
    def totals(cls, rows: Sequence[Self]) -> Totals:
        """Sums by which a person can tell that nothing is missing from a sheet."""
        return {"rows": len(rows), "copies": copies_of(rows)}


def copies_of(rows: Sequence[Row]) -> int:
    return sum(getattr(row, "count", 1) for row in rows)


class NamedRow(Row):
    name: Name
    """No two are the same, whatever their case, spaces and punctuation."""

    @property
    def key(self) -> str:
        return self.name


M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class RuleSet:
    """Everything about a game that a designer can edit."""

    values: Model
    sheets: Mapping[str, Sequence[Row]] = field(default_factory=dict)
    added: tuple[str, ...] = ()  # the cards that came as an expansion

    def values_as(self, model: type[M]) -> M:
        return model.model_validate(self.values)

    def rows(self, sheet: str, model: type[M]) -> list[M]:
        return [model.model_validate(row) for row in self.sheets[sheet]]


class Party(NamedTuple):
    """Who is at the table: a number of players, and perhaps the automata at some level."""

    players: int
    level: str | None = None

    def __str__(self) -> str:
        automata = f" and the {self.level} automata" if self.level else ""
        return counted(self.players, "player") + automata


class _MoveFields(NamedTuple):
    action: str
    card: str | None
    details: dict[str, int | str]


class Move(_MoveFields):
    """An action code, in words. A card whose name is a number can be given as that number."""

    __slots__ = ()

    def __new__(
        cls, action: str, card: str | int | None = None, details: dict[str, int | str] | None = None
    ) -> Self:
        return super().__new__(cls, str(action), None if card is None else str(card), details or {})

    def __str__(self) -> str:
        details = ", ".join(f"{key.replace('_', ' ')} {it}" for key, it in self.details.items())
        return " ".join(filter(None, [self.action, self.card, details and f"({details})"]))


class CardFacts(NamedTuple):
    """What the analysis must know to judge a card."""

    name: str
    copies: int
    peers: str | None = None  # the group whose price curve it is judged by
    price: float = 0.0
    note: str = ""
    played: str = "scored"  # the event that counts as playing it
    expansion: bool = False  # then it is judged by the base deck's curve, and is no part of it
    traits: Mapping[str, Mapping[str, float]] = {}  # as in {"effect": {"explore": 1}}


class Lever(NamedTuple):
    """A column of whole numbers that a search may change, and between which values."""

    column: str
    least: int
    most: int


class Game(ABC):
    """A rule set made ready for one party. Raises BadInput if it cannot be played."""

    name: ClassVar[str]
    title: ClassVar[str]
    about: ClassVar[str] = ""
    players: ClassVar[Sequence[int]] = (2,)  # the counts that can play, the usual one first
    # A game that is not over after so many actions is ended, and counts as capped.
    max_steps: ClassVar[int] = 10_000
    values: ClassVar[type[Model]] = Model
    sheets: ClassVar[Mapping[str, type[Row]]] = {}
    # The sheets' rows before any edit. A shipped game has its rows and values in configs/.
    rows: ClassVar[Mapping[str, Sequence[Row]]] = {}
    features: ClassVar[Features] = Features()
    events: ClassVar[Sequence[str]] = EVENTS
    # The actions that a turn is made of, without the later steps of a choice. Empty for all.
    main_actions: ClassVar[Sequence[str]] = ()
    effects: ClassVar[Mapping[str, str]] = {}
    # By sheet. For cards, more must be stronger, and the first is the one to try first.
    levers: ClassVar[Mapping[str, Sequence[Lever]]] = {}
    # In words: the sheets whose shipped rows are ours, and what is ours in any automata.
    stand_in_sheets: ClassVar[Mapping[str, str]] = {}
    stand_in_automata: ClassVar[str] = ""

    def __init__(self, rule_set: RuleSet, party: Party) -> None:
        self.rule_set = rule_set
        self.party = party

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        """Play never changes it, so the copies of a state share it."""
        return self

    @classmethod
    def parties(cls, rule_set: RuleSet) -> list[Party]:
        """Every party that can play, the usual one first."""
        return [Party(players) for players in cls.players]

    @abstractmethod
    def deal(self, chance: Chance, log: Log) -> State:
        """Set up a game, forking a stream for each source of chance."""

    @abstractmethod
    def describe(self, action: int) -> Move:
        """What a code means. That may depend on the rule set, but not on the party."""

    def draw(self, seen: dict[str, Any], whole: bool) -> list[str]:
        """An observation as lines of text: the whole table, or what bears on the coming turn."""
        return [f"{key}: {value}" for key, value in seen.items()]

    def picture(self, seen: dict[str, Any]) -> Picture:
        """An observation as shapes, for the replay page."""
        return Picture(lines=self.draw(seen, True))

    def appraiser(self) -> Appraiser:
        return Appraiser()

    def cards(self) -> list[CardFacts]:
        """The cards, in the order of the numbers by which the state logs them."""
        return []
