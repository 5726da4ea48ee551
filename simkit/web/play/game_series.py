"""A person's games, one after another, each kept as it goes."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from secrets import randbelow
from typing import TypeVar

from simkit.bots.time_limit import run_with_time_limits
from simkit.errors import Notice, SimkitError, notify
from simkit.plan.model import Plan
from simkit.runner.replay import Replay
from simkit.store.reader import StoredRun
from simkit.web.play.live_game import LiveGame, NotPlayable
from simkit.web.play.saved_games import SavedGame, Saves, games_of
from simkit.web.play.seating import Place, next_game
from simkit.web.replay.as_page import replay_data
from simkit.web.story import Data

T = TypeVar("T")
SEEDS = 10**9
LEFT_BEHIND = (
    "This is a new game. Your unfinished one was begun under other rules, and is kept in {}. To "
    "play it on, undo your edit or give the flags that it had. Otherwise, delete that file."
)


class GameSeries:
    """Takes up the person's unfinished game, or else deals the next.

    Each method that the page calls is given the `moment` that the page shows. If play has moved
    on since, as in another tab, the method changes nothing and returns the game as it stands.

    Args:
        plan: The plan of the person's run.
        db: The database.
        place: The person's seat and side in new games.
        has_own_seed: Whether to use the plan's seed. Otherwise a new run gets one by chance, as
            the person may know the deals of the usual one.

    Attributes:
        title: The game's title.
        saves: Keeps the games.
        is_resumed: Whether an unfinished game was taken up.

    Raises:
        BadInput: The unfinished game is damaged.
    """

    def __init__(self, plan: Plan, db: Path, place: Place, has_own_seed: bool) -> None:
        self._plan, self._place = plan, place
        self.title = plan.declared.title
        self.saves = Saves(db, plan, has_own_seed)
        self._stored: tuple[StoredRun, int] | None = None
        self._review: Data | None = None
        self._warning = ""
        saved = self.saves.read()
        if saved is None or (saved.command and not saved.course):  # nothing to lose here
            saved = self._carry_over() or saved
        self.is_resumed = saved is not None
        if saved is None:
            run = self.saves.run()
            seed = run.plan.seed if run else plan.seed if has_own_seed else randbelow(SEEDS)
            saved = self._deal_after(max((game.deal for game in games_of(run)), default=0), seed)
        self._saved = saved
        self._game: LiveGame | None = None
        try:
            self._change(lambda game: None)
        except NotPlayable:
            raise self.saves.damaged() from None

    def state(self) -> Data:
        """Return the game as it stands."""
        return self._change(lambda game: None)

    def move(self, moment: str, choice: int) -> Data:
        """At `moment`, make the move that has the place `choice` in the list."""

        def make(game: LiveGame) -> None:
            if game.moment == moment and choice in range(game.choices):
                game.move(choice)

        return self._change(make)

    def hint(self, moment: str) -> Data:
        """Return the game with a hint for the decision at `moment`."""

        def ask(game: LiveGame) -> Data | None:
            return {"hint": game.hint()} if game.moment == moment and game.choices else None

        return self._change(ask)

    def take_back(self, moment: str) -> Data:
        """At `moment`, go back to before the person's last choice."""
        game = self._live_game()
        if game.moment == moment and game.can_take_back:
            self._saved, self._game = game.taken_back(), None
        return self.state()

    def new_game(self, moment: str) -> Data:
        """At `moment`, deal the next game. An unfinished one is dropped, but no finished one."""
        state = self.state()
        if state["moment"] == moment and "notStored" not in state:
            self._warning = ""
            self._saved = self._deal_after(self._saved.record.deal, self._saved.seed)
            self._game = self._stored = self._review = None
        return self.state()

    def review(self) -> Data | None:
        """Return the replay of the game with nothing hidden, or None if it is not over."""
        if self._stored and not self._review:
            run, game_no = self._stored
            you = self.state()["you"]
            self._review = replay_data(Replay(run, game_no), you) | {"showsReasons": False}
        return self._review

    def _carry_over(self) -> SavedGame | None:
        """Return a game from before an edit, if its moves still lead to the same position."""
        earlier = self.saves.under_other_rules()
        for path, saved in earlier.items():
            if self._goes_as_before(saved):
                self.saves.write(saved)
                path.unlink()
                return saved
        if earlier:
            self._warning = LEFT_BEHIND.format(next(iter(earlier)).name)
            notify(Notice, self._warning)
        return None

    def _goes_as_before(self, saved: SavedGame) -> bool:
        run = self.saves.run()
        deals = [game.deal for game in games_of(run)]
        if run and run.plan.seed == saved.seed and saved.record.deal in deals:
            return False  # a run has each deal once
        with suppress(NotPlayable):
            return self._guarded(lambda: LiveGame(self._plan, saved)).course == saved.course
        return False

    def _deal_after(self, deal: int, seed: int) -> SavedGame:
        return SavedGame(seed=seed, record=next_game(self._plan, seed, deal, self._place))

    def _live_game(self) -> LiveGame:
        if self._game is None:
            self._game = self._guarded(lambda: LiveGame(self._plan, self._saved))
        return self._game

    def _change(self, change: Callable[[LiveGame], Data | None]) -> Data:
        """Make a `change` and keep it. If anything fails, the game stays as it was last kept."""
        game, self._game = self._live_game(), None
        more = self._guarded(lambda: change(game)) or {}
        if not self._stored:
            self.saves.write(game.saved.but(course=game.course))
            self._saved = game.saved
            if game.is_over:
                more |= self._store()
        self._game = game
        return game.page_data() | {"warning": self._warning} | more

    def _store(self) -> Data:
        """Store the finished game, or else return why not. Its cards are no secret any more."""
        try:
            self._stored = self.saves.store(self._saved)
        except SimkitError as error:
            reason = f"Your finished game is kept, but is not in the database yet: {error}"
            notify(Notice, reason)
            return {"notStored": reason}
        return {}

    def _guarded(self, work: Callable[[], T]) -> T:
        return run_with_time_limits(work) if self._plan.python_bots else work()
