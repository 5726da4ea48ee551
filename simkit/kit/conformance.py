"""What every game must do, checked along seeded random games."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from typing import Any

from simkit.engine.chance import Chance, bot_chance, deal_chance
from simkit.engine.game import CardFacts, Game, Move, Party
from simkit.engine.ints import Ints
from simkit.engine.log import NOBODY, UNLOGGED, Log
from simkit.engine.match import Match
from simkit.engine.state import State
from simkit.engine.view import View
from simkit.kit.hidden_information import HiddenParts
from simkit.users_code import describe_error

MOST_THOROUGH_STEPS = 500
STEPS_AHEAD = 12
OTHER_ACTIONS_TRIED = 3
DEALS_TO_PROVE_A_LEAK = 300

# Each demand, and how a game that fails it is mended.
DEMANDS = {
    "runs": "No method may raise an error.",
    "types": "The engine is compiled, and takes nothing else.",
    "seats": "Call super().__init__(seats) with the number of players, plus one for an automata: "
    "two or more in all. Keep `seat` from 0 to one less than that.",
    "ends": "Set `over` in apply(). If play can stall, also set `capped` at a limit of turns. "
    "If the game really takes more steps, raise `max_steps` in the Game.",
    "goes on": "list_actions() must add an action until `over` is set: add one for passing.",
    "automata": "A seat that the game itself plays must have exactly one legal action.",
    "words": "Add each action once, as a whole number from 0 up, and have describe() give each "
    "its own Move.",
    "census": "census() must count each component wherever it lies, and apply() must only move "
    "components about.",
    "copy": "copy() must copy every list, dict and Chance that can change, and call keep_pace(). "
    "Left out, it is a deep copy.",
    "repeats": "Draw all luck from the Chance that deal() is given, never from `random`, and keep "
    "nothing of one game in the Game or in a global. Sort a set before you go through it.",
    "secrets": "observe(seat), the legal actions and the features may use only what that seat "
    "knows, and redeal() must leave all of that as it is.",
    "redeal": "redeal() must draw anew all that the seat cannot know, from the Chance that it is "
    "given, and replace every Chance that the state keeps. Otherwise `search` sees the future.",
    "cards": "Log a card by its place in cards(), an event by its place in `events`, and log "
    "nothing from a copy: give it UNLOGGED.",
}


class Broken(Exception):
    def __init__(self, demand: str, what: str) -> None:
        self.demand = demand
        self.what = what


def require(holds: bool, demand: str, otherwise: str) -> None:
    if not holds:
        raise Broken(demand, otherwise)


def check_types(game: Game, party: Party) -> None:
    """On a game just dealt. Quick enough to do before every run of a user's game."""
    cards = all(isinstance(card, CardFacts) for card in game.cards())
    require(cards, "types", "cards() must give a simkit.CardFacts for each card")
    state: Any = game.deal(deal_chance(0, 1), Log(full=True))
    require(isinstance(state, State), "types", "deal() must return a simkit.State")
    seats = party.players + bool(party.level)
    has = getattr(state, "seats", 0)
    require(has == seats > 1, "seats", f"the state has {has} seats")
    out = Ints()
    returned = state.list_actions(out)
    require(returned is None, "types", "list_actions(out) must call out.add(), and return nothing")
    whole = all(isinstance(score(0), int) for score in (state.score, state.tiebreak))
    require(whole, "types", "score() and tiebreak() must return an int")
    moves = all(isinstance(game.describe(action), Move) for action in out.to_list())
    require(moves, "types", "describe() must return a simkit.Move")


class Conformance:
    """Finds the first failure of each demand. The dear checks run on one step in so many."""

    def __init__(self, game: Game, party: Party, thorough_every: int = 1) -> None:
        self._game = game
        self._party = party
        self._every = thorough_every
        self._where = ""
        self._has_cards = False
        self.counts_turns = False
        self._log = Log(full=True)
        self._hides = self._redraws = False
        self._hidden = HiddenParts()
        self.failures: dict[str, str] = {}  # by demand
        self.possible_leaks: list[str] = []
        self.unshown_choice: tuple[Move, Move] | None = None

    def check(self, deals: int) -> dict[str, str]:
        for deal in range(1, deals + 1):
            self._where = f"deal {deal}"
            with self._noting():
                check_types(self._game, self._party)
                self._check_deal(deal)
                self._play(deal)
            if "ends" in self.failures:
                break
        self._where = "every deal"
        if not {"copy", "runs"} & self.failures.keys():
            with self._noting():
                self._check_leaks()
        with self._noting():
            require(self._redraws or not self._hides, "redeal", "what is hidden stays as it is")
        return self.failures

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except Broken as broken:
            self.failures.setdefault(broken.demand, f"{self._where}: {broken.what}")
        except Exception as error:
            self.failures.setdefault("runs", f"{self._where}: it {describe_error(error)}")

    def _check_leaks(self) -> None:
        """A leak is proved by two positions that look alike, so a suspicion gets more deals."""
        if self._hidden.never_redrawn():
            for deal in range(1, DEALS_TO_PROVE_A_LEAK):
                self._look_at_hidden(self._dealt(deal), bot_chance(0, deal, 2))
        found = self._hidden.never_redrawn()
        self.possible_leaks = [part for part, is_sure in found.items() if not is_sure]
        leaks = " and ".join(part for part, is_sure in found.items() if is_sure)
        if leaks:  # this says more than any other failure of the demand, so it replaces one
            self.failures["redeal"] = f"observe() hides {leaks}, which redeal() leaves alone"

    def _look_at_hidden(self, state: State, chance: Chance) -> None:
        if not state.over and state.seat < self._party.players:
            self._hidden.look(state, chance)

    def _check_hidden(self, state: State, chance: Chance) -> None:
        """The positions after different actions show a choice that is made in secret."""
        luck = chance.fork(0)
        self._look_at_hidden(state, luck)
        outcomes = []
        for action in state.legal_actions()[:OTHER_ACTIONS_TRIED]:
            after = state.copy()
            after.apply(action)
            if not after.over and state.seat != after.seat < self._party.players:
                self._look_at_hidden(after, luck)
                outcomes.append((self._game.describe(action), after))
        for (move, one), (other_move, other) in pairwise(outcomes):
            look_alike = not self.unshown_choice and _standing(one) == _standing(other)
            if look_alike and self._sampled(one, luck) != self._sampled(other, luck):
                self.unshown_choice = (move, other_move)

    def _dealt(self, deal: int) -> State:
        self._log = Log(full=True)
        return self._game.deal(deal_chance(0, deal), self._log)

    def _check_deal(self, deal: int) -> None:
        state, other, luck = self._dealt(deal), self._dealt(deal + 1), bot_chance(0, deal, 1)
        with self._noting():
            first, second = (_future(self._dealt(deal), luck.copy()) for _ in range(2))
            require(first == second, "repeats", "the same deal and actions gave two games")
            if _same(state.observe(state.seat), other.observe(other.seat)):
                alike = self._sampled(state, luck) == self._sampled(other, luck)
                require(alike, "redeal", "a sample still depends on the luck to come")

    def _play(self, deal: int) -> None:
        self._has_cards = bool(self._game.cards())
        state = self._dealt(deal)
        chance = bot_chance(0, deal, 0)
        census = state.census()
        checks: list[Callable[[State, Chance], None]]
        checks = [self._check_copy, self._check_actions, self._check_secrets, self._check_hidden]
        for step in range(1, self._game.max_steps + 2):
            if state.over:
                return self._check_end(state)
            self._where = f"deal {deal}, step {step}"
            require(0 <= state.seat < state.seats, "seats", f"it is the turn of {state.seat}")
            actions = state.legal_actions()
            require(bool(actions), "goes on", "the game is not over, but no action is legal")
            has_bot = state.seat < self._party.players
            require(has_bot or len(actions) == 1, "automata", "a seat with no bot has a choice")
            self._log_offers(state, actions)
            if chance.below(self._every) == 0 and step < MOST_THOROUGH_STEPS:
                # Once a copy has been seen to share its parts, no check on one can be trusted.
                for check in checks:
                    if "copy" not in self.failures:
                        with self._noting():
                            check(state, chance)
            action = actions[chance.below(len(actions))]
            state.apply(action)
            self._check_census(state, census, action)
        raise Broken("ends", "the game has not ended")

    def _log_offers(self, state: State, actions: list[int]) -> None:
        legal = Ints()
        for action in actions:
            legal.add(action)
        state.log_offers(legal)

    def _check_end(self, state: State) -> None:
        self.counts_turns |= state.turn > 1
        for seat in range(state.seats):
            state.win_share(seat)
        seen = state.observe(NOBODY)
        self._game.draw(seen, True)
        self._game.picture(seen)
        cards, events = len(self._game.cards()), len(self._game.events)
        for _, seat, card, event in self._log.card_events():
            known = seat <= state.seats and card < cards and event < events
            require(known, "cards", f"event {event} was logged for card {card} of {cards}")

    def _check_census(self, state: State, census: dict[str, int], action: int) -> None:
        if (now := state.census()) != census:
            lost = [key for key in census | now if census.get(key) != now.get(key)]
            raise Broken("census", f"{self._game.describe(action)} loses or makes {lost[0]}")

    def _check_actions(self, state: State, chance: Chance) -> None:
        actions, census = state.legal_actions(), state.census()
        words = [str(self._game.describe(action)) for action in actions]
        require(min(actions) >= 0, "words", f"an action is {min(actions)}")
        require(len(set(words)) == len(words), "words", f"two actions read the same: {words}")
        for action, text in zip(actions, words, strict=True):
            if self._has_cards:
                state.uses(action, 0)
            after = state.copy()
            after.apply(action)
            self._check_census(after, census, action)
            goes_on = after.over or bool(after.legal_actions())
            require(goes_on, "goes on", f"{text} leads to a dead end")

    def _check_copy(self, state: State, chance: Chance) -> None:
        """Two copies play on alike, one after the other, and leave the original as it was."""
        before, logged = _standing(state), self._log.events.size
        require(_standing(state.copy()) == before, "copy", "a copy differs from the original")
        luck = chance.split()
        alike = _future(state.copy(), luck.copy()) == _future(state.copy(), luck)
        require(_standing(state) == before, "copy", "playing a copy changed the original")
        require(alike or "repeats" in self.failures, "copy", "two copies played on differently")
        require(self._log.events.size == logged, "cards", "a copy wrote to the log")

    def _check_secrets(self, state: State, chance: Chance) -> None:
        """A twin that differs in all that is hidden must look the same to the seat to act."""
        if state.seat >= self._party.players:
            return
        twin = state.copy()
        twin.redeal(state.seat, chance.split())
        require(twin.census() == state.census(), "census", "redeal loses or makes a component")
        self._hides |= not _same(state.observe(state.seat), state.observe(NOBODY))
        self._redraws |= not _same(twin.observe(NOBODY), state.observe(NOBODY))
        view, other = (self._view(each, chance) for each in (state, twin))
        require(_same(view.observe(), other.observe()), "secrets", "observe() shows what is hidden")
        require(view.actions == other.actions, "secrets", "the actions depend on what is hidden")
        for action in view.actions:
            what = f"the features of {self._game.describe(action)} depend on what is hidden"
            require(view.features(action) == other.features(action), "secrets", what)
        luck = chance.split()
        alike = self._sampled(state, luck) == self._sampled(twin, luck)
        require(alike or "repeats" in self.failures, "redeal", "a sample depends on what is hidden")

    def _view(self, state: State, chance: Chance) -> View:
        view = View(self._game, self._game.appraiser(), state, chance)
        view.refresh()
        return view

    def _sampled(self, state: State, luck: Chance) -> list[object]:
        return _future(self._view(state, luck).unchecked_sample(luck.copy()), luck.copy())


def random_games(game: Game, deals: int) -> list[object]:
    """Return the seat, legal actions and score at each step of `deals` seeded random games.

    These must come out the same in any process. An error ends the list, as other checks name it.
    """
    steps: list[object] = []
    with suppress(Exception):
        for deal in range(1, deals + 1):
            state = game.deal(deal_chance(0, deal), UNLOGGED)
            view = View(game, game.appraiser(), state, bot_chance(0, deal, 0))
            match = Match(view, UNLOGGED, MOST_THOROUGH_STEPS)
            while match.next_step():
                match.apply(view.legal.at(view.chance.below(view.legal.size)))
                steps.append((view.actions, state.seat, state.score(state.seat)))
    return steps


def _same(one: object, other: object) -> bool:
    try:
        return one == other
    except ValueError:  # an observation holds a numpy array
        return repr(one) == repr(other)


def _standing(state: State) -> object:
    """As text, as an observation may hold the state's own lists."""
    return repr((state.observe(NOBODY), state.legal_actions(), state.seat, state.turn, state.over))


def _future(state: State, chance: Chance) -> list[object]:
    seen = [_standing(state)]
    for _ in range(STEPS_AHEAD):
        if not state.over and (actions := state.legal_actions()):
            state.apply(actions[chance.below(len(actions))])
    return [*seen, _standing(state), [state.score(seat) for seat in range(state.seats)]]
