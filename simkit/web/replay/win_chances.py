"""Each seat's chance of winning as a game goes on."""

from collections.abc import Sequence
from statistics import fmean

from simkit.bots.specs import LearnedSpec, evaluator_of
from simkit.engine.game import Game
from simkit.engine.state import State
from simkit.engine.view import View
from simkit.plan.outcome import Outcome

Row = list[float]  # a number for each seat


class Chances:
    """Follows a game, and asks a net at each decision what the seat to act can expect.

    The net sees only what that seat knows, so the seats' answers need not add up. They are scaled
    until they do, and an automata, for which the net cannot speak, gets what the players leave.

    Args:
        game: The game, with its rule set and party.
        learned: The bot whose net is asked.
        outcome: How the game is won.
    """

    def __init__(self, game: Game, learned: LearnedSpec, outcome: Outcome) -> None:
        self._evaluator = evaluator_of(game, learned.net)
        self._outcome = outcome
        self._answers: dict[int, tuple[int, float]] = {}  # a seat and its chance, by step
        self._steps = 0

    def look(self, view: View) -> None:
        """Take note of the next decision, which `view` shows. A net learns only from real ones."""
        if view.legal.size > 1:
            self._evaluator.evaluate(view)
            self._answers[self._steps] = (int(view.seat), self._evaluator.win_chance())
        self._steps += 1

    def after(self, steps: Sequence[int], end: State) -> list[Row]:
        """Return each seat's chance after each of so many `steps`. The last is the game's `end`."""
        players = self._outcome.players
        answers = self._answers
        first = dict(reversed(answers.values()))
        latest = [first.get(seat, 1 / end.seats) for seat in range(players)]
        rows, done = [], 0
        for stop in steps[:-1]:
            # The decision that follows a step is the first to know what came of it.
            for step in filter(answers.__contains__, range(done, stop + 1)):
                seat, chance = answers[step]
                latest[seat] = chance
                if self._outcome.cooperative:
                    latest = [chance] * players
            done = stop + 1
            rows.append(self._made_to_agree(latest, end.seats))
        return [*rows, [end.win_share(seat) for seat in range(end.seats)]]

    def _made_to_agree(self, chances: Row, seats: int) -> Row:
        outcome = self._outcome
        if outcome.teams:
            chances = [
                fmean(chances[seat - 1] for seat in outcome.seats_of(team))
                for team in outcome.teams
            ]
        total = sum(dict(zip(outcome.teams or range(seats), chances, strict=False)).values())
        if seats > len(chances):
            return [chance / max(total, 1) for chance in chances] + [max(1 - total, 0)]
        if outcome.has_own_winners or outcome.kind in ("table", "changing teams"):
            return list(chances)  # all may win, or none
        return [chance / total for chance in chances]
