"""A game's picture of a position as plain text, for a terminal."""

from collections.abc import Iterator, Sequence
from typing import Any

from simkit.engine.game import Game
from simkit.engine.picture import Area, Picture, stacks_of
from simkit.names import counted


def position_lines(
    game: Game, seen: dict[str, Any], scores: Sequence[int | None], seat: int | None = None
) -> list[str]:
    """Return the picture of a position as lines of text.

    Args:
        game: The game, with its rule set and party.
        seen: The position, as a result of `State.observe`.
        scores: The score of each seat.
        seat: The seat whose turn is to be shown, which leaves out the cards of the others.
    """
    picture = game.picture(seen)
    # Text has no shapes, so `Game.draw` stands in for them.
    is_drawn = picture.shapes or type(game).draw is not Game.draw
    lines = [*(game.draw(seen, seat is None) if is_drawn else picture.lines)]
    lines += _areas(picture, None)
    if facts := _facts(picture, None):
        lines.append("; ".join(facts))
    for owner, score in enumerate(scores):
        facts = _facts(picture, owner)
        areas = [f"  {line}" for line in _areas(picture, owner) if seat in (None, owner)]
        if facts or areas:
            points = f"Seat {owner + 1}: {counted(score or 0, 'point')}"
            lines += ["; ".join([points, *facts]), *areas]
    return lines


def _facts(picture: Picture, seat: int | None) -> list[str]:
    return [f"{fact.label}: {fact.value}" for fact in picture.facts if fact.seat == seat]


def _areas(picture: Picture, seat: int | None) -> Iterator[str]:
    for area in picture.areas:
        if area.seat == seat and (cards := ", ".join(_cards(area))):
            yield f"{area.title}: {cards}"


def _cards(area: Area) -> Iterator[str]:
    if not area.is_listed:
        size = len(area.cards) + area.face_down
        yield counted(size, "card") if size else ""
        return
    for place, (name, copies, label) in enumerate(stacks_of(area), 1):
        if name:
            number = f"{place} " if area.detail else ""
            yield (
                number
                + name
                + (f" x{copies}" if copies > 1 else "")
                + (f" ({label})" if label else "")
            )
    if area.face_down:
        yield f"{area.face_down} face down"
