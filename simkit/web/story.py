"""The story of a game in sentences, as an onlooker or one seat knows it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from simkit.engine.chance import Chance
from simkit.engine.game import Game
from simkit.engine.log import NOBODY
from simkit.engine.move import Move
from simkit.engine.narration import Arrow, Narrator, Seen, capitalised
from simkit.engine.state import State
from simkit.engine.view import View
from simkit.kit.table import Table
from simkit.kit.trail import Passage, Trail, tell_passages, tell_reveals
from simkit.names import counted, join_names
from simkit.runner.replay import Replay, Step

Data = dict[str, Any]  # as it is sent to the page
SCORE_SAMPLES = 12
CARD_SAMPLES = 6
A_CARD = "a card"


class Shown(NamedTuple):
    """A position of the story, and what the step that led to it adds to its picture.

    Attributes:
        seen: The position, as the reader knows it.
        scores: The scores, with None for one that the reader does not know.
        passages: The cards that the step has moved, in a game that is made with the kit.
        arrows: What to draw on the board for the step.
    """

    seen: Seen
    scores: list[int | None]
    passages: Sequence[Passage] = ()
    arrows: Sequence[Arrow] = ()


@dataclass
class Told:
    """One step of the story. An action that lays cards and sweeps them away takes several.

    Attributes:
        number: The number of its action in the game, from 1.
        turn: The turn in which it was taken.
        seat: The seat that acted, from 0.
        sentence: What the seat did, or "" in the later steps of an action.
        minor: Whether the story of a whole turn leaves that sentence out.
        secret: Whether it was one of several choices that were made together.
        after_turn: Whether it is the clearing up that follows the turn.
        then: Sentences on what came of it.
        why: Sentences on why a bot chose it.
        marks: Remarks on help that was given, or a choice that was forced.
    """

    number: int
    turn: int
    seat: int
    sentence: str
    minor: bool
    secret: bool
    after_turn: bool = False
    then: list[str] = field(default_factory=list)
    why: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)


class Story:
    """Tells the steps of one game. Call `begin` before each action, and `finish` after it.

    Args:
        game: The game, with its rule set and party.
        state: The game in progress.
        you: The seat of the person who reads, or None for an onlooker.
        tells_all: Whether to tell everything, and not only what that seat knows.

    Attributes:
        narrator: Puts the game into words.
        steps: The steps so far.
        shown: The position at the start, and after each step.
    """

    def __init__(self, game: Game, state: State, you: int | None, tells_all: bool) -> None:
        self._knower = None if tells_all else you
        self._observer = NOBODY if self._knower is None else self._knower
        self.narrator = game.narrator(you)
        self.steps: list[Told] = []
        self._game = game
        self._state = state
        self._move: Move | None = None
        self._named: list[tuple[int, str | None]] = []  # the seat and card of each move to be made
        self._trail: Trail | None = None
        self.shown = [Shown(state.observe(self._observer), known_scores(state, self._knower))]

    @property
    def seen(self) -> Seen:
        """The position now, as the reader knows it."""
        return self.shown[-1].seen

    @property
    def scores(self) -> list[int | None]:
        """The scores now, with None for one that the reader does not know."""
        return self.shown[-1].scores

    def follow(self, replay: Replay, look: Callable[[View, int], None]) -> Iterator[Step]:
        """Play `replay` through, and yield each of its steps once it is told.

        Args:
            replay: The stored game, whose state this story was given.
            look: Is called after `begin`, with the decision's view and the action that was taken.
        """

        def before_each(view: View, action: int) -> None:
            self.begin(action)
            look(view, action)

        for step in replay.steps(before_each):
            if step.forced:
                self.steps[-1].marks.append(
                    f"To measure it, the bot was made to take {step.forced}."
                )
            self.steps[-1].then += [f"{capitalised(note)}." for note in step.notes]
            self.finish()
            yield step

    def begin(self, action: int) -> None:
        """Tell `action`, which is about to be taken."""
        narrator, state = self.narrator, self._state
        move = self._move = known_move(self._game, narrator, state, action, self._knower)
        is_secret = narrator.is_secret(self.seen)
        if move:
            phrase = narrator.phrase(move, self.seen)
        else:
            phrase = "choose in secret" if is_secret else "make a move"
        is_minor = move is not None and narrator.is_minor(move, self.seen)
        turn, seat = int(state.turn), int(state.seat)
        last = self.steps[-1] if self.steps else None
        if not (last and is_secret and last.turn == turn):
            self._named = []
        self._named.append((seat, move.card if move else None))
        has_own_words = type(narrator).consequences is not Narrator.consequences
        if isinstance(state, Table) and not has_own_words:
            self._trail = Trail(state, self._observer)
        number, sentence = last.number + 1 if last else 1, narrator.sentence(seat, phrase)
        self.steps.append(Told(number, turn, seat, sentence, is_minor, is_secret))

    def finish(self) -> None:
        """Tell what came of the action."""
        state, told, trail = self._state, self.steps[-1], self._trail
        if trail:
            trail.stop()
        seen, scores = state.observe(self._observer), known_scores(state, self._knower)
        passages = trail.passages if trail else []
        if trail and trail.sweep is not None:
            laid, counted_up = trail.before_sweep(self.seen)
            self._show(laid, self.scores, passages[: trail.sweep])
            self._named, passages = [], passages[trail.sweep :]
            if (counted_up, scores) != (laid, self.scores):
                self._go_on(after_turn=False)
                self._show(counted_up, scores, [])
            self._go_on(after_turn=state.over or state.turn != told.turn)
        self._show(seen, scores, passages)

    def turns(self) -> list[Data]:
        """Return the steps, grouped into turns. Each says which of the steps it ends at."""
        turns: list[Data] = []
        for number, told in enumerate(self.steps, 1):
            # Choices that are made together are one turn, which is no one seat's.
            seat = None if told.secret or told.after_turn else told.seat
            who = {"turn": told.turn, "seat": seat, "isAfter": told.after_turn}
            if not turns or not who.items() <= turns[-1].items():
                turns.append({**who, "start": number - 1, "steps": []})
            turns[-1]["steps"].append(asdict(told))
            turns[-1]["end"] = number
        return turns

    def _go_on(self, after_turn: bool) -> None:
        """Begin a further step of the same action."""
        blank = replace(self.steps[-1], sentence="", minor=True, then=[], why=[], marks=[])
        self.steps.append(replace(blank, after_turn=after_turn))

    def _show(self, seen: Seen, scores: list[int | None], passages: list[Passage]) -> None:
        """End the latest step in the position `seen`, and tell what has changed."""
        narrator, told, before = self.narrator, self.steps[-1], self.seen
        if self._trail:
            old, new = narrator.game.picture(before), narrator.game.picture(seen)
            told.then += tell_passages(narrator, passages, self._named)
            told.then += tell_reveals(narrator, passages, old, new)
            told.then += narrator.other_changes(old, new)
        else:
            told.then += narrator.consequences(self._move, before, seen)
        told.then += self._score_changes(scores)
        self.shown.append(Shown(seen, scores, passages, narrator.arrows(self._move, before, seen)))

    def _score_changes(self, scores: list[int | None]) -> Iterator[str]:
        narrator = self.narrator
        seats_by_change: dict[str, list[int]] = {}
        for seat, (old, new) in enumerate(zip(self.scores, scores, strict=True)):
            if old is not None and new is not None and old != new:
                change = f"{'gain' if new > old else 'lose'} {counted(abs(new - old), 'point')}"
                seats_by_change.setdefault(f"{change}, for a total of {new}", []).append(seat)
        for change, seats in seats_by_change.items():
            together = capitalised(f"{join_names([narrator.name(s) for s in seats])} {change}.")
            yield together if seats[1:] else narrator.sentence(seats[0], change)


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


def known_move(
    game: Game, narrator: Narrator, state: State, action: int, you: int | None
) -> Move | None:
    """Return `action`, which is about to be taken in `state`, as the seat `you` sees it.

    The `narrator` of the `game` says how much that is. For None, nothing is hidden.

    Returns:
        The move, with "a card" for each card that they do not see, or None if they see nothing.
    """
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
