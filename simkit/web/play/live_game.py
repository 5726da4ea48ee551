"""One game that a person is playing, and all that its page may be told."""

from simkit.bots.explain import reasoning_of
from simkit.engine.chance import Chance, bot_chance
from simkit.engine.log import NOBODY, UNLOGGED
from simkit.engine.match import Match
from simkit.engine.view import View
from simkit.errors import SimkitError
from simkit.plan.model import Plan
from simkit.runner.replay import names_of_players
from simkit.runner.schedule import Schedule
from simkit.web.adviser import find_adviser, view_of
from simkit.web.bot_reasons import reasons_in_words
from simkit.web.clickable_moves import list_choices
from simkit.web.page import Frames, heading_data, seats_data
from simkit.web.play.saved_games import SavedGame, digest_of
from simkit.web.story import Data, Story


class NotPlayable(SimkitError):
    """A saved game has a seating or a choice that its rules do not allow."""


class LiveGame:
    """A saved game, played on until the person must choose or it is over.

    All that the page is told comes from the person's own observations, and from samples in which
    what they cannot know has been dealt again. Nothing comes from the log, or from a rival's bot.

    Args:
        plan: The plan of the person's run.
        saved: The game so far.

    Attributes:
        saved: The game as it now stands.
        is_over: Whether it has ended.

    Raises:
        NotPlayable: `saved` does not fit the plan.
        Fault: A user's bot has failed.
    """

    def __init__(self, plan: Plan, saved: SavedGame) -> None:
        assert plan.person
        seatings = Schedule(plan).seatings
        if saved.record.seating not in range(len(seatings)):
            raise NotPlayable
        self._plan, self._seating = plan, seatings[saved.record.seating]
        self._you = self._seating.bots.index(plan.person.name)
        game = self._game = plan.set_up(0, plan.parties[0])
        self._bots = {
            seat: plan.bots[name].make(game)
            for seat, name in enumerate(self._seating.bots)
            if seat != self._you
        }
        self._state = game.numbered_deal(saved.seed, saved.record.deal, UNLOGGED)
        self._view = View(game, game.appraiser(), self._state, Chance(0))
        self._match = Match(self._view, UNLOGGED, game.max_steps)
        self._story = Story(game, self._state, self._you, tells_all=False)
        self._before = 0  # the steps of the story before the person's last choice
        # The step of each of the person's choices, and its place among everyone's.
        self._own_choices: list[tuple[int, int]] = []
        self.saved = saved.but(choices=[])
        self.is_over = False
        self._play_forced_steps()
        for action in saved.choices:
            if self.is_over or action not in self._view.actions:
                raise NotPlayable
            self._choose(action)
        self._let_bots_play()

    @property
    def moment(self) -> str:
        """Tells this decision from every other, so that a move from a stale page is not made."""
        record = self.saved.record
        return f"{record.deal}-{len(self._own_choices)}-{len(record.take_backs)}"

    @property
    def course(self) -> str:
        """A digest of the changed rules, the moves and the position. "" until the person moves."""
        if not self._own_choices:
            return ""
        moves = [str(self._game.describe(action)) for action in self.saved.choices]
        return digest_of((self._plan.variants[0].changes, moves, self._state.observe(NOBODY)))

    @property
    def choices(self) -> int:
        """The number of moves that the person can choose from."""
        return 0 if self.is_over else int(self._view.legal.size)

    @property
    def can_take_back(self) -> bool:
        """Whether the person has made a choice in a game that is not over."""
        return bool(self._own_choices) and not self.is_over

    def move(self, choice: int) -> None:
        """Make the person's move at the place `choice` in the list, and let the bots reply."""
        self._choose(self._view.actions[choice])
        self._let_bots_play()

    def taken_back(self) -> SavedGame:
        """Return the game as it stood before the person's last choice, with a mark that says so."""
        step, place = self._own_choices[-1]
        record = self.saved.record
        # Help that was had in the steps which are undone still counts.
        marked = record.but(
            hints=[min(each, step) for each in record.hints],
            take_backs=[*(min(each, step) for each in record.take_backs), step],
        )
        return self.saved.but(record=marked, choices=self.saved.choices[:place])

    def hint(self) -> Data:
        """Return the move that the adviser would make, with its reasons, and mark the game."""
        record, step = self.saved.record, int(self._match.steps)
        if step not in record.hints:
            self.saved = self.saved.but(record=record.but(hints=[*record.hints, step]))
        adviser = find_adviser(self._game, self._plan.bots)
        action = adviser.choice(self._game, self._state)
        reasoning = reasoning_of(adviser.spec, view_of(self._game, self._state), action)
        narrator, seen = self._story.narrator, self._story.seen
        words = [
            f"The bot {adviser.name} would {narrator.phrase(self._game.describe(action), seen)}.",
            *reasons_in_words(reasoning, narrator, seen),
        ]
        if reasoning.win_chance is not None:
            words.append(f"It puts your chance of winning at {reasoning.win_chance:.0%}.")
        return {"choice": self._view.actions.index(action), "words": " ".join(words)}

    def page_data(self) -> Data:
        """Return the position now and at the person's last choice, the story, and their moves."""
        game, story, plan = self._game, self._story, self._plan
        narrator, picture = story.narrator, game.picture(story.seen)
        frames = Frames(narrator)
        frames.add([story.shown[self._before]])
        frames.add(story.shown[self._before + 1 :] or story.shown)
        players = names_of_players(self._seating)
        changes = "; ".join(plan.variants[0].changes)
        notices = [game.about, changes and f"Changes to the game: {changes}."]
        data = {
            **heading_data(plan, f"you are in seat {self._you + 1} of {len(players)}", notices),
            "seats": seats_data(narrator, players, plan.outcome(*game.party).teams),
            "you": self._you,
            **frames.data(),
            "turns": story.turns(),
            "moment": self.moment,
            "isOver": self.is_over,
            "canTakeBack": self.can_take_back,
        }
        if self.is_over:
            return data
        choices = list_choices(self._view, narrator, story.seen, picture)
        return data | {"prompt": narrator.prompt(story.seen), "choices": choices}

    def _let_bots_play(self) -> None:
        while not self.is_over and (seat := self._state.seat) != self._you:
            # A stream for each step gives the same reply after a restart or a take-back.
            chance = bot_chance(self.saved.seed, self.saved.record.deal, seat)
            self._view.chance = chance.fork(self._match.steps)
            self._choose(int(self._bots[seat].choose(self._view)))

    def _choose(self, action: int) -> None:
        if self._state.seat == self._you:
            self._own_choices.append((int(self._match.steps), len(self.saved.choices)))
            self._before = len(self._story.steps)
        self.saved = self.saved.but(choices=[*self.saved.choices, action])
        self._apply(action)
        self._play_forced_steps()

    def _play_forced_steps(self) -> None:
        while self._match.next_step():
            if self._view.legal.size > 1:
                return
            self._apply(self._view.actions[0])
        self.is_over = True

    def _apply(self, action: int) -> None:
        self._story.begin(action)
        self._match.apply(action)
        self._story.finish()
