"""What a seat may be told of the scores, and of its rivals' moves."""

from simkit.engine.chance import Chance
from simkit.engine.game import Game, Move
from simkit.engine.narration import Narrator
from simkit.engine.state import State

SCORE_SAMPLES = 12
CARD_SAMPLES = 6
A_CARD = "a card"


def known_scores(state: State, you: int | None) -> list[int | None]:
    """Return each seat's score in `state`, or None where the seat `you` cannot work it out.

    A score may count hidden cards. So it is read only from samples, in which all that is hidden
    has been dealt again, and counts as known if they agree.
    """
    seats = range(state.seats)
    if you is None or state.over or state.capped:
        return [int(state.score(seat)) for seat in seats]
    samples = [_sample(state, you, number) for number in range(SCORE_SAMPLES)]
    scores = [{int(sample.score(seat)) for sample in samples} for seat in seats]
    return [each.pop() if len(each) == 1 else None for each in scores]


def known_move(narrator: Narrator, state: State, action: int, you: int | None) -> Move | None:
    """Return `action`, which is about to be taken in `state`, as the seat `you` sees it.

    The game's `narrator` says how much that is. For None, nothing is hidden.

    Returns:
        The move, with "a card" for each card that they do not see, or None if they see nothing.
    """
    game = narrator.game
    move = game.describe(action)
    if you is None or you == state.seat:
        return move
    if narrator.is_secret(state.observe(you)) or narrator.moves_seen not in ("all", "face up"):
        return None
    if narrator.moves_seen == "all":
        return move
    named = {card.name for card in game.cards()} & {move.card, *move.details.values()}
    hidden = {card for card in named if not _is_seen_to_move(game, state, action, str(card), you)}
    details = {key: A_CARD if value in hidden else value for key, value in move.details.items()}
    return Move(move.action, A_CARD if move.card in hidden else move.card, details)


def _is_seen_to_move(game: Game, state: State, action: int, card: str, you: int) -> bool:
    """Return whether `action` surely moves a `card` where the seat `you` can see it.

    It is tried with other luck too, since another copy of the card may be turned up by chance.
    """
    samples = [_sample(state, state.seat, number) for number in range(CARD_SAMPLES)]
    for each in (state.copy(), *samples):
        before = _copies_in_sight(game, each, card, you)
        if action not in each.legal_actions():
            continue
        each.apply(action)
        if _copies_in_sight(game, each, card, you) == before:
            return False
    return True


def _copies_in_sight(game: Game, state: State, card: str, you: int) -> list[int]:
    return [list(area.cards).count(card) for area in game.picture(state.observe(you)).areas]


def _sample(state: State, seat: int, number: int) -> State:
    sample = state.copy()
    sample.redeal(seat, Chance(number))
    return sample
