"""A person's legal moves, each in words and with the cards and tiles that stand for it."""

from collections import Counter
from collections.abc import Iterator

from simkit.engine.chance import Chance
from simkit.engine.game import Game
from simkit.engine.move import Move
from simkit.engine.narration import Narrator, Seen, capitalised
from simkit.engine.picture import Area, Picture, stacks_of
from simkit.engine.state import State
from simkit.engine.view import View
from simkit.kit.table import Table
from simkit.kit.trail import copies_named, places_named, source_of
from simkit.web.story import Data


def list_choices(view: View, narrator: Narrator, seen: Seen, picture: Picture) -> list[Data]:
    """Return the legal moves of `view` in their order, in the words of `narrator`.

    Args:
        view: The person's decision.
        narrator: Puts the moves into words.
        seen: The position as the person knows it.
        picture: That position as the page shows it.
    """
    moves = [view.describe(action) for action in view.actions]
    phrases = [narrator.phrase(move, seen) for move in moves]
    uses = Counter(phrases)
    sample = view.unchecked_sample(Chance(0))
    choices = []
    for action, move, phrase in zip(view.actions, moves, phrases, strict=True):
        words = phrase if uses[phrase] == 1 else Narrator.phrase(narrator, move, seen)
        choices.append(
            {
                "words": capitalised(words),
                "kind": capitalised(move.action.replace("_", " ")),
                "targets": _targets_of(view, sample, action, picture),
            }
        )
    return choices


def _targets_of(view: View, sample: State, action: int, picture: Picture) -> list[str]:
    """Return the names of what can be clicked in `picture` for `action`."""
    if isinstance(sample, Table):
        rows = {(area.title, area.seat): at for at, area in enumerate(picture.areas) if area.labels}
        if named := copies_named(sample, action) or places_named(sample, action):
            return [f"{rows[each[:2]]}/{each[2]}" for each in named if each[:2] in rows]
    home = _home_of(view.game, sample, action, picture)
    return list(_targets(view.describe(action), home, view.seat, picture))


def _home_of(game: Game, sample: State, action: int, picture: Picture) -> Area | None:
    """Return the area of `picture` that holds the card which `action` names in `sample`."""
    card, seat = game.describe(action).card, sample.seat
    holders = [area for area in picture.areas if card in area.cards]
    if card is None or not holders:
        return None
    if isinstance(sample, Table) and (source := source_of(sample, action, card)):
        return next((area for area in holders if (area.title, area.seat) == source[:2]), None)
    numbers = [number for number, each in enumerate(game.cards()) if each.name == card]
    takes = any(sample.uses(action, n) and sample.takes_card(action, n) for n in numbers)
    laid_out = [area for area in holders if area.kind != "pile"]
    own = [area for area in laid_out if area.seat == seat and not takes]
    others = [area for area in laid_out if area.seat != seat and area.kind != "hand"]
    own.sort(key=lambda area: area.kind != "hand")
    others.sort(key=lambda area: area.seat is not None)
    return next(iter(own or others), None)


def _targets(move: Move, home: Area | None, seat: int, picture: Picture) -> Iterator[str]:
    """Yield the names of what can be clicked for `move`, whose card lies in `home`."""
    for tile in picture.tiles:
        if tile.details and tile.details.items() <= move.details.items():
            yield tile.name
    for index, area in enumerate(picture.areas):
        places = range(len(stacks_of(area)))
        if move.card is None and move.action in area.actions:
            yield from [f"{index}/{place}" for place in places] or [str(index)]
        elif area.card_actions is None:
            if area is home or (area.detail and not home and area.seat in (None, seat)):
                yield from (f"{index}/{place}" for place in _places_of(move, area))
        elif move.action in area.card_actions and area.seat in (None, seat):
            yield from (f"{index}/{place}" for place in _places_of(move, area))


def _places_of(move: Move, area: Area) -> list[int]:
    if area.detail:
        return [int(move.details[area.detail]) - 1] if area.detail in move.details else []
    return [place for place, (name, *_) in enumerate(stacks_of(area)) if name == move.card]
