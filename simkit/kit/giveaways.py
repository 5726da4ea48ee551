"""Working out what a move gives away about the hand of the seat that makes it.

`legal_moves` looks for cards with `Zone.matching`. Before a move is made, the moves are listed
again while pretending that a look had the opposite result. If the move is then not legal, making it
shows the real result, as when a player does not follow suit. What is told is thus always true.
"""

from typing import Any

from mypy_extensions import i64

from simkit.errors import EndlessMove
from simkit.kit.components import Components
from simkit.kit.facts import only
from simkit.kit.knowledge import Giveaway
from simkit.kit.looks import AS_IT_IS, FIRST_KIND, LAST_KIND, NO_LOOKS, NONE, Look, Pretence


def note_giveaways(table: Any, components: Components, action: i64) -> None:
    """Tell the other seats what follows from `action` being legal on `table`."""
    play = components.play
    if play.looks is None:  # the move is made without the moves having been listed
        play.looks = NO_LOOKS
        list(table.legal_moves() or [])
    looks = play.looks
    if not looks:
        return
    knowledge, named = play.knowledge, components.setup.codes.cards_of(action)
    shown: list[Giveaway] = []
    for look in looks:
        stack, kinds = knowledge.stacks[look[0]], look[1]
        if len(named) > 1 or not stack.is_seen_by(table.seat):
            continue
        holds = stack.holds_any(kinds)
        is_plain = holds and len(named) > 0 and only(named[0]) & kinds != 0
        if is_plain or knowledge.all_know_whether(stack, kinds):
            continue
        if _depends_on(look, holds, table, components, action):
            shown.append(Giveaway(stack, kinds))
    knowledge.give_away(shown, named[0] if named else -1)


def _depends_on(look: Look, holds: bool, table: Any, components: Components, action: i64) -> bool:
    """Other looks are pretended too, or "it has a heart or a spade" would tell which it has."""
    play = components.play
    try:
        for kind, others in ((FIRST_KIND, AS_IT_IS), (LAST_KIND, NONE), (LAST_KIND, LAST_KIND)):
            play.pretence = Pretence(look, NONE if holds else kind, others)
            if _is_legal(table, components, action):
                return False
    except EndlessMove:
        raise
    except Exception:  # the rules need not work in a pretence, and then nothing is told
        return False
    finally:
        play.pretence = None
    return True


def _is_legal(table: Any, components: Components, action: i64) -> bool:
    for move in table.legal_moves():
        if components.setup.codes.encode(move) == action:
            return True
    return False
