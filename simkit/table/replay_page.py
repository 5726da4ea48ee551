"""A stored game as a page that steps through it."""

from pathlib import Path

from simkit.bots.explain import reasoning_of
from simkit.engine.narration import Narrator, capitalised
from simkit.engine.view import View
from simkit.errors import BadInput
from simkit.files.write_errors import explain_os_errors
from simkit.files.writing import replace_all
from simkit.runner.replay import Replay, Step
from simkit.table.chances import Chances, find_learned
from simkit.table.course import Course, chance_chart, points_chart
from simkit.table.frames import Data, Frames
from simkit.table.reasons import reasons_in_words
from simkit.table.rendering import heading_data, render_page, seats_data
from simkit.table.result import result_sentences, standings
from simkit.table.review import Review
from simkit.table.story import Story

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
    frames = Frames(narrator)
    scores: list[list[int]] = []
    steps: list[Step] = []

    def add_frame() -> None:
        frames.add(game.picture(story.seen), story.scores)
        scores.append([score or 0 for score in story.scores])

    def before_each(view: View, action: int) -> None:
        told = story.begin(action)
        if chances:
            chances.look(view)
        if review:
            review.look(view, action, told)
        if view.legal.size > 1:
            reasoning = reasoning_of(replay.specs[view.seat], view, action)
            told.why = reasons_in_words(reasoning, narrator, story.seen)

    add_frame()
    # A game that tells its own consequences says in sentences what its notes say in short.
    needs_notes = type(narrator).consequences is Narrator.consequences
    for step in replay.steps(before_each):
        story.finish([f"{capitalised(note)}." for note in step.notes if needs_notes])
        if step.forced:
            story.steps[-1].marks.append(f"To measure it, the bot was made to take {step.forced}.")
        steps.append(step)
        add_frame()

    turns = story.turns()
    ends = [0, *(turn["end"] for turn in turns)]
    scores_by_turn = [scores[end] for end in ends]
    chances_by_turn = chances.after(ends, state) if chances else None
    charts = [points_chart(scores_by_turn, could_learn=not (learned or outcome.for_score))]
    course = Course(turns, chances_by_turn, scores_by_turn, state, outcome, narrator)
    if learned and chances_by_turn:
        charts.insert(0, chance_chart(chances_by_turn, learned[0], bool(_changes(replay))))
    subtitle = f"game {replay.game_no} of run '{replay.run.name}'"
    return {
        **heading_data(replay.run.plan, subtitle, _notices(replay)),
        "seats": seats_data(narrator, replay.bots, outcome.teams),
        **frames.data(),
        "turns": turns,
        "charts": charts,
        "turningPoints": course.turning_points(),
        "result": [
            *result_sentences(state, outcome, narrator),
            *course.ahead_since(),
            *(review.help_given() if review else []),
        ],
        "costly": review.costly_moves(narrator) if review else None,
        "you": you,
        "standings": standings(state, narrator, steps, scores),
    }


def _changes(replay: Replay) -> list[str]:
    base, *others = replay.run.plan.variants
    own = [change for each in others if each.name == replay.variant for change in each.changes]
    return [*base.changes, *own]


def _notices(replay: Replay) -> list[str]:
    plan = replay.run.plan
    notices = [f"This is deal {replay.deal} of seed {plan.seed}, in the variant {replay.variant}."]
    if not replay.stored:
        notices.append("This game is not in the run, which stopped before it. It was played anew.")
    if changes := _changes(replay):
        notices.append(f"Changes to the game: {'; '.join(changes)}.")
    return notices
