"""The edits to cards that a search has tried, and what came of each."""

from typing import Literal

from simkit.engine.rule_set import Model

# An edit that is `confirmed` may give way to a better one. Only one that is `offered` is advice.
EditResult = Literal[
    "offered", "confirmed", "held back", "too little", "too much", "curve only", "unclear"
]
NoEdit = Literal["locked", "no lever", "no games", "tried", "limit"]


class Cell(Model):
    """An edit to one cell of a card.

    Attributes:
        column: The cell's column.
        old: What the cell holds.
        new: What it would hold.
    """

    column: str
    old: int | str
    new: int | str


class Range(Model):
    """The amounts that like cards have in one column.

    Attributes:
        column: The column.
        least: The lowest of them.
        most: The highest.
    """

    column: str
    least: int
    most: int


class FreshExcess(Model):
    """A card's excess on fresh deals at one party, without an edit and with it.

    Attributes:
        players: The party's number of players.
        level: The level of its automata, or None if it does not play.
        before: The excess without the edit.
        after: The excess with it.
        low: The low end of the 95% interval of `after`.
        high: Its high end.
    """

    players: int
    level: str | None
    before: float
    after: float
    low: float
    high: float


class Harm(Model):
    """A way in which the whole game is surely worse for some edits.

    Attributes:
        players: The party's number of players.
        level: The level of its automata, or None if it does not play.
        figure: What is worse: a seat's or a side's wins or score, the turns or the capped games.
        subject: The seat or side that is then furthest from fair, if the figure has one.
        before: The figure without the edits.
        after: The figure with them.
    """

    players: int
    level: str | None
    figure: Literal["wins", "score", "turns", "capped"]
    subject: str = ""
    before: float
    after: float


class TriedEdit(Model):
    """One edit to a card that was played.

    Attributes:
        card: The card's name.
        cells: What the edit changes.
        result: What came of it.
        excesses: What it did to the card, at each party at which that could be measured.
        outside: The range of like cards that it leaves, if any.
        beats: The better and the worse card, if it makes one beat another in every column.
        harm: Why it was held back, if it was.
    """

    card: str
    cells: list[Cell]
    result: EditResult
    excesses: list[FreshExcess]
    outside: Range | None = None
    beats: tuple[str, str] | None = None
    harm: Harm | None = None


class FoundEdits(Model):
    """All that a search for edits found.

    Attributes:
        tried: Each edit that was played, in order.
        unedited: For each card that was out of line and has no edit on offer, the reason.
        sheet_games: The ordinary games in which the offered edits together did no harm.
        has_sides: Whether the game has sides, which those games looked at too.
        games: All the games of the search.
    """

    tried: list[TriedEdit] = []
    unedited: dict[str, NoEdit] = {}
    sheet_games: int = 0
    has_sides: bool = False
    games: int = 0

    @property
    def offered(self) -> dict[str, TriedEdit]:
        """The edit to make to each card that has one, by the card's name."""
        return {edit.card: edit for edit in self.tried if edit.result == "offered"}
