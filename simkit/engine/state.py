"""The base class of a game in progress."""

from copy import deepcopy
from functools import lru_cache
from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from simkit.engine.chance import Chance
from simkit.engine.ints import Ints

RANKING: Final[tuple[str, ...]] = ("rank", "winners", "win_share", "lead")


@mypyc_attr(allow_interpreted_subclasses=True)
class State:
    """One game in progress. Subclass it to write the rules of your game.

    A subclass must define `list_actions`, `apply`, `score`, `observe` and `redeal`. It may also
    define `tiebreak`, `team_of`, `has_won`, `role_of`, `copy`, `census`, `uses`, `takes_card`,
    `log_offers`, `may_win_this_turn`, `list_tries_for_win` and `luck_bears_on_win`.
    Seats count from 0, and an action is a whole number from 0 up.

    Args:
        seats: The number of players, plus one if an automata plays.

    Attributes:
        seats: The number of seats.
        seat: The seat that acts next. It starts at 0.
        turn: The number of the current turn, which starts at 1. A turn may take several actions.
        over: Whether the game has ended.
        capped: Whether the game was cut short by a limit on its length.

    Example:
        >>> class Race(State):
        ...     def __init__(self):
        ...         super().__init__(seats=2)
        ...         self.points = [0, 0]
        ...
        ...     def list_actions(self, out):
        ...         out.add(1)
        ...         out.add(2)
        ...
        ...     def apply(self, action):
        ...         self.points[self.seat] += action
        ...         self.over = self.points[self.seat] >= 10
        ...         self.seat = 1 - self.seat
        ...         self.turn += 1
        ...
        ...     def score(self, seat):
        ...         return self.points[seat]
        >>> race = Race()
        >>> race.legal_actions()
        [1, 2]
        >>> race.apply(2)
        >>> race.seat, race.lead(0), race.rank(1)
        (1, 2, 2)
    """

    def __init__(self, seats: i64) -> None:
        self.seats = seats
        self.seat: i64 = 0
        self.turn: i64 = 1
        self.over = False
        self.capped = False

    def list_actions(self, out: Ints) -> None:
        """Call `out.add(action)` once for each legal action of the seat to act.

        Until the game is over there must be at least one, so add an action for passing if need
        be. An automata, which the game itself plays, must have exactly one.
        """
        raise NotImplementedError("a state needs the method list_actions")

    def apply(self, action: i64) -> None:
        """Carry out the legal `action`, and keep `seat`, `turn`, `over` and `capped` up to date."""
        raise NotImplementedError("a state needs the method apply")

    def copy(self) -> "State":
        """Return an independent copy, which plays on just as this state would but logs nothing.

        By default this is a deep copy. Your own can make `search` faster. It must copy every list,
        dict and `Chance` that can change, give the copy `UNLOGGED` as its log, and call
        `keep_pace(self)` on the copy.
        """
        return deepcopy(self)

    def score(self, seat: i64) -> i64:
        """Return the points of `seat`, within two billion of zero. The highest score wins."""
        raise NotImplementedError("a state needs the method score")

    def tiebreak(self, seat: i64) -> i64:
        """Return the whole number that decides for `seat` between equal scores.

        The higher number wins. By default it is 0 for every seat, so equal scores share a place.
        """
        return 0

    def team_of(self, seat: i64) -> i64:
        """Return the number of the team that `seat` plays in, from 0 to 999.

        Partners win and lose together, so give each of them the team's `score`. Teams may differ
        from game to game. By default the number is the seat's own, so each plays alone.
        """
        return seat

    def has_won(self, seat: i64) -> bool:
        """Return whether `seat` has won the game, which is over or has been capped.

        By default the team of the seat with the best score and tiebreak has won. Define this if
        the rules decide otherwise. In a co-operative or solo game, return whether the players
        have beaten the game, so that all win or none does.
        """
        team = self.team_of(seat)
        for partner in range(self.seats):
            if self.team_of(partner) == team and rank_by_score(self, partner) == 1:
                return True
        return False

    def role_of(self, seat: i64) -> str | None:
        """Return the name of the role that `seat` has, such as "traitor", or None by default.

        It is asked when the game has ended, and the report says how often each role wins.
        """
        return None

    def observe(self, seat: i64) -> dict[str, Any]:
        """Return everything that `seat` knows, as a dict of plain data.

        For the seat `NOBODY`, return everything, hidden or not.
        """
        raise NotImplementedError("a state needs the method observe")

    def redeal(self, seat: i64, chance: Chance) -> None:
        """Draw again everything that is hidden from a seat, so that its bot can look ahead fairly.

        simkit calls this on a copy of the state. It must also replace every `Chance` that the
        state keeps, as those hold the luck to come.

        Args:
            seat: The seat whose knowledge must stay as it is.
            chance: The stream to draw from.
        """
        raise NotImplementedError("a state needs the method redeal")

    def census(self) -> dict[str, int]:
        """Return how many there are of each component, by name, counted wherever they lie.

        `simkit check` makes sure that the counts never change, so that no component appears or
        vanishes. By default nothing is counted.
        """
        return {}

    def log_offers(self, actions: Ints) -> None:
        """Call `Log.offer` for each card that the seat to act could take with the legal `actions`.

        simkit can then report how often a card is taken when it is offered. By default nothing is
        logged.
        """

    def uses(self, action: i64, card: i64) -> bool:
        """Return whether an action uses a card, so that a ban on the card forbids the action.

        Getting a card and playing it are uses, and discarding it is not. The commands `ban` and
        `judge` need this. By default no action uses any card.

        Args:
            action: A legal action.
            card: The card's position in `Game.cards`.
        """
        return False

    def takes_card(self, action: i64, card: i64) -> bool:
        """Return whether an action that `uses` a card gets the seat a copy, as buying it does.

        `judge` forces such actions, to find what taking the card is worth. By default all count.
        Define this if a card is first bought and later played, to leave out the playing.

        Args:
            action: A legal action that uses the card.
            card: The card's position in `Game.cards`.
        """
        return True

    def may_win_this_turn(self) -> bool:
        """Return whether the seat to act might end the game as its winner before its turn is over.

        Where this is true, `search` and the scripts with `takes_wins` try out the rest of the turn,
        and take a win that is certain. It is asked at every decision, so keep it quick, and use
        only what the seat knows. A wrong True costs only time. By default it is False.
        """
        return False

    def list_tries_for_win(self, out: Ints) -> None:
        """Call `out.add(action)` for each legal action that is worth trying for a win in this turn.

        By default all are. In a game with long turns, leave out those that cannot help.
        """
        self.list_actions(out)

    def rules_out_win(self, action: i64) -> bool:
        """For the engine: return True if `action` surely leaves no win to be had in this turn.

        That saves trying it out. It is asked only of a copy of the game.
        """
        return False

    def luck_bears_on_win(self, action: i64) -> bool:
        """Return whether luck or anything hidden can change what comes of `action` in this turn.

        Such an action is tried in many redeals before a win counts as certain, and any other only
        once. By default it is True for every action.
        """
        return True

    def legal_actions(self) -> list[int]:
        """Return the legal actions of the seat to act. A finished game has none."""
        out = Ints()
        if not self.over:
            self.list_actions(out)
        return out.to_list()

    def rank(self, seat: i64) -> i64:
        """Return the place of `seat`, which is one more than the number of teams ahead of it.

        A seat that plays alone is a team of one. Only winners have rank 1, so if nobody has won,
        the best rank is 2.
        """
        if own_methods(self).decide_winners:
            return Standings(self).rank(seat)
        return rank_by_score(self, seat)

    def winners(self) -> i64:
        """Return how many teams share the win. A seat that plays alone is a team of one.

        If `has_won` is the game's own, `team_of` is not, and every seat has won, then the table
        has won as one team.
        """
        return count_winners(self, own_methods(self))

    def win_share(self, seat: i64) -> float:
        """Return 1 if the team of `seat` has won, an equal part of 1 if teams tie, or else 0."""
        return 1.0 / float(self.winners()) if self.rank(seat) == 1 else 0.0

    def lead(self, seat: i64) -> i64:
        """Return how far the score of `seat` is ahead of its best rival's, negative if behind.

        Partners are not rivals. If the seat has no rival, this is its score.
        """
        team = self.team_of(seat)
        best: i64 = 0
        has_rival = False
        for rival in range(self.seats):
            if rival != seat and self.team_of(rival) != team:
                score = self.score(rival)
                if score > best or not has_rival:
                    best = score
                has_rival = True
        return self.score(seat) - best

    def keep_pace(self, other: "State") -> None:
        """Copy `seat`, `turn`, `over` and `capped` from `other`. Use this in your own `copy`."""
        self.seat = other.seat
        self.turn = other.turn
        self.over = other.over
        self.capped = other.capped

    def _stepper(self) -> "Stepper":
        return STEPPER

    def _stop_following(self) -> None:
        """No bot will ask what a seat knows of this sample, so it need not keep track of that."""

    def __copy__(self) -> "State":
        """Make a shallow copy. The default would drop the attributes of an uncompiled subclass."""
        state_class: Any = type(self)
        clone: State = state_class.__new__(state_class)
        clone.seats = self.seats
        clone.keep_pace(self)
        vars(clone).update(vars(self))
        return clone

    def __deepcopy__(self, memo: dict[int, object]) -> "State":
        clone = memo[id(self)] = self.__copy__()
        vars(clone).update(deepcopy(vars(self), memo))
        return clone


class Stepper:
    """Lists and applies the actions of a state, for the engine.

    Compiled code is slow to call a method of an interpreted class, even one that the class only
    inherits. The kit has a stepper of its own, which avoids that.
    """

    def list_actions(self, state: State, out: Ints) -> None:
        """Add the legal actions of `state` to `out`."""
        state.list_actions(out)

    def apply(self, state: State, action: i64) -> None:
        """Carry out `action` in `state`."""
        state.apply(action)


STEPPER: Final = Stepper()


def defines(state: State, method: str) -> bool:
    """Return whether the class of `state` has its own version of the method named `method`."""
    return _is_own(type(state), method)


@final
class OwnMethods:
    """Which of the methods that rank the seats `state_class` has its own versions of."""

    def __init__(self, state_class: Any) -> None:
        self.tiebreak: Final = _is_own(state_class, "tiebreak")
        self.team_of: Final = _is_own(state_class, "team_of")
        self.has_won: Final = _is_own(state_class, "has_won")
        self.decide_winners: Final = self.team_of or self.has_won
        self.rank_the_seats: Final = any(_is_own(state_class, name) for name in RANKING)


def own_methods(state: State) -> OwnMethods:
    """Return which of the methods that rank the seats are the own of the class of `state`."""
    state_class: Any = type(state)
    return _own_methods_of(state_class)


@lru_cache(maxsize=64)
def _own_methods_of(state_class: Any) -> OwnMethods:
    return OwnMethods(state_class)


def _is_own(state_class: Any, method: str) -> bool:
    return getattr(state_class, method) is not getattr(State, method)


def rank_by_score(state: State, seat: i64) -> i64:
    """Return the place of `seat` in `state`, going only by scores and tiebreaks."""
    score = state.score(seat)
    rank: i64 = 1
    for rival in range(state.seats):
        lead = state.score(rival) - score
        if lead > 0 or (lead == 0 and state.tiebreak(rival) > state.tiebreak(seat)):
            rank += 1
    return rank


def count_winners(state: State, own: OwnMethods) -> i64:
    """Return what `State.winners` does for `state`, in a game that has these `own` methods."""
    teams = vec[i64]()
    for seat in range(state.seats):
        if state.rank(seat) == 1 and state.team_of(seat) not in teams:
            teams = append(teams, state.team_of(seat))
    return 1 if len(teams) == state.seats and own.has_won and not own.team_of else len(teams)


@final
@mypyc_attr(acyclic=True)
class Standing:
    """How `seat` stands in `state`."""

    def __init__(self, state: State, seat: i64) -> None:
        untyped: Any = state  # so that `has_won` may return anything that is true or false
        self.team: Final = state.team_of(seat)
        self.has_won: Final = bool(untyped.has_won(seat))
        self.score: Final = state.score(seat)
        self.tiebreak: Final = state.tiebreak(seat)

    def is_above(self, other: "Standing") -> bool:
        """Return whether this is better than `other`."""
        if self.has_won != other.has_won:
            return self.has_won
        if self.score != other.score:
            return self.score > other.score
        return self.tiebreak > other.tiebreak


@final
@mypyc_attr(acyclic=True)
class Standings:
    """How the teams stand in `state`. Each stands as its best member does."""

    def __init__(self, state: State) -> None:
        self._seats: Final = vec[Standing]([Standing(state, seat) for seat in range(state.seats)])

    def rank(self, seat: i64) -> i64:
        """Return what `State.rank` does for `seat`."""
        own = self._best_of(self._seats[seat].team)
        if own.has_won:
            return 1
        ahead: i64 = 0
        has_winner = False
        for other in self._seats:
            if other.is_above(own) and other is self._best_of(other.team):
                ahead += 1
            has_winner = has_winner or other.has_won
        return ahead + (1 if has_winner else 2)

    def _best_of(self, team: i64) -> Standing:
        best: Standing | None = None
        for each in self._seats:
            if each.team == team and (best is None or each.is_above(best)):
                best = each
        assert best is not None
        return best
