"""A stored game as text: the pictures, the story and the result that its page shows."""

from collections.abc import Iterator

from simkit.bots.explain import reason_lines
from simkit.engine.narration import Narrator
from simkit.engine.text import position_lines
from simkit.engine.view import View
from simkit.names import counted
from simkit.runner.replay import Replay, Step
from simkit.web.replay.summary import heading_of, who_won
from simkit.web.story import Shown, Story, Told

INDENT = " " * 4


def replay_lines(replay: Replay, explain: bool) -> Iterator[str]:
    """Play `replay` through, and yield its lines as they come. It can `explain` the bots' moves."""
    game, state = replay.game, replay.state
    story = Story(game, state, None, tells_all=True)

    def position(title: str, shown: Shown, seat: int | None = None) -> list[str]:
        lines = position_lines(game, shown.seen, shown.scores, seat)
        return ["", title, *(INDENT + line for line in lines)]

    def add_reasons(view: View, action: int) -> None:
        if explain:
            story.steps[-1].why = reason_lines(replay.reasoning(view, action), view)

    heading = heading_of(replay)
    yield from [f"{heading['title']}: {heading['subtitle']}", *heading["notices"]]
    yield from (f"Seat {seat}: {bot}" for seat, bot in enumerate(replay.bots, 1))
    yield from position("Set-up", story.shown[0])
    printed, last_title = 0, ""
    for step in story.follow(replay, add_reasons):
        title = f"Turn {step.turn}, seat {step.seat + 1} ({replay.bots[step.seat]})"
        if title != last_title:
            yield from position(title, story.shown[printed], step.seat)
        yield from _step_lines(step, story.steps[printed:], story.narrator)
        printed, last_title = len(story.steps), title
    yield from position("The end", story.shown[-1])
    yield from ["", *who_won(state, replay.outcome, story.narrator)]
    yield from (_standing(replay, seat) for seat in sorted(range(state.seats), key=state.rank))


def _step_lines(step: Step, parts: list[Told], narrator: Narrator) -> list[str]:
    """Return the move of `step` as bots know it, any reasons, and its `parts` of the story."""
    told = parts[0]
    repeats_move = told.sentence == narrator.sentence(step.seat, str(step.move).replace("_", " "))
    sentences = [] if told.minor or repeats_move else [told.sentence]
    sentences += [each for part in parts for each in part.then]
    remarks = [*told.marks, *(f"why: {reason}" for reason in told.why), " ".join(sentences)]
    return [f"{told.number:>3} {step.move}", *(f"{INDENT}  {each}" for each in remarks if each)]


def _standing(replay: Replay, seat: int) -> str:
    state = replay.state
    about = [replay.bots[seat], state.role_of(seat)]
    if replay.outcome.kind in ("teams", "changing teams"):
        about.append(f"team {state.team_of(seat) + 1}")
    points = counted(state.score(seat), "point")
    return f"Seat {seat + 1} ({', '.join(filter(None, about))}): {points}"
