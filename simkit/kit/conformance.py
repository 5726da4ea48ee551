"""Checking that a game meets every requirement, by playing seeded random games of it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise

from simkit.engine.chance import Chance, bot_chance
from simkit.engine.game import Game
from simkit.engine.ints import Ints
from simkit.engine.log import NOBODY, UNLOGGED, Log
from simkit.engine.match import Match
from simkit.engine.move import Move
from simkit.engine.party import Party
from simkit.engine.state import State
from simkit.engine.view import View
from simkit.errors import EndlessMove
from simkit.kit.hidden_information import HiddenParts
from simkit.kit.outcome_checks import check_outcome
from simkit.kit.requirements import UnmetRequirement, require
from simkit.kit.type_checks import check_types
from simkit.users_code.loading import describe_error

MOST_THOROUGH_STEPS = 500  # the slow checks stop after this step of a game
STEPS_AHEAD = 12  # how far two states are played on, to see whether they behave alike
ACTIONS_TRIED = 3  # at each decision, in looking for a choice that is made in secret
DEALS_TO_PROVE_A_LEAK = 300


class Conformance:
    """Plays random games, and finds the first failure of each requirement in `HOW_TO_FIX`.

    Args:
        game: The game to check.
        party: The party that `game` was made for.
        thorough_every: The slow checks run on about one step in this many.

    Attributes:
        failures: For each requirement that failed, where and how it first did.
        possible_leaks: The hidden parts of an observation that `redeal` never changed, but that a
            seat may be able to work out from what it sees.
        unshown_choice: Two moves after which `observe` shows the same, although samples play on
            differently, or None if there were none.
        counts_turns: Whether any game got past turn 1.
    """

    def __init__(self, game: Game, party: Party, thorough_every: int = 1) -> None:
        self._game = game
        self._party = party
        self._thorough_every = thorough_every
        self._where = ""
        self._has_cards = False
        self.counts_turns = False
        self._log = Log(full=True)
        self._hides_something = False
        self._redeal_changes_something = False
        self._hidden_parts = HiddenParts()
        self.failures: dict[str, str] = {}
        self.possible_leaks: list[str] = []
        self.unshown_choice: tuple[Move, Move] | None = None

    def check(self, deals: int) -> dict[str, str]:
        """Check the game along `deals` random games, and return `failures`."""
        for deal in range(1, deals + 1):
            self._where = f"deal {deal}"
            with self._recording_failure():
                check_types(self._game, self._party)
                self._check_deal(deal)
                self._play(deal)
            if "ends" in self.failures:
                break
        self._where = "every deal"
        if "copy" not in self.failures and "no errors" not in self.failures:
            with self._recording_failure():
                self._check_leaks()
        with self._recording_failure():
            redeals = self._redeal_changes_something or not self._hides_something
            require(redeals, "redeal", "what is hidden stays as it is")
        return self.failures

    @contextmanager
    def _recording_failure(self) -> Iterator[None]:
        """Catch an unmet requirement or an error, and record it if it is the first of its kind."""
        try:
            yield
        except UnmetRequirement as unmet:
            self.failures.setdefault(unmet.requirement, f"{self._where}: {unmet.problem}")
        except EndlessMove:  # each further check would wait for it again
            raise
        except Exception as error:
            self.failures.setdefault("no errors", f"{self._where}: it {describe_error(error)}")

    def _check_leaks(self) -> None:
        """Report the hidden parts that no redeal changed.

        Proving a leak takes two positions that look alike, so more games are dealt if there is
        any suspect.
        """
        if self._hidden_parts.never_redrawn():
            for deal in range(1, DEALS_TO_PROVE_A_LEAK):
                self._record_hidden_parts(self._deal(deal), bot_chance(0, deal, 2))
        suspects = self._hidden_parts.never_redrawn()
        self.possible_leaks = [part for part, is_sure in suspects.items() if not is_sure]
        leaks = " and ".join(part for part, is_sure in suspects.items() if is_sure)
        if leaks:  # this says more than any other failure of the requirement, so it replaces one
            self.failures["redeal"] = f"observe() hides {leaks}, which redeal() leaves alone"

    def _record_hidden_parts(self, state: State, chance: Chance) -> None:
        if not state.over and state.seat < self._party.players:
            self._hidden_parts.look(state, chance)

    def _watch_hidden_parts(self, state: State, chance: Chance) -> None:
        """Record what is hidden now and after a few actions, which reveals a secret choice."""
        stream = chance.fork(0)
        self._record_hidden_parts(state, stream)
        outcomes = []
        for action in state.legal_actions()[:ACTIONS_TRIED]:
            after = state.copy()
            after.apply(action)
            if not after.over and after.seat != state.seat and after.seat < self._party.players:
                self._record_hidden_parts(after, stream)
                outcomes.append((self._game.describe(action), after))
        for (move, one), (other_move, other) in pairwise(outcomes):
            look_alike = not self.unshown_choice and _snapshot(one) == _snapshot(other)
            if look_alike and self._play_sample(one, stream) != self._play_sample(other, stream):
                self.unshown_choice = (move, other_move)

    def _deal(self, deal: int) -> State:
        """Set up deal number `deal`, with a new log."""
        self._log = Log(full=True)
        return self._game.numbered_deal(0, deal, self._log)

    def _check_deal(self, deal: int) -> None:
        """Check that a deal can be repeated, and that a sample does not know its future luck."""
        state = self._deal(deal)
        other = self._deal(deal + 1)
        stream = bot_chance(0, deal, 1)
        with self._recording_failure():
            first = _play_ahead(self._deal(deal), stream.copy())
            second = _play_ahead(self._deal(deal), stream.copy())
            require(first == second, "reproducible", "the same deal and actions gave two games")
            if _equal(state.observe(state.seat), other.observe(other.seat)):
                alike = self._play_sample(state, stream) == self._play_sample(other, stream)
                require(alike, "redeal", "a sample still depends on the luck to come")

    def _play(self, deal: int) -> None:
        """Play one random game to its end, checking each step."""
        self._has_cards = bool(self._game.cards())
        state = self._deal(deal)
        chance = bot_chance(0, deal, 0)
        census = state.census()
        slow_checks: list[Callable[[State, Chance], None]] = [
            self._check_copy,
            self._check_actions,
            self._check_hidden_information,
            self._watch_hidden_parts,
        ]
        for step in range(1, self._game.max_steps + 2):
            if state.over:
                self._check_end(state)
                return
            self._where = f"deal {deal}, step {step}"
            require(0 <= state.seat < state.seats, "seats", f"it is the turn of {state.seat}")
            actions = state.legal_actions()
            require(bool(actions), "no dead ends", "the game is not over, but no action is legal")
            has_bot = state.seat < self._party.players
            require(has_bot or len(actions) == 1, "automata", "a seat with no bot has a choice")
            self._log_offers(state, actions)
            if chance.below(self._thorough_every) == 0 and step < MOST_THOROUGH_STEPS:
                # These checks work on copies, so they cannot be trusted once copying has failed.
                for check in slow_checks:
                    if "copy" not in self.failures:
                        with self._recording_failure():
                            check(state, chance)
            action = actions[chance.below(len(actions))]
            state.apply(action)
            self._check_census(state, census, action)
        raise UnmetRequirement("ends", "the game has not ended")

    def _log_offers(self, state: State, actions: list[int]) -> None:
        legal = Ints()
        for action in actions:
            legal.add(action)
        state.log_offers(legal)

    def _check_end(self, state: State) -> None:
        """Check that a finished game can be scored and drawn, and that its log makes sense."""
        self.counts_turns |= state.turn > 1
        check_outcome(state)
        for seat in range(state.seats):
            state.win_share(seat)
        seen = state.observe(NOBODY)
        self._game.draw(seen, True)
        self._game.picture(seen)
        cards, events = len(self._game.cards()), len(self._game.events)
        for _, seat, card, event in self._log.card_events():
            is_known = seat <= state.seats and card < cards and event < events
            require(is_known, "log", f"event {event} was logged for card {card} of {cards}")

    def _check_census(self, state: State, census: dict[str, int], action: int) -> None:
        """Check that `state`, just after `action`, still has the components in `census`."""
        now = state.census()
        if now != census:
            changed = [key for key in census | now if census.get(key) != now.get(key)]
            move = self._game.describe(action)
            raise UnmetRequirement("census", f"{move} loses or makes {changed[0]}")

    def _check_actions(self, state: State, chance: Chance) -> None:
        """Check that each legal action reads differently, loses nothing and is no dead end."""
        actions, census = state.legal_actions(), state.census()
        words = [str(self._game.describe(action)) for action in actions]
        require(min(actions) >= 0, "distinct actions", f"an action is {min(actions)}")
        require(
            len(set(words)) == len(words), "distinct actions", f"two actions read the same: {words}"
        )
        for action, text in zip(actions, words, strict=True):
            if self._has_cards:
                state.uses(action, 0)
            after = state.copy()
            after.apply(action)
            self._check_census(after, census, action)
            goes_on = after.over or bool(after.legal_actions())
            require(goes_on, "no dead ends", f"{text} leads to a dead end")

    def _check_copy(self, state: State, chance: Chance) -> None:
        """Check that two copies play on alike, and leave the original and its log as they were."""
        before, logged = _snapshot(state), self._log.events.size
        require(_snapshot(state.copy()) == before, "copy", "a copy differs from the original")
        stream = chance.split()
        alike = _play_ahead(state.copy(), stream.copy()) == _play_ahead(state.copy(), stream)
        require(_snapshot(state) == before, "copy", "playing a copy changed the original")
        require(
            alike or "reproducible" in self.failures, "copy", "two copies played on differently"
        )
        require(self._log.events.size == logged, "log", "a copy wrote to the log")

    def _check_hidden_information(self, state: State, chance: Chance) -> None:
        """Check that a redealt copy of `state` looks the same to the seat to act."""
        if state.seat >= self._party.players:
            return
        redealt = state.copy()
        redealt.redeal(state.seat, chance.split())
        require(redealt.census() == state.census(), "census", "redeal loses or makes a component")
        seen, whole = state.observe(state.seat), state.observe(NOBODY)
        self._hides_something |= not _equal({key: seen.get(key) for key in whole}, whole)
        self._redeal_changes_something |= not _equal(redealt.observe(NOBODY), whole)
        view = self._make_view(state, chance)
        other = self._make_view(redealt, chance)
        require(
            _equal(view.observe(), other.observe()),
            "hidden information",
            "observe() shows what is hidden",
        )
        require(
            view.actions == other.actions,
            "hidden information",
            "the actions depend on what is hidden",
        )
        for action in view.actions:
            problem = f"the features of {self._game.describe(action)} depend on what is hidden"
            require(view.features(action) == other.features(action), "hidden information", problem)
        stream = chance.split()
        alike = self._play_sample(state, stream) == self._play_sample(redealt, stream)
        require(
            alike or "reproducible" in self.failures, "redeal", "a sample depends on what is hidden"
        )

    def _make_view(self, state: State, chance: Chance) -> View:
        view = View(self._game, self._game.appraiser(), state, chance)
        view.refresh()
        return view

    def _play_sample(self, state: State, stream: Chance) -> list[object]:
        """Play ahead in a sample of `state`, without advancing `stream`, and return the outcome."""
        sample = self._make_view(state, stream).unchecked_sample(stream.copy())
        return _play_ahead(sample, stream.copy())


def random_games(game: Game, deals: int) -> list[object]:
    """Return the seat, legal actions and score at each step of `deals` seeded random games.

    These must come out the same in any process. An error ends the list, as other checks name it.
    """
    steps: list[object] = []
    try:
        for deal in range(1, deals + 1):
            state = game.numbered_deal(0, deal, UNLOGGED)
            view = View(game, game.appraiser(), state, bot_chance(0, deal, 0))
            match = Match(view, UNLOGGED, MOST_THOROUGH_STEPS)
            while match.next_step():
                match.apply(view.legal.at(view.chance.below(view.legal.size)))
                steps.append((view.actions, state.seat, state.score(state.seat)))
    except EndlessMove:
        raise
    except Exception:
        pass
    return steps


def _equal(one: object, other: object) -> bool:
    try:
        return one == other
    except ValueError:  # an observation holds a numpy array
        return repr(one) == repr(other)


def _snapshot(state: State) -> object:
    """Return the position as text, as an observation may hold lists that the state will change."""
    return repr((state.observe(NOBODY), state.legal_actions(), state.seat, state.turn, state.over))


def _play_ahead(state: State, chance: Chance) -> list[object]:
    """Play a few random actions in `state`, and return its start, its end and the scores."""
    start = _snapshot(state)
    for _ in range(STEPS_AHEAD):
        actions = [] if state.over else state.legal_actions()
        if actions:
            state.apply(actions[chance.below(len(actions))])
    end = _snapshot(state)
    scores = [state.score(seat) for seat in range(state.seats)]
    return [start, end, scores]
