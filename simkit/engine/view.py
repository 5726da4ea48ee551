"""The base class of a bot, and the view of a decision that a bot is given."""

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.chance import Chance
from simkit.engine.encoder import Encoder
from simkit.engine.features import Appraiser, Readings
from simkit.engine.game import Game
from simkit.engine.ints import Ints
from simkit.engine.move import Move
from simkit.engine.sample import Sample
from simkit.engine.state import State


@final
class View:
    """A decision, showing only what the seat that must make it is allowed to know.

    simkit passes a view to `Bot.choose`. It is valid only until that choice is made, so do not
    keep it.

    Args:
        game: The game being played.
        appraiser: Computes the game's features.
        state: The game in progress.
        chance: The random numbers of the bot that decides.

    Attributes:
        game: The game being played, with its rule set and party.
        chance: The bot's own seeded random numbers. Drawing from them keeps a run reproducible.
        legal: The legal actions as an `Ints`, which is faster than `actions`. Do not change it.
        banned_card: The position in `Game.cards` of the card that this seat may not use, or -1.
        bans: For the engine: the `banned_card` of each seat, or nothing if no seat has one.
        changed_by_advice: For the engine: whether advice has just ruled out a bot's own choice.

    Example:
        This bot tries each action in a sample, and takes the one that puts it furthest ahead.

        >>> class OneStepAhead(simkit.Bot):
        ...     def choose(self, view):
        ...         def lead_after(action):
        ...             sample = view.sample(view.chance)
        ...             sample.apply(action)
        ...             return sample.lead(view.seat)
        ...
        ...         return max(view.actions, key=lead_after)

        To try it on one decision, make a view of a small game by hand.

        >>> class Pile(simkit.State):
        ...     taken = 0
        ...
        ...     def list_actions(self, out):
        ...         out.add(1)
        ...         out.add(3)
        ...
        ...     def apply(self, action):
        ...         self.taken, self.over = action, True
        ...
        ...     def score(self, seat):
        ...         return self.taken if seat == 0 else 0
        ...
        ...     def redeal(self, seat, chance):
        ...         pass
        >>> class Grab(simkit.Game):
        ...     def deal(self, chance, log):
        ...         return Pile(seats=2)
        ...
        ...     def describe(self, action):
        ...         return simkit.Move("take", details={"coins": action})
        >>> game = Grab(simkit.RuleSet(simkit.Model()), simkit.Party(2))
        >>> view = View(game, game.appraiser(), Pile(seats=2), simkit.Chance(1))
        >>> view.refresh()
        >>> print(view.describe(OneStepAhead().choose(view)))
        take (coins 3)
    """

    def __init__(self, game: Game, appraiser: Appraiser, state: State, chance: Chance) -> None:
        self.game: Final = game
        self.chance = chance
        self.legal: Final = Ints()
        self.banned_card: i64 = -1
        self.bans = vec[i64]()
        self.changed_by_advice = False
        self._appraiser: Final = appraiser
        self._state: Final[State] = state.unchecked if isinstance(state, Sample) else state
        self._stepper: Final = self._state._stepper()

    def refresh(self) -> None:
        """List the legal actions of the state as it now stands.

        simkit does this before it asks a bot. Call it only on a view that you made yourself.
        """
        self.legal.clear()
        self.banned_card = -1
        self._stepper.list_actions(self._state, self.legal)

    def forbid(self, card: i64) -> bool:
        """For the engine: drop the legal actions that use `card`, unless that would leave none.

        Returns:
            True if the ban holds, and False if every legal action uses the card.
        """
        self.banned_card = card
        legal = self.legal
        kept: i64 = 0
        for index in range(legal.size):
            if not self._state.uses(legal.at(index), card):
                legal.buffer[kept] = legal.at(index)
                kept += 1
        if kept > 0:
            legal.size = kept
        return kept > 0

    @property
    def seat(self) -> i64:
        """The seat that must decide, counted from 0."""
        return self._state.seat

    @property
    def actions(self) -> list[int]:
        """The legal actions, as a new list of numbers."""
        return self.legal.to_list()

    def describe(self, action: int) -> Move:
        """Return `action` in words, as a `Move` that reads as it does in the log."""
        return self.game.describe(action)

    def observe(self) -> dict[str, Any]:
        """Return everything that this seat knows, as a dict of plain data."""
        return self._state.observe(self._state.seat)

    def sample(self, chance: Chance) -> State:
        """Return an imagined game to look ahead in, which agrees with all that this seat knows.

        Playing on in it does not affect the real game. It raises `ValueError` if it is given an
        illegal action or a seat that does not exist.

        Args:
            chance: The stream from which whatever is hidden is filled in, usually `view.chance`.
        """
        return Sample(self.unchecked_sample(chance))

    def unchecked_sample(self, chance: Chance) -> State:
        """Return an imagined game, filled in from `chance`, that does not check its arguments.

        It is faster to play than one from `sample`, but an illegal action can quietly give
        nonsense.
        """
        state = self._state.copy()
        state.redeal(state.seat, chance)
        return state

    def may_win_this_turn(self) -> bool:
        """For the engine: return whether a win within this turn is worth looking for."""
        return self._state.may_win_this_turn()

    def features(self, action: int) -> dict[str, float]:
        """Return the value of every feature of the legal `action` and of the situation, by name."""
        names = self.game.features.names()
        readings = Readings([True] * len(names))
        self.look(readings)
        self.appraise(action, readings)
        return {name: readings.get(feature) for feature, name in enumerate(names)}

    def look(self, out: Readings) -> None:
        """For the engine: begin appraising, and put the features of the situation in `out`."""
        self._appraiser.look(self._state, out)

    def appraise(self, action: i64, out: Readings) -> None:
        """For the engine: put the features of `action` in `out`. `look` must be called first."""
        self._appraiser.appraise(action, out)

    def encode(self, encoder: Encoder) -> None:
        """For the engine: have `encoder` turn this decision into the inputs of a net."""
        encoder.clear()
        for seat in range(len(self.bans)):
            if self.bans[seat] >= 0:
                encoder.bannable = encoder.bannable or [card.name for card in self.game.cards()]
                encoder.add_ban((seat - self.seat) % self._state.seats, self.bans[seat])
        encoder.encode(self._state, self.legal, self._appraiser)


@mypyc_attr(allow_interpreted_subclasses=True)
class Bot:
    """A player of games. To write one in Python, define `choose`.

    Your class need not inherit from this one. simkit makes a new instance of it for each seat of
    each game, and passes the settings in the bot's name to its constructor.
    """

    def start_game(self) -> None:
        """For the engine: forget the last game.

        This is not called on a user's bot, which is made anew for each game.
        """

    def can_start_again(self) -> bool:
        """For the engine: return whether a game that is broken off leaves no trace in the bot."""
        return False

    def choose(self, view: View) -> int:
        """Return the action to take, which must be one of `view.actions`.

        A bot is not asked when there is only one legal action.

        Args:
            view: The decision, as the bot's seat knows it.
        """
        raise NotImplementedError
