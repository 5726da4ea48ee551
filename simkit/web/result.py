"""How a game ended, in words: who won, by how much, and where the points came from."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from simkit.engine.log import NOBODY
from simkit.engine.narration import Narrator, capitalised
from simkit.engine.state import State, defines
from simkit.names import counted, join_names
from simkit.plan.outcome import Outcome
from simkit.runner.replay import Step
from simkit.web.frames import Data

MOST_PARTS = 12
CAPPED = "The game was stopped at its limit on length, and scored as it stood."


def result_sentences(end: State, outcome: Outcome, narrator: Narrator) -> list[str]:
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
    by_move = all(step.seat == seat + 1 for step, seat, _ in gains)
    totals = [Counter({"At the start": score}) for score in scores[0]]
    for step, seat, gain in gains:
        move = f"{step.move.action.replace('_', ' ')} {step.move.card or ''}".strip()
        totals[seat][capitalised(move) if by_move else f"Turn {step.turn}"] += gain
    return [[part for part in each.items() if part[1]] for each in totals]
