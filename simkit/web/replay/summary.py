"""A stored game in short: which it is, who won, where the points came from, and when it turned."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from simkit.engine.log import NOBODY
from simkit.engine.narration import Narrator, capitalised
from simkit.engine.state import State, defines
from simkit.kit.game import built_decks_in_words
from simkit.names import counted, join_names
from simkit.plan.outcome import Outcome
from simkit.runner.replay import Replay, Step
from simkit.web.page import heading_data
from simkit.web.replay.win_chances import Row
from simkit.web.story import Data

MOST_PARTS = 12
MOST_TURNING_POINTS = 4
LEAST_SWING = 0.06  # of a win
CAPPED = "The game was stopped at its limit on length, and scored as it stood."


def heading_of(replay: Replay) -> Data:
    """Return the title, subtitle and notices that say which game `replay` is."""
    plan = replay.run.plan
    notices = [f"This is deal {replay.deal} of seed {plan.seed}, in the variant {replay.variant}."]
    if not replay.stored:
        notices.append("This game is not in the run, which stopped before it. It was played anew.")
    if changes := changes_in(replay):
        notices.append(f"Changes to the game: {'; '.join(changes)}.")
    notices += built_decks_in_words(replay.state)
    return heading_data(plan, f"game {replay.game_no} of run '{replay.run.name}'", notices)


def changes_in(replay: Replay) -> list[str]:
    """Return the changes to the rules under which the game of `replay` was played."""
    base, *others = replay.run.plan.variants
    own = [change for each in others if each.name == replay.variant for change in each.changes]
    return [*base.changes, *own]


def who_won(end: State, outcome: Outcome, narrator: Narrator) -> list[str]:
    """Say who has won in the state `end`, given the `outcome`, and then how it came to that."""
    ending = [CAPPED] if end.capped else narrator.ending(end.observe(NOBODY))
    winners = [seat for seat in range(end.seats) if end.rank(seat) == 1]
    if outcome.cooperative:
        points = counted(end.score(0), "point")
        if not outcome.can_be_lost:
            return [f"The game ends with {points}.", *ending]
        return [f"The game is {'won' if winners else 'lost'}, with {points}.", *ending]
    if not winners:
        return ["Nobody wins.", *ending]
    names = capitalised(join_names([narrator.name(seat) for seat in winners]))
    if len({end.team_of(seat) for seat in winners}) > 1:
        return [f"{names} share the win, with {counted(end.score(winners[0]), 'point')}.", *ending]
    wins = f"{names} {'win' if len(winners) > 1 or winners == [narrator.you] else 'wins'}"
    losers = sorted(set(range(end.seats)) - set(winners), key=end.rank)
    if not losers or defines(end, "has_won"):
        return [f"{wins}.", *ending]
    winner, second = max(winners, key=end.score), losers[0]
    own, other = end.score(winner), end.score(second)
    if own > other:
        return [f"{wins} by {counted(own - other, 'point')}, {own} to {other}.", *ending]
    tiebreak = narrator.tiebreak(end.observe(NOBODY), winner, second) or (
        f"The game's tie-break decides between equal scores: {end.tiebreak(winner)} to "
        f"{end.tiebreak(second)}."
    )
    return [f"{wins} on the tie-break, at {counted(own, 'point')} each.", tiebreak, *ending]


def standings(
    end: State,
    narrator: Narrator,
    steps: Sequence[Step],
    scores: Sequence[Sequence[int]],
) -> list[Data]:
    """Return the seats from best to worst, each with its score, its role and its points' sources.

    Args:
        end: The game's last state.
        narrator: May know where the points came from.
        steps: The steps of the game.
        scores: The scores at the start and after each step.
    """
    seen = end.observe(NOBODY)
    by_step = _points_by_step(steps, scores)
    rows = []
    for seat in sorted(range(end.seats), key=end.rank):
        score = int(end.score(seat))
        parts = narrator.score_parts(seen, seat) or by_step[seat]
        largest = sorted(parts, key=lambda part: -abs(part[1]))[:MOST_PARTS]
        parts = [part for part in parts if part in largest]
        if parts and (rest := score - sum(points for _, points in parts)):
            parts.append(("All else", rest))
        parts = [part for part in parts if part[1]]
        rows.append({"seat": seat, "score": score, "role": end.role_of(seat), "parts": parts})
    return rows


def _points_by_step(
    steps: Sequence[Step], scores: Sequence[Sequence[int]]
) -> list[list[tuple[str, int]]]:
    """Return what each kind of move gained each seat or, if seats score on others', each turn."""
    gains = [
        (step, seat, new - old)
        for step, (before, after) in zip(steps, pairwise(scores), strict=True)
        for seat, (old, new) in enumerate(zip(before, after, strict=True))
        if new != old
    ]
    by_move = all(step.seat == seat for step, seat, _ in gains)
    totals = [Counter({"At the start": score}) for score in scores[0]]
    for step, seat, gain in gains:
        move = f"{step.move.action.replace('_', ' ')} {step.move.card or ''}".strip()
        totals[seat][capitalised(move) if by_move else f"Turn {step.turn}"] += gain
    return [[part for part in each.items() if part[1]] for each in totals]


class TurnByTurn:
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
