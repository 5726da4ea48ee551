"""The encoder that suits any game, as it needs only `observe` and `describe`."""

from collections.abc import Iterator
from typing import Any, Final

from mypy_extensions import i64

from simkit.engine.card_inputs import CardInputs
from simkit.engine.chance import deal_chance
from simkit.engine.data_inputs import DataInputs
from simkit.engine.encoder import Encoder
from simkit.engine.game import Game
from simkit.engine.inputs import Input
from simkit.engine.log import UNLOGGED
from simkit.engine.match import Match
from simkit.engine.rule_set import CARDS
from simkit.engine.state import State
from simkit.engine.view import View

SURVEY_GAMES: Final = 3
SURVEY_STEPS: Final = 100
MOST_CACHED_ACTIONS: Final = 100_000


class ActionInputs:
    """What an action is, by its `Move`: its kind, its details and the cards that it names."""

    def __init__(self) -> None:
        self.flags: list[Input] = []
        self.numbers: list[tuple[Input, int]] = []
        self.cards: list[tuple[CardInputs, int]] = []


class GeneralEncoder(Encoder):
    """Encodes a position from `State.observe`, and an action from `Game.describe`.

    Args:
        game: The game, with its rule set and party.
        used: The numbers of the features that are inputs. By default, all are.
        prose: The column of the card sheet whose words are no inputs, if there is one.
    """

    def __init__(self, game: Game, used: list[int] | None = None, prose: str = "") -> None:
        super().__init__(card_values(game, prose), game.features, used)
        self._game: Final = game
        self._data: Final = DataInputs("", self, self.cards.numbers)
        self._seat: Final = self.position.named("seat to act")
        self._seats: Final = self.position.named("seats at the table")
        self._turn: Final = self.position.named("turns so far")
        self._actions: Final[dict[int, ActionInputs]] = {}
        self._card_groups: Final[dict[str, CardInputs]] = {}
        for view in surveyed_views(game):  # to see which lists always have the same length
            self._data.survey(self.plain_data(view._state), view._state.seats)

    def plain_data(self, state: State) -> dict[str, Any]:
        """Return what the seat to act knows of `state`."""
        return state.observe(state.seat)

    def encode_position(self, state: State) -> None:
        """Put the seat to act, the turn and all of `plain_data` into `position`."""
        self._seat.mark(state.seat)
        self._seats.mark(state.seats)
        self._turn.put(float(state.turn))
        self._data.put(self.plain_data(state), state.seat, state.seats)

    def encode_action(self, action: i64) -> None:
        """Put the kind of `action`, its details and its cards into `self.action`."""
        inputs = self._actions.get(action)
        if inputs is None:
            if len(self._actions) == MOST_CACHED_ACTIONS:
                self._actions.clear()
            inputs = self._actions[action] = self._read_move(action)
        for flag in inputs.flags:
            flag.flag()
        for number, value in inputs.numbers:
            number.put(float(value))
        for group, card in inputs.cards:
            group.put_one(card)
        if inputs.cards:
            self.put_copies(inputs.cards[0][1])

    def _read_move(self, action: i64) -> ActionInputs:
        move = self._game.describe(action)
        inputs = ActionInputs()
        inputs.flags.append(self.action.named(move.action))
        details: dict[str, Any] = {"card": move.card}
        details.update(move.details)
        for key, value in details.items():
            name = f"{move.action} {key}"
            if str(value) in self.cards.numbers and isinstance(value, str):
                if name not in self._card_groups:
                    self._card_groups[name] = CardInputs(name, self.action, self.cards)
                inputs.cards.append((self._card_groups[name], self.cards.numbers[value]))
            elif value is not None:
                inputs.flags.append(self.action.named(f"{name}: {value}"))
                if isinstance(value, int):
                    inputs.numbers.append((self.action.named(name), value))
        return inputs


def surveyed_views(game: Game) -> Iterator[View]:
    """Yield the decisions of a few fixed random games of `game`."""
    for deal in range(SURVEY_GAMES):
        chance = deal_chance(0, deal)
        state = game.deal(chance, UNLOGGED)
        view = View(game, game.appraiser(), state, chance.fork(1))
        match = Match(view, UNLOGGED, SURVEY_STEPS)
        while match.next_step():
            yield view
            match.apply(view.legal.at(view.chance.below(view.legal.size)))


def card_values(game: Game, prose: str = "") -> dict[str, dict[str, float]]:
    """Return the values of each card of `game`, from `Game.cards` and from its sheet of cards.

    A number in the sheet is a value. So is each word of a column of text, such as "kind", unless
    that column is `prose`.
    """
    values: dict[str, dict[str, float]] = {}
    for facts in game.cards():
        values[facts.name] = {"card": 1.0, "price": float(facts.price)}
        for kind, traits in facts.traits.items():
            for trait, amount in traits.items():
                values[facts.name][f"{kind}: {trait}"] = float(amount)
    rule_set = getattr(game, "rule_set", None)
    for row in rule_set.sheets.get(CARDS, ()) if rule_set else ():
        of_card = values.setdefault(row.key, {"card": 1.0})
        left_out = {"name", "count", prose, *row.label_columns}
        for column, cell in row.model_dump(exclude=left_out).items():
            if isinstance(cell, (int, float)):
                of_card[column] = float(cell)
            elif isinstance(cell, str):
                for word in cell.lower().split():
                    of_card[f"{column}: {word}"] = 1.0
    return values
