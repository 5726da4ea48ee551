"""A stored game as text."""

from collections import Counter
from collections.abc import Iterator

from simkit.engine.log import NOBODY
from simkit.figures.overview import stand_in_notice
from simkit.figures.words import who_wins
from simkit.kit.game import Game as KitGame
from simkit.names import counted
from simkit.runner.replay import Replay, Step

INDENT = "    "


def replay_lines(replay: Replay) -> Iterator[str]:
    """Play `replay` through, and yield its text: the set-up, every turn and the result."""
    game, state = replay.game, replay.state
    yield from heading_lines(replay)
    yield from ["", "Set-up", *_indented(game.draw(state.observe(NOBODY), True))]
    last_heading = None
    for step in replay.steps():
        heading = turn_heading(replay, step)
        if heading != last_heading:
            last_heading = heading
            yield from ["", heading, *_indented(game.draw(step.before, False))]
        yield from step_lines(replay, step)
    yield from ["", "Capped at the limit of rounds" if state.capped else "The end"]
    yield from _indented(game.draw(state.observe(NOBODY), True))
    yield from ["", *result_lines(replay)]


def heading_lines(replay: Replay) -> list[str]:
    """Return the lines that say which game `replay` is, and who sits where."""
    lines = [
        f"{replay.game.title}, run '{replay.run.name}', game {replay.game_no}: deal {replay.deal} "
        f"of seed {replay.run.plan.seed}, variant {replay.variant}"
    ]
    if not replay.stored:
        lines.append("This game is not in the run, which stopped before it: it is played now")
    lines += [f"Seat {seat}: {bot}" for seat, bot in enumerate(replay.bots, 1)]
    return lines + stand_in_notice(replay.run.plan)


def turn_heading(replay: Replay, step: Step) -> str:
    """Return the heading of the turn of `replay` that `step` belongs to."""
    return f"Turn {step.turn}, seat {step.seat} ({replay.bots[step.seat - 1]})"


def result_lines(replay: Replay) -> list[str]:
    """Return each seat's rank and score, best first, once `replay` has been played through."""
    state, outcome = replay.state, replay.outcome
    if outcome.cooperative:
        lines = [_describe_seat(replay, seat) for seat in range(state.seats)]
        result = f"{who_wins(outcome.players)} {'wins' if state.rank(0) == 1 else 'loses'}"
        return [result.capitalize(), *lines] if outcome.can_be_lost else lines
    winners = {state.team_of(seat) for seat in range(state.seats) if state.rank(seat) == 1}
    won = " - wins" if len(winners) == 1 else " - shares the win"
    lines = [
        f"{state.rank(seat)}. {_describe_seat(replay, seat)}{won if state.rank(seat) == 1 else ''}"
        for seat in sorted(range(state.seats), key=state.rank)
    ]
    return lines if winners else ["Nobody wins", *lines]


def _describe_seat(replay: Replay, seat: int) -> str:
    state = replay.state
    about = [replay.bots[seat], state.role_of(seat)]
    if replay.outcome.kind in ("teams", "changing teams"):
        about.append(f"team {state.team_of(seat) + 1}")
    points = counted(state.score(seat), "point")
    return f"seat {seat + 1} ({', '.join(filter(None, about))}): {points}"


def step_lines(replay: Replay, step: Step) -> Iterator[str]:
    """Yield the lines of a `step` of `replay`: the move, the bot's reasons, and the card events."""
    gain = f": {step.gain:+}, now {step.score}" if step.gain else ""
    yield f"{step.number:>3} {step.move}{gain}"
    yield from (f"{INDENT}  why: {reason}" for reason in step.reasons)
    by_event: dict[str, Counter[str]] = {}
    # With the kit, the last of several choices that are made together moves every seat's cards.
    names_seats = isinstance(replay.game, KitGame)
    for event, seat, card in step.events:
        if names_seats and event != "held" and seat not in (0, step.seat):
            by_event.setdefault(f"seat {seat}: {event}", Counter())[card] += 1
        elif event == "discarded" and seat == 0:
            by_event.setdefault("cleared away", Counter())[card] += 1
        # The action's own card needs no second mention, and the last hands are shown at the end.
        elif event != "held" and (card != step.move.card or event in ("decayed", "discarded")):
            by_event.setdefault(event, Counter())[card] += 1
    happened = [
        f"{event} "
        + ", ".join(card if copies == 1 else f"{card} x{copies}" for card, copies in cards.items())
        for event, cards in by_event.items()
    ]
    forced = [f"the bot was made to take {step.forced}"] if step.forced else []
    if remarks := [*forced, *step.notes, *happened]:
        yield f"{INDENT}  ({'; '.join(remarks)})"


def _indented(lines: list[str]) -> list[str]:
    return [INDENT + line for line in lines]
