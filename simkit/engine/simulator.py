"""Playing whole games with bots, and recording them."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.chance import bot_chance
from simkit.engine.dealer import Dealer
from simkit.engine.final_scores import for_ranking
from simkit.engine.following import NEEDS
from simkit.engine.forcing import ForcedChoice
from simkit.engine.game import Game
from simkit.engine.log import UNLOGGED, Log
from simkit.engine.match import Match
from simkit.engine.state import State
from simkit.engine.view import Bot, View
from simkit.errors import Fault

COMPILED: Final = not __file__.endswith(".py")
"""Whether the engine is running as compiled code."""
MOST_POINTS: Final = 2_000_000_000
MOST_TEAMS: Final = 1000
# Games are tried without following knowledge while about this many succeed for each that fails.
SUCCESSES_FOR_A_FAILURE: Final = 3
FIRST_CREDIT: Final = 12


@final
class Simulator:
    """Plays one game after another with the same bots in the same seats.

    Args:
        game: The game, with its rule set and party.
        bots: The bot in each player's seat.
        bans: For each seat, the card that it may not use, or `NO_BAN`.
        only_results: Whether nobody will ask a final state what a seat knows. Games then do not
            follow that, unless a bot or a rule needs it.
    """

    def __init__(
        self, game: Game, bots: list[Bot], bans: list[int], only_results: bool = False
    ) -> None:
        self._game: Final = game
        self._bots: Final = bots
        self._bans: Final = vec[i64](bans)
        self._appraiser: Final = game.appraiser()
        self._max_steps: Final[i64] = game.max_steps
        can_try = only_results and all(bot.can_start_again() for bot in bots)
        self._credit: i64 = FIRST_CREDIT if can_try else 0

    def play(
        self,
        seed: i64,
        deal: i64,
        game_no: i64,
        log: Log,
        dealer: Dealer | None = None,
        forced: list[ForcedChoice] | None = None,
    ) -> State:
        """Play one game to its end.

        Args:
            seed: The seed of the run.
            deal: The number of the deal. With `seed`, it decides all the luck.
            game_no: The number under which the game is recorded.
            log: Where the game is recorded.
            dealer: Who stacks the opening hands, if anyone does.
            forced: The choices that are forced on a seat, if any are.

        Returns:
            The final state.

        Raises:
            Fault: The game reaches a dead end, or a score or a team cannot be stored.
        """
        if self._credit > 0 and dealer is None and log is not UNLOGGED:
            needs = NEEDS.count
            log.follows_knowledge = False
            try:
                state = self._play(seed, deal, game_no, log, None, forced)
                if NEEDS.count == needs:
                    self._credit += 1
                    return state
            except Exception:
                if NEEDS.count == needs:
                    raise
            finally:
                log.follows_knowledge = True
            self._credit -= SUCCESSES_FOR_A_FAILURE
            log.take_back_game()
            for choice in forced or []:
                choice.start_again()
        return self._play(seed, deal, game_no, log, dealer, forced)

    def _play(
        self,
        seed: i64,
        deal: i64,
        game_no: i64,
        log: Log,
        dealer: Dealer | None,
        forced: list[ForcedChoice] | None,
    ) -> State:
        needs = NEEDS.count
        log.begin(game_no)
        state = self._game.numbered_deal(seed, deal, log, dealer)
        for bot in self._bots:
            bot.start_game()
        chances = [bot_chance(seed, deal, seat) for seat in range(state.seats)]
        view = View(self._game, self._appraiser, state, chances[0])
        match = Match(view, log, self._max_steps, self._bans)
        while match.next_step():
            if forced is not None and view.legal.size > 1:
                for choice in forced:
                    if choice.narrow(view, log):
                        break
            action = view.legal.at(0)
            if view.legal.size > 1:
                view.chance = chances[state.seat]
                action = self._bots[state.seat].choose(view)
                if view.changed_by_advice:
                    view.changed_by_advice = False
                    log.changed_by_advice(state.seat)
            if NEEDS.count != needs and not log.follows_knowledge:
                return state  # it must be played again anyway
            match.apply(action)
        result = for_ranking(state)
        for seat in range(state.seats):
            if not -MOST_POINTS <= result.score(seat) <= MOST_POINTS:
                raise Fault("a score is beyond two billion, which is the most that can be stored")
            if not 0 <= result.team_of(seat) < MOST_TEAMS:
                raise Fault(f"team_of() gives {result.team_of(seat)}, but teams go from 0 to 999")
        winners = result.winners()
        for seat in range(state.seats):
            team, role = result.team_of(seat), state.role_of(seat)
            log.seat(seat, result.score(seat), result.rank(seat), winners, team, role)
        log.end(state.turn, state.capped)
        return state
