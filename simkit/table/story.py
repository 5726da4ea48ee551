"""The story of a game in sentences, as an onlooker or one seat knows it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

from simkit.engine.game import Game, Move
from simkit.engine.log import NOBODY
from simkit.engine.narration import Seen, capitalised
from simkit.engine.state import State
from simkit.names import counted, join_names
from simkit.table.frames import Data
from simkit.table.hidden import known_move, known_scores


@dataclass
class Told:
    """One step of the story.

    Attributes:
        turn: The turn in which it was taken.
        seat: The seat that acted, from 0.
        sentence: What the seat did.
        minor: Whether the story of a whole turn leaves that sentence out.
        secret: Whether it was one of several choices that were made together.
        then: Sentences on what came of it.
        why: Sentences on why a bot chose it.
        marks: Remarks on help that was given, or a choice that was forced.
    """

    turn: int
    seat: int
    sentence: str
    minor: bool
    secret: bool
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
        seen: The position now, as the reader knows it.
        scores: The scores now, with None for one that the reader does not know.
    """

    def __init__(self, game: Game, state: State, you: int | None, tells_all: bool) -> None:
        self._knower = None if tells_all else you
        self.narrator = game.narrator(you)
        self.steps: list[Told] = []
        self._state = state
        self._move: Move | None = None
        self.seen = self._observe()
        self.scores = known_scores(state, self._knower)

    def begin(self, action: int) -> Told:
        """Tell `action`, which is about to be taken, and return its step."""
        narrator, state = self.narrator, self._state
        move = self._move = known_move(narrator, state, action, self._knower)
        is_secret = narrator.is_secret(self.seen)
        if move:
            phrase = narrator.phrase(move, self.seen)
        else:
            phrase = "choose in secret" if is_secret else "make a move"
        is_minor = move is not None and narrator.is_minor(move, self.seen)
        sentence = narrator.sentence(state.seat, phrase)
        self.steps.append(Told(int(state.turn), int(state.seat), sentence, is_minor, is_secret))
        return self.steps[-1]

    def finish(self, notes: Sequence[str] = ()) -> None:
        """Tell what came of the action, with any `notes` that the game has written in the log."""
        narrator, told = self.narrator, self.steps[-1]
        before, scores_before = self.seen, self.scores
        self.seen, self.scores = self._observe(), known_scores(self._state, self._knower)
        told.then = [*notes, *narrator.consequences(self._move, before, self.seen)]
        seats_by_change: dict[str, list[int]] = {}
        for seat, (old, new) in enumerate(zip(scores_before, self.scores, strict=True)):
            if old is not None and new is not None and old != new:
                change = f"{'gain' if new > old else 'lose'} {counted(abs(new - old), 'point')}"
                seats_by_change.setdefault(f"{change}, for a total of {new}", []).append(seat)
        for change, seats in seats_by_change.items():
            together = capitalised(f"{join_names([narrator.name(s) for s in seats])} {change}.")
            told.then.append(together if seats[1:] else narrator.sentence(seats[0], change))

    def turns(self) -> list[Data]:
        """Return the steps, grouped into turns. Each says which of the game's steps it ends at."""
        turns: list[Data] = []
        for number, told in enumerate(self.steps, 1):
            # Choices that are made together are one turn, which is no one seat's.
            who = {"turn": told.turn, "seat": None if told.secret else told.seat}
            if not turns or not who.items() <= turns[-1].items():
                turns.append({**who, "start": number - 1, "steps": []})
            turns[-1]["steps"].append(asdict(told))
            turns[-1]["end"] = number
        return turns

    def _observe(self) -> Seen:
        return self._state.observe(NOBODY if self._knower is None else self._knower)
