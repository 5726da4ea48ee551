"""What a game declares about itself. This is all that the rest of simkit knows of a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Literal, NamedTuple, Self

from simkit.engine.chance import Chance, deal_chance
from simkit.engine.dealer import Dealer
from simkit.engine.encoder import Encoder
from simkit.engine.features import Appraiser, Features
from simkit.engine.log import EVENTS, Log
from simkit.engine.move import Move
from simkit.engine.narration import Narrator
from simkit.engine.party import Party
from simkit.engine.picture import Picture
from simkit.engine.rule_set import CARDS, Lever, Model, Row, RuleSet
from simkit.engine.state import State

# Two kinds of trait in `CardFacts.traits`, of which a plain card has none.
DRAWBACK = "drawback"  # a step that harms the card's own player
EFFECT_PART = "part of an effect"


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

    @classmethod
    def mistakes_in(cls, rule_set: RuleSet) -> Iterator[tuple[str, Row, str, str]]:
        """For the engine: yield each cell of `rule_set` that is wrong in view of the others.

        A mistake is a sheet, a row, a column and a sentence.
        """
        if cards := rule_set.sheets.get(CARDS):
            for row, column, message in type(cards[0]).mistakes_among(cards):
                yield CARDS, row, column, message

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

    def numbered_deal(self, seed: int, deal: int, log: Log, dealer: Dealer | None = None) -> State:
        """For the engine: set up the `deal` of this number in a run with `seed`.

        It records to `log`, and the hands are stacked if there is a `dealer`.
        """
        chance = deal_chance(seed, deal)
        return self.deal(chance, log) if dealer is None else self.deal_stacked(chance, log, dealer)

    @abstractmethod
    def describe(self, action: int) -> Move:
        """Return `action` in words, as a `Move`.

        The state is not at hand, so the number must say everything about the action. Its meaning
        may depend on the rule set, but not on the party.
        """

    def draw(self, seen: dict[str, Any], whole: bool) -> list[str]:
        """Return a position as lines of text, which stand in for a drawing.

        They are shown if the game has no `picture`, and in place of its shapes in a terminal. By
        default there is one line for each entry of the observation.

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

    def make_encoder(self) -> Encoder | None:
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
