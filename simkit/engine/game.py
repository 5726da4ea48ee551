"""What a game declares about itself. This is all that the rest of simkit knows of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import not_
from typing import (
    TYPE_CHECKING,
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
from simkit.engine.dealer import Dealer
from simkit.engine.features import Appraiser, Features
from simkit.engine.log import EVENTS, Log
from simkit.engine.narration import Narrator
from simkit.engine.picture import Picture
from simkit.engine.state import State
from simkit.names import counted

if TYPE_CHECKING:
    from simkit.engine.encoder import Encoder

# The names of the sheets that commands give a meaning to.
CARDS = "cards"
AUTOMATA = "automata"
GERMAN = "german"  # the context in which the rows under a German header are validated
# Two kinds of trait in `CardFacts.traits`, of which a plain card has none.
DRAWBACK = "drawback"  # a step that harms the card's own player
EFFECT_PART = "part of an effect"
PRICE_COLUMNS = ("cost", "price")  # the usual names for the price of a card
# The column that says what a card is compared with, and the two words in it that have a meaning.
PEERS, BASIC, UNEQUAL = "peers", "basic", "unequal"
MOST_ROWS = 1000  # in one sheet
MOST_COPIES = 10_000  # of all the cards together

Name = Annotated[str, Field(min_length=1, max_length=100)]
Points = Annotated[int, Field(ge=0, le=1000)]
Copies = Annotated[int, Field(ge=0, le=1000)]
Totals = dict[str, float | Mapping[str, float]]


class Model(BaseModel):
    """The base class of data that a designer can edit, such as a game's rule values.

    It is a pydantic model that cannot be changed and refuses unknown fields. Declare each value as
    a field with a default. The docstring under a field is shown to the designer as its meaning.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    def but(self, **changes: Any) -> Self:
        """Return a copy in which the fields named in `changes` have new values.

        The new values are not validated.
        """
        return self.model_copy(update=changes)


class Row(Model):
    """One row of a sheet, which is a table that a designer can edit, such as a list of cards.

    Declare a sheet as a subclass whose fields are its columns. The docstring under a field explains
    the column, and a field named `count` holds the number of copies. A subclass must define `key`,
    or inherit from `NamedRow`.

    Attributes:
        other_headings: Further English headings, each with the column that it stands for, as in
            `{"copies": "count"}`.
        german_headings: German headings, each with the column that it stands for, as in
            `{"Punkte": "points"}`.
        german_tabs: German names for the sheet's tab in a workbook.
        label_columns: The columns that have no bearing on play. A stand-in row still counts as a
            stand-in when only these are changed.
    """

    other_headings: ClassVar[Mapping[str, str]] = {"copies": "count"}
    german_headings: ClassVar[Mapping[str, str]] = {}
    german_tabs: ClassVar[Sequence[str]] = ()
    label_columns: ClassVar[Sequence[str]] = ()

    @property
    def key(self) -> str:
        """The name by which `--set` refers to this row. No two rows of a sheet may share it."""
        raise NotImplementedError

    @classmethod
    def drop_downs(cls) -> dict[str, Sequence[str]]:
        """Return the choices that a workbook offers in its drop-down lists, by column.

        Anything else can still be typed. By default, each `Literal` field offers its values.
        """
        return {
            column: get_args(info.annotation)
            for column, info in cls.model_fields.items()
            if get_origin(info.annotation) is Literal
        }

    def amount_in(self, column: str) -> int | None:
        """Return the number in the cell of a `Lever`'s `column`, or None if it has none to change.

        Define this and `with_amount` for a column of text, such as a cost in coloured symbols.
        """
        cell = getattr(self, column)
        return cell if isinstance(cell, int) else None

    def with_amount(self, column: str, amount: int) -> Self:
        """Return a copy of the row in which the cell of `column` has the given `amount`."""
        return self.but(**{column: amount})

    def is_as_good(self, other: Self, lever: "Lever") -> bool:
        """Return whether this card is as good as `other` in the column of `lever`."""
        own, others = self.amount_in(lever.column), other.amount_in(lever.column)
        if own is None or others is None:
            return bool(getattr(self, lever.column) == getattr(other, lever.column))
        return (own - others) * lever.worth >= 0

    def in_words(self) -> str:
        """Return what the row was taken to say, for a person to compare with the printed card.

        `simkit check` prints this. By default it lists the cells that differ from their defaults.
        """
        cells = self.model_dump(exclude_defaults=True, exclude={"name"})
        return ", ".join(f"{column} {cell}" for column, cell in cells.items())

    @classmethod
    def totals(cls, rows: Sequence[Self]) -> Totals:
        """Return totals by which a person can tell that nothing is missing from a sheet.

        Args:
            rows: All the rows of the sheet.

        Returns:
            For each label that `simkit check` prints, a number or a dict of numbers. By default
            these are the numbers of rows and of copies.
        """
        return {"rows": len(rows), "copies": copies_of(rows)}


def copies_of(rows: Sequence[Row]) -> int:
    """Return the number of copies in all of `rows`. A row with no `count` is one copy."""
    return sum(getattr(row, "count", 1) for row in rows)


def cells_of(row: Row, context: str | None = None) -> dict[str, Any]:
    """Return the cell of each column of `row`, as a sheet in the language `context` has it."""
    return dict.fromkeys(type(row).model_fields, "") | row.model_dump(mode="json", context=context)


def columns_of(rows: Sequence[Row]) -> list[str]:
    """Return the columns to write for `rows`. That of the peers comes last, if any row has it."""
    columns = [column for column in type(rows[0]).model_fields if column != PEERS]
    return [*columns, PEERS] if any(getattr(row, PEERS, "") for row in rows) else columns


def lines_of(rows: Sequence[Row]) -> list[list[Any]]:
    """Return the cells of each of `rows`, under their `columns_of`."""
    columns = columns_of(rows)
    return [[cells[column] for column in columns] for cells in map(cells_of, rows)]


class NamedRow(Row):
    """A row that is known by its name, as a card is.

    Attributes:
        name: The row's name. No two in a sheet may be the same. Names that differ only in case,
            spaces or punctuation count as the same.
        peers: For a card, the name of the group that it is compared with, if not the usual one. The
            cards of the group "basic", or of one with "unequal" in its name, are not judged.
    """

    name: Name
    """No two are the same, whatever their case, spaces and punctuation."""
    peers: str = Field(default="", max_length=100, exclude_if=not_)
    """Optional: a name for the cards to compare it with. Write basic or unequal for no verdict."""

    @property
    def key(self) -> str:
        """The row's name, by which `--set` refers to it."""
        return self.name


M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class RuleSet:
    """Everything about a game that a designer can edit. A game finds it in `Game.rule_set`.

    Attributes:
        values: The rule values, as an instance of the class in `Game.values`.
        sheets: The rows of each sheet, by the sheet's name.
        added: The names of the cards that were added as an expansion.
    """

    values: Model
    sheets: Mapping[str, Sequence[Row]] = field(default_factory=dict)
    added: tuple[str, ...] = ()

    def values_as(self, model: type[M]) -> M:
        """Return the rule values as an instance of `model`, so that a type checker knows them."""
        return model.model_validate(self.values)

    def rows(self, sheet: str, model: type[M]) -> list[M]:
        """Return the rows of the sheet named `sheet`, each as an instance of the class `model`."""
        return [model.model_validate(row) for row in self.sheets[sheet]]


class Party(NamedTuple):
    """Who is at the table: a number of players, and perhaps an automata.

    An automata is an opponent that the game's own rules play.

    Attributes:
        players: The number of players, not counting the automata.
        level: The automata's level of difficulty, or None if it does not play.

    Example:
        >>> print(Party(3))
        3 players
        >>> print(Party(1, "hard"))
        1 player and the hard automata
    """

    players: int
    level: str | None = None

    def __str__(self) -> str:
        players = counted(self.players, "player")
        return f"{players} and the {self.level} automata" if self.level else players


class _MoveFields(NamedTuple):
    action: str
    card: str | None
    details: dict[str, int | str]


class Move(_MoveFields):
    """An action in words, as `Game.describe` returns it and the log shows it.

    Attributes:
        action: The kind of action, such as "take" or "roll".
        card: The name of the card that it concerns, if any. A name that is a number can be given
            as that number.
        details: Whatever else tells this action from others, as numbers or words by name.

    Example:
        >>> move = Move("take", "Porcini", {"position": 2})
        >>> move.card
        'Porcini'
        >>> print(move)
        take Porcini (position 2)
    """

    __slots__ = ()

    def __new__(
        cls, action: str, card: str | int | None = None, details: dict[str, int | str] | None = None
    ) -> Self:
        """Make a move, turning `action` and `card` into strings."""
        return super().__new__(cls, str(action), None if card is None else str(card), details or {})

    def __str__(self) -> str:
        words = [word for word in (self.action, self.card) if word]
        if self.details:
            details = [f"{key.replace('_', ' ')} {value}" for key, value in self.details.items()]
            words.append(f"({', '.join(details)})")
        return " ".join(words)


class CardFacts(NamedTuple):
    """What simkit must know about a card to judge whether it is too strong or too weak.

    A card is judged against the price curve of its group: the strength that is usual among those
    cards for each price.

    Attributes:
        name: The card's name.
        copies: The number of copies in the shuffled deck, or 0 for a card that is never dealt.
        peers: The name of the group of cards that it is compared with. A card with none gets no
            verdict. Nor does one of the group "basic", or of a group with "unequal" in its name.
        price: What the card costs, in any unit that is the same for its whole group.
        note: A remark that reports show with the card, such as why it has no verdict.
        played: The name of the event that counts as playing the card.
        expansion: Whether the card belongs to an expansion. It is then judged against the curve of
            the base deck, and has no part in setting that curve.
        traits: What the card has in common with others, so that simkit can estimate what each
            trait is worth. For each kind of trait, it gives how much the card has of each, as in
            `{"effect": {"explore": 1}}`.
    """

    name: str
    copies: int
    peers: str | None = None
    price: float = 0.0
    note: str = ""
    played: str = "scored"
    expansion: bool = False
    traits: Mapping[str, Mapping[str, float]] = {}


class Lever(NamedTuple):
    """A column of a sheet that `judge`, `balance` and `calibrate` may change, a step at a time.

    Its cells are whole numbers, unless the row defines `amount_in` and `with_amount` for it.

    Attributes:
        column: The name of the column.
        least: The lowest number that a cell may be given.
        most: The highest number that a cell may be given.
        worth: For a column of the cards, about how many points one step up is worth to a player
            who gets the card. It is negative for a cost. It is only a first guess, which the games
            then correct.
        only: Limits the lever to the rows that have this cell, or one of a list of cells, in each
            of these columns, as in `{"kind": "creature"}`. Left out, it serves every row, except
            that a card's 0 stays if no like card uses the column.
    """

    column: str
    least: int
    most: int
    worth: float = 0.9
    only: Mapping[str, object] = {}

    def serves(self, row: Row) -> bool:
        """For the engine: return whether `row` is among those that the lever is limited to."""
        return all(
            getattr(row, column) in (cells if isinstance(cells, list | tuple | set) else [cells])
            for column, cells in self.only.items()
        )


class Game(ABC):
    """A game, made ready to be played with one rule set by one party. Subclass it to add a game.

    A subclass must set `name` and `title`, and define `deal` and `describe`. All else is optional.
    One instance serves many games, so keep nothing of a single game in it. If a rule set cannot be
    played, raise `BadInput` from your constructor.

    Args:
        rule_set: The rule values and sheets, with the designer's edits.
        party: Who is at the table.

    Attributes:
        rule_set: The rule values and sheets that this instance plays with.
        party: Who is at the table.
        name: The game's short name, such as "pig".
        title: The game's name as reports show it.
        about: One line that describes the game, for `simkit list`.
        players: The numbers of players that can play, with the usual one first. By default the
            game is for two.
        goal: What the players play for. It is "win" by default, and "score" where people play for
            points or chips. Bots are then compared and taught by their mean score.
        max_steps: The most actions that one game may take, 10,000 by default. A game that is not
            over by then is stopped, and counts as capped.
        max_move_seconds: How long one call of the rules may compute, 10 by default. One that takes
            longer is stopped, as a loop that never ends.
        values: The subclass of `Model` that declares the rule values, each with a default.
        sheets: The subclass of `Row` for each sheet, by the sheet's name. `--cards` replaces the
            sheet named "cards", and `calibrate` adjusts the one named "automata".
        rows: The rows of each sheet before any edit, by the sheet's name. The games that come
            with simkit keep their rows and values in `configs/` instead.
        features: The features through which scripts see the game. `appraiser` computes them.
        events: The names of the events that can happen to a card. To add your own, put them after
            `EVENTS`, as in `(*EVENTS, "stolen")`.
        main_actions: The kinds of action, as in `Move.action`, that a turn is made of. Leave out
            those that are only later steps of a choice. The report on pace counts these, or every
            kind if there are none.
        effects: The effects that a designer can write on a card, each with its meaning. They are
            shown by `simkit list` and in a workbook's help.
        levers: The columns that `judge`, `balance` and `calibrate` may change, by the sheet's
            name. The first lever of the cards is the one to try first. If the cards have none,
            their price, `points`, `effect` and `count` serve.
        price_columns: The columns that add up to a card's price, as in `("wood", "stone")`. Left
            out, they are `cost` or `price`, or those such as `wood_cost`, and any by which one of a
            seat's counters is seen to fall when it takes or plays the card.
        stand_in_sheets: The sheets whose rows are made up and not the publisher's, each with a
            phrase that says what is made up. Reports show it while those rows are in use.
        stand_in_automata: A phrase that says what is made up about the automata, if anything.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    about: ClassVar[str] = ""
    players: ClassVar[Sequence[int]] = (2,)
    goal: ClassVar[Literal["win", "score"]] = "win"
    max_steps: ClassVar[int] = 10_000
    max_move_seconds: ClassVar[float] = 10
    values: ClassVar[type[Model]] = Model
    sheets: ClassVar[Mapping[str, type[Row]]] = {}
    rows: ClassVar[Mapping[str, Sequence[Row]]] = {}
    features: ClassVar[Features] = Features()
    events: ClassVar[Sequence[str]] = EVENTS
    main_actions: ClassVar[Sequence[str]] = ()
    effects: ClassVar[Mapping[str, str]] = {}
    levers: ClassVar[Mapping[str, Sequence[Lever]]] = {}
    price_columns: ClassVar[Sequence[str]] = ()
    stand_in_sheets: ClassVar[Mapping[str, str]] = {}
    stand_in_automata: ClassVar[str] = ""

    def __init__(self, rule_set: RuleSet, party: Party) -> None:
        self.rule_set = rule_set
        self.party = party

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        """Return the game itself. Play never changes it, so the copies of a state can share it."""
        return self

    @classmethod
    def parties(cls, rule_set: RuleSet) -> list[Party]:
        """Return every party that can play with `rule_set`, with the usual one first.

        By default there is one for each number in `players`. Define this to add an automata.
        """
        return [Party(players) for players in cls.players]

    @abstractmethod
    def deal(self, chance: Chance, log: Log) -> State:
        """Set up a new game.

        Args:
            chance: The source of all the game's luck. Fork a stream for each deck or die, so that
                a change to one leaves the others alone.
            log: Where the state records what happens to the cards.

        Returns:
            The state at the first decision.
        """

    def deal_stacked(self, chance: Chance, log: Log, dealer: Dealer) -> State:
        """Set up a new game as `deal` does, but let a dealer pick the cards of the opening hands.

        `judge` then deals the cards that are in doubt more often, and needs fewer games. Before you
        deal a card, swap it with the one that `dealer.pick` chooses from the shuffled deck. By
        default the dealer is not asked, which gives the same verdicts more slowly.

        Args:
            chance: As for `deal`.
            log: As for `deal`.
            dealer: Picks each card that is dealt.
        """
        return self.deal(chance, log)

    @abstractmethod
    def describe(self, action: int) -> Move:
        """Return `action` in words, as a `Move`.

        The state is not at hand, so the number must say everything about the action. Its meaning
        may depend on the rule set, but not on the party.
        """

    def draw(self, seen: dict[str, Any], whole: bool) -> list[str]:
        """Return a position as lines of text, for `replay`.

        By default there is one line for each entry of the observation.

        Args:
            seen: The result of `State.observe`.
            whole: True to show the whole table, and False to show only what bears on the coming
                turn.
        """
        return [f"{key}: {value}" for key, value in seen.items()]

    def picture(self, seen: dict[str, Any]) -> Picture:
        """Return a drawing of `seen`, a result of `State.observe`, for a replay or for `play`.

        By default the picture has no shapes, only the lines from `draw`.
        """
        return Picture(lines=self.draw(seen, True))

    def narrator(self, you: int | None) -> Narrator:
        """Return a new `Narrator`, which puts the game into words for the person in seat `you`."""
        return Narrator(self, you)

    def appraiser(self) -> Appraiser:
        """Return a new `Appraiser`, which computes the game's `features`."""
        return Appraiser()

    def make_encoder(self) -> "Encoder | None":
        """For the engine: return the game's own way of showing a decision to a learned bot.

        By default there is none, and the bot sees `State.observe`, `describe` and the features.
        """
        return None

    def cards(self) -> list[CardFacts]:
        """Return a `CardFacts` for each card, so that simkit can judge the cards.

        A card's position in this list is the number by which the state logs it. By default a game
        has no cards.
        """
        return []
