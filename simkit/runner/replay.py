"""Playing a stored game again, step by step."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from librt.vecs import vec
from mypy_extensions import i64

from simkit.bots.explain import Reasoning, reasoning_of
from simkit.engine.chance import Chance
from simkit.engine.log import ACTION_COLUMNS, UNLOGGED, Log
from simkit.engine.match import Match
from simkit.engine.move import Move
from simkit.engine.rule_set import AUTOMATA
from simkit.engine.view import View
from simkit.errors import BadInput, Fault, SimkitError
from simkit.runner.local_workers import call_with_worker
from simkit.runner.worker import Worker
from simkit.store.chunk import Seating
from simkit.store.event_codes import FORCED
from simkit.store.reader import StoredRun


class Step(NamedTuple):
    """One action of a replayed game.

    Attributes:
        turn: The turn in which it was taken.
        seat: The seat that acted, from 0.
        move: The description of the action.
        notes: What the game wrote in the log about it.
        forced: The card that `judge` made the seat take, if it did.
    """

    turn: int
    seat: int
    move: Move
    notes: list[str]
    forced: str | None


class Replay:
    """One game of a run, dealt again and ready to be stepped through.

    Args:
        run: The stored run.
        game_no: The number of the game, from 1. In an unfinished run it may be the game after the
            last stored one, which is then played live to show the fault that stopped the run.

    Attributes:
        stored: Whether the game is in the database, as opposed to being played live.
        deal: The number of the game's deal.
        variant: The name of the variant of the rules.
        bots: The name of the bot in each seat, followed by the automata if one plays.
        outcome: How the game is won by those who play it.
        game: The game, set up with the variant's rules.
        state: The state of the game, which `steps` advances.

    Raises:
        BadInput: The run has no such game.
    """

    def __init__(self, run: StoredRun, game_no: int) -> None:
        if not 1 <= game_no <= min(run.games_done + 1, run.games_planned):
            stored_games = f"games 1 to {run.games_done:,}" if run.games_done else "no games yet"
            raise BadInput(f"run '{run.name}' has no game {game_no}: it has {stored_games}.")
        self.stored = game_no <= run.games_done
        self._has_actions = game_no <= run.plan.logged_games(run.games_done)
        self._fault: str | None = None
        self.run = run
        self.game_no = game_no
        worker = Worker(run.plan.with_game_read_again())
        seating_indices, deals = worker.schedule.slice(game_no - 1, game_no)
        self.deal = int(deals[0])
        seating = worker.schedule.seatings[seating_indices[0]]
        self._specs = [run.plan.bots[name] for name in seating.bots]
        self.variant = run.plan.variants[seating.variant_no].name
        self.outcome = run.plan.outcome(len(seating.bots), seating.level)
        self.bots = names_of_players(seating)
        self.game, self._bans = worker.game_and_bans(seating)
        self._log = Log(full=True, narrating=True)
        dealer = worker.interventions.dealer(game_no, self.deal, self.game)
        self.state = self.game.numbered_deal(run.plan.seed, self.deal, self._log, dealer)
        forced = f"SELECT step, card FROM (FROM card_events WHERE event = '{FORCED}')"
        self._forced = dict(self._query_game(forced, "step")) if run.plan.rounds else {}

    def steps(self, before_each: Callable[[View, int], None] | None = None) -> Iterator[Step]:
        """Apply the game's actions to `state` one at a time, and yield a `Step` after each.

        Args:
            before_each: Is called with the view of each decision and the action that was taken.

        Raises:
            SimkitError: The game no longer goes as it was stored.
            Fault: A user's bot or game failed when the game was played again.
        """
        state = self.state
        actions = self._actions()
        view = View(self.game, self.game.appraiser(), state, Chance(0))
        # A game that was capped ends after its last action, whatever the limit is by now.
        match = Match(view, self._log, len(actions), vec[i64](self._bans))
        for number, (code, score) in enumerate(actions, 1):
            if not match.next_step() or code not in view.legal:
                raise self._disagreement(f"step {number} is not legal")
            seat, turn = state.seat, state.turn
            if before_each:
                before_each(view, code)
            self._log.clear()
            match.apply(code)
            if state.score(seat) != score:
                raise self._disagreement(f"step {number} scores {state.score(seat)}, not {score}")
            move, notes = self.game.describe(code), list(self._log.notes)
            yield Step(turn, seat, move, notes, self._forced.get(number))
        if self._fault:
            raise Fault(self._fault)
        match.next_step()
        ended = "capped" if state.capped else "normal"
        ending = [(state.score(seat), ended) for seat in range(state.seats)]
        stored = self._query_game(
            "SELECT score, ended FROM seats JOIN games USING (game_no)", "seat"
        )
        if self.stored and ending != stored:
            raise self._disagreement("it ends differently")

    def view_at(self, step: int) -> View:
        """Play up to the action with the number `step`, and return the view of that decision.

        Raises:
            BadInput: The game has no such step.
        """
        steps = len(self._actions())
        if not 1 <= step <= steps:
            raise BadInput(f"game {self.game_no} has no step {step}: it has steps 1 to {steps:,}.")
        list(islice(self.steps(), step - 1))
        view = View(self.game, self.game.appraiser(), self.state, Chance(0))
        Match(view, UNLOGGED, 1, vec[i64](self._bans)).next_step()
        return view

    def reasoning(self, view: View, action: int) -> Reasoning:
        """Return why the seat to act in `view` chose `action`, if it had a choice."""
        if view.legal.size == 1:
            return Reasoning()
        return reasoning_of(self._specs[view.seat], view, action)

    def _actions(self) -> list[tuple[Any, ...]]:
        """Return the code of each action of the game, with its seat's score after it."""
        if self._has_actions:
            return self._query_game("SELECT code, score FROM actions", "step")
        # No actions were stored, but the bots will choose as they did.
        plan = self.run.plan.with_code_read_again()
        play = partial(_play_again, self.game_no)
        # The game with a bot's fault is played in this process, where a debugger can reach it.
        actions, self._fault = call_with_worker(plan, play) if self.stored else play(Worker(plan))
        return actions

    def _query_game(self, select: str, order: str) -> list[tuple[Any, ...]]:
        sql = f"{select} WHERE game_no = $game ORDER BY {order}"
        return self.run.query(sql, game=self.game_no).rows()

    def _disagreement(self, difference: str) -> SimkitError:
        message = (
            f"game {self.game_no} of run '{self.run.name}' does not replay as stored: "
            f"{difference}. The rules or a bot may have changed since "
            f"simkit {self.run.plan.versions['simkit']}."
        )
        if self.run.plan.game_file:
            message += " `simkit check` on the game's file may say more."
        return SimkitError(message)


def names_of_players(seating: Seating) -> list[str]:
    """Return the name of the bot in each seat of `seating`, and then that of any automata."""
    return [*seating.bots, f"{seating.level} {AUTOMATA}"] if seating.level else list(seating.bots)


def _play_again(game_no: int, worker: Worker) -> tuple[list[tuple[int, int]], str | None]:
    """Return the code and score of each action, and the fault that cut the game short, if any."""
    log = Log(full=True)
    fault = worker.play_into(log, game_no - 1, game_no)
    return [(code, score) for *_, code, score in log.actions.to_rows(len(ACTION_COLUMNS))], fault
