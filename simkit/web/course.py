"""The course of a game: its charts of the chances and the points, and its turning points."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from simkit.engine.narration import Narrator, capitalised
from simkit.engine.state import State
from simkit.names import join_names
from simkit.plan.outcome import Outcome
from simkit.web.chances import Row
from simkit.web.frames import Data

MOST_TURNING_POINTS = 4
LEAST_SWING = 0.06  # of a win


def chance_chart(rows: list[Row], bot: str, edited: bool) -> Data:
    """Return the chart of the chances in `rows`, as `bot` sees them, perhaps of `edited` rules."""
    about = f"Each chance is what the learned bot {bot} expects, knowing what the seats knew."
    if edited:
        about += " It may have learned under other rules than these."
    percents = [[round(100 * chance, 2) for chance in row] for row in rows]
    return {"title": "Chance of winning", "rows": percents, "unit": "%", "about": about}


def points_chart(rows: Sequence[Sequence[int]], could_learn: bool) -> Data:
    """Return the chart of the scores in `rows`, and say so if a bot `could_learn` to do better."""
    about = (
        "These go by the points. To see the chances of winning too, have a bot learn the game "
        "with simkit train, and seat it at the table."
    )
    return {"title": "Points", "rows": rows, "unit": "", "about": about if could_learn else ""}


class Course:
    """How a game went for its winner, by the chances where there are any, or else by the lead.

    Args:
        turns: The turns of the story.
        chances: The chances at the start and after each turn, or None.
        scores: The scores at the start and after each turn.
        end: The game's last state.
        outcome: How the game is won.
        narrator: Names the seats.
    """

    def __init__(
        self,
        turns: list[Data],
        chances: list[Row] | None,
        scores: Sequence[Sequence[int]],
        end: State,
        outcome: Outcome,
        narrator: Narrator,
    ) -> None:
        self._turns, self._end, self._narrator = turns, end, narrator
        self._has_chances, self._scores = chances is not None, scores
        self._rows: Sequence[Sequence[float]] = chances or scores
        self._seat = min(range(end.seats), key=end.rank)
        others = [s for s in range(end.seats) if end.team_of(s) != end.team_of(self._seat)]
        self._can_all_lose = outcome.cooperative and outcome.can_be_lost
        self._rivals = [] if outcome.cooperative else others

    def turning_points(self) -> list[Data]:
        """Return the turns that mattered most, each with what changed and what happened in it."""
        is_own = self._rivals or self._end.seats == 1
        whose = self._narrator.whose(self._seat) if is_own else "the table's"
        if self._has_chances:
            what, form, least = "chance", "{:.0%}", LEAST_SWING
            figures = [row[self._seat] for row in self._rows]
        else:
            what, form, least = "lead" if self._rivals else "score", "{}", 1
            figures = self._leads()
        points = []
        for turn in largest_changes(figures, least, apart=self._end.seats):
            before, after = figures[turn : turn + 2]
            change = f"{'rises' if after > before else 'falls'} from {form} to {form}."
            sentence = capitalised(f"{whose} {what} ") + change.format(before, after)
            points.append({"turn": turn, "change": sentence, "cause": self._gist(turn)})
        return points

    def ahead_since(self) -> list[str]:
        """Return a sentence on when the winner went ahead for good, if there is one to tell."""
        leads = self._leads()
        if not self._rivals or leads[-1] <= 0 or self._end.win_share(self._seat) < 1:
            return []
        behind = [row for row, lead in enumerate(leads) if lead <= 0]
        if not behind:
            since = "from the start"
        elif behind[-1] == len(self._turns) - 1:
            since = "only after the last turn"
        else:
            since = f"from turn {self._turns[behind[-1]]['turn']} on"
        had = "had the best chance" if self._has_chances else "led"
        return [capitalised(f"{self._narrator.name(self._seat)} {had} {since}.")]

    def how_it_was_lost(self) -> list[str]:
        """Return the last action and what came of it, if the players have lost together by it."""
        if not self._can_all_lose or self._end.win_share(0) or self._end.capped or not self._turns:
            return []
        steps = [step for turn in self._turns for step in turn["steps"]]
        last = [step for step in steps if step["number"] == steps[-1]["number"]]
        told = [each for step in last for each in (step["sentence"], *step["then"]) if each]
        return [f"It ended in turn {last[0]['turn']}, as follows.", *told]

    def _leads(self) -> list[float]:
        return [
            row[self._seat] - max((row[rival] for rival in self._rivals), default=0)
            for row in self._rows
        ]

    def _gist(self, number: int) -> str:
        """Return all that was done in a turn, in one sentence if one seat did them."""
        turn = self._turns[number]
        sentences = [step["sentence"] for step in turn["steps"] if not step["minor"]]
        if not sentences:
            return " ".join(each for step in turn["steps"] for each in step["then"])
        if turn["seat"] is None:
            return " ".join([*sentences, *self._scoring(number)])
        who = capitalised(self._narrator.name(turn["seat"]))
        deeds = [each.removeprefix(f"{who} ").removesuffix(".") for each in sentences]
        runs = [(deed, len(list(run))) for deed, run in groupby(deeds)]
        told = [deed if times == 1 else f"{deed} ({times} times)" for deed, times in runs]
        return f"{who} {', then '.join(told)}."

    def _scoring(self, number: int) -> list[str]:
        """Return a sentence on each seat's points in a turn, which may score a whole round."""
        changes = enumerate(zip(*self._scores[number : number + 2], strict=True))
        gains = [f"{b - a:+} for {self._narrator.name(seat)}" for seat, (a, b) in changes if a != b]
        return [f"The scoring is {join_names(gains)}."] if gains else []


def largest_changes(figures: Sequence[float], least: float, apart: int) -> list[int]:
    """Return the positions in `figures` after which they change most, in order.

    Args:
        figures: A figure at the start, and after each turn.
        least: The smallest change that counts.
        apart: How far apart two of the positions must be.

    >>> largest_changes([0.5, 0.52, 0.2, 0.1, 0.1, 0.15, 0.9], least=0.1, apart=2)
    [1, 5]
    """
    changes = [abs(after - before) for before, after in pairwise(figures)]
    chosen: list[int] = []
    # Of equal changes the later ones come first, as they are the harder to make up for.
    for turn in sorted(range(len(changes)), key=lambda turn: (-changes[turn], -turn)):
        if changes[turn] >= least and all(abs(turn - other) >= apart for other in chosen):
            chosen.append(turn)
    return sorted(chosen[:MOST_TURNING_POINTS])
