"""A stored game as a page that steps through it."""

from collections.abc import Sequence
from pathlib import Path

from simkit.engine.view import View
from simkit.errors import BadInput
from simkit.files.writing import explain_os_errors, replace_all
from simkit.runner.replay import Replay, Step
from simkit.web.adviser import find_learned
from simkit.web.bot_reasons import reasons_in_words
from simkit.web.page import Frames, render_page, seats_data
from simkit.web.replay.costly_moves import Review
from simkit.web.replay.summary import TurnByTurn, changes_in, heading_of, standings, who_won
from simkit.web.replay.win_chances import Chances, Row
from simkit.web.story import Data, Story

GENERATOR_TAG = b'<meta name="generator" content="simkit replay">'


def write_replay_page(replay: Replay, path: Path, shows_reasons: bool) -> None:
    """Play `replay` through and write it to `path`, as a page that `shows_reasons` at first or not.

    Raises:
        BadInput: If a file is there that is not a simkit replay.
    """
    data = replay_data(replay) | {"showsReasons": shows_reasons}
    page = render_page(f"{data['title']}: {data['subtitle']}", data)
    with explain_os_errors(f"write {path}"):
        if path.exists() and GENERATOR_TAG not in path.read_bytes()[:500]:
            raise BadInput(f"{path} is not a simkit replay. Name another file with --out.")
        replace_all({path: page})


def replay_data(replay: Replay, you: int | None = None) -> Data:
    """Play `replay` through, and return all that its page shows. It calls the seat `you` "you"."""
    game, state, outcome = replay.game, replay.state, replay.outcome
    story = Story(game, state, you, tells_all=True)
    narrator = story.narrator
    learned = None if outcome.for_score else find_learned(game, replay.run.plan.bots)
    chances = Chances(game, learned[1], outcome) if learned else None
    person = replay.run.plan.person
    review = Review(replay, person) if person else None
    scores_by_action = [story.scores]
    steps: list[Step] = []

    def look(view: View, action: int) -> None:
        if chances:
            chances.look(view)
        if review:
            review.look(view, action, story)
        story.steps[-1].why = reasons_in_words(replay.reasoning(view, action), narrator, story.seen)

    for step in story.follow(replay, look):
        steps.append(step)
        scores_by_action.append(story.scores)

    frames = Frames(narrator)
    for shown in story.shown:
        frames.add([shown])
    turns = story.turns()
    ends = [0, *(turn["end"] for turn in turns)]
    scores_by_turn = _as_numbers([story.shown[end].scores for end in ends])
    actions_by_turn = [0, *(turn["steps"][-1]["number"] for turn in turns)]
    chances_by_turn = chances.after(actions_by_turn, state) if chances else None
    charts = [_points_chart(scores_by_turn, could_learn=not (learned or outcome.for_score))]
    by_turn = TurnByTurn(turns, chances_by_turn, scores_by_turn, state, outcome, narrator)
    if learned and chances_by_turn:
        charts.insert(0, _chance_chart(chances_by_turn, learned[0], bool(changes_in(replay))))
    return {
        **heading_of(replay),
        "seats": seats_data(narrator, replay.bots, outcome.teams),
        **frames.data(),
        "turns": turns,
        "charts": charts,
        "turningPoints": by_turn.turning_points(),
        "result": [
            *who_won(state, outcome, narrator),
            *by_turn.ahead_since(),
            *([] if narrator.ending(story.seen) else by_turn.how_it_was_lost()),
            *(review.help_given() if review else []),
        ],
        "costly": review.costly_moves(narrator) if review else None,
        "you": you,
        "standings": standings(state, narrator, steps, _as_numbers(scores_by_action)),
    }


def _chance_chart(rows: list[Row], bot: str, edited: bool) -> Data:
    """Return the chart of the chances in `rows`, as `bot` sees them, perhaps of `edited` rules."""
    about = f"Each chance is what the learned bot {bot} expects, knowing what the seats knew."
    if edited:
        about += " It may have learned under other rules than these."
    percents = [[round(100 * chance, 2) for chance in row] for row in rows]
    return {"title": "Chance of winning", "rows": percents, "unit": "%", "about": about}


def _points_chart(rows: Sequence[Sequence[int]], could_learn: bool) -> Data:
    """Return the chart of the scores in `rows`, and say so if a bot `could_learn` to do better."""
    about = (
        "These go by the points. To see the chances of winning too, have a bot learn the game "
        "with simkit train, and seat it at the table."
    )
    return {"title": "Points", "rows": rows, "unit": "", "about": about if could_learn else ""}


def _as_numbers(scores: list[list[int | None]]) -> list[list[int]]:
    return [[score or 0 for score in row] for row in scores]  # a replay knows them all
