"""A person's legal moves, each in words and with the cards and tiles that stand for it."""

from collections import Counter
from collections.abc import Iterator

from simkit.engine.chance import Chance
from simkit.engine.game import Move
from simkit.engine.narration import Narrator, Seen, capitalised
from simkit.engine.picture import Area, Picture
from simkit.engine.view import View
from simkit.table.frames import Data, stacks_of


def list_choices(view: View, narrator: Narrator, seen: Seen, picture: Picture) -> list[Data]:
    """Return the legal moves of `view` in their order, in the words of `narrator`.

    Args:
        view: The person's decision.
        narrator: Puts the moves into words.
        seen: The position as the person knows it.
        picture: That position as the page shows it.
    """
    numbers = {card.name: number for number, card in enumerate(view.game.cards())}
    moves = [view.describe(action) for action in view.actions]
    phrases = [narrator.phrase(move, seen) for move in moves]
    uses = Counter(phrases)
    sample = view.unchecked_sample(Chance(0))
    choices = []
    for action, move, phrase in zip(view.actions, moves, phrases, strict=True):
        card = numbers.get(move.card or "")
        takes = card is not None and sample.uses(action, card) and sample.takes_card(action, card)
        words = phrase if uses[phrase] == 1 else Narrator.phrase(narrator, move, seen)
        choices.append(
            {
                "words": capitalised(words),
                "kind": capitalised(move.action.replace("_", " ")),
                "targets": list(_targets(move, takes, view.seat, picture)),
            }
        )
    return choices


def _targets(move: Move, takes: bool, seat: int, picture: Picture) -> Iterator[str]:
    """Yield the names of what can be clicked for `move`, which `takes` its card or does not."""
    for tile in picture.tiles:
        if tile.details and tile.details.items() <= move.details.items():
            yield tile.name
    is_own = not takes and any(a.seat == seat and move.card in a.cards for a in picture.areas)
    for index, area in enumerate(picture.areas):
        places = range(len(stacks_of(area)))
        if move.card is None and move.action in area.actions:
            yield from [f"{index}/{place}" for place in places] or [str(index)]
        elif area.card_actions is None:
            if (area.seat == seat) == is_own and area.kind != "pile":
                yield from (f"{index}/{place}" for place in _places_of(move, area))
        elif move.action in area.card_actions and area.seat in (None, seat):
            yield from (f"{index}/{place}" for place in _places_of(move, area))


def _places_of(move: Move, area: Area) -> list[int]:
    if area.detail:
        return [int(move.details[area.detail]) - 1] if area.detail in move.details else []
    return [place for place, (name, *_) in enumerate(stacks_of(area)) if name == move.card]
