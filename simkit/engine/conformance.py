"""What every game must do, checked along seeded random games."""

from simkit.engine.chance import Chance, bot_chance, deal_chance
from simkit.engine.game import Game
from simkit.engine.log import NOBODY, Log
from simkit.engine.state import State
from simkit.engine.view import View

MOST_STEPS = 1_000_000
STEPS_AHEAD = 12


class Nonconforming(AssertionError):
    pass


def check_game(game: Game, players: int, deal: int, thorough_every: int = 1) -> State:
    """Play one random game, with the dear checks on every so many steps. Returns its end."""
    state = game.deal(deal_chance(0, deal), Log(full=True))
    chance = bot_chance(0, deal, 0)
    census = state.census()
    for step in range(MOST_STEPS):
        if state.over:
            shares = [state.win_share(seat) for seat in range(state.seats)]
            _require(abs(sum(shares) - 1) < 1e-9, "the win shares do not add up to 1")
            return state
        actions = state.legal_actions()
        _require(bool(actions), f"step {step}: the game is not over, but no action is legal")
        _require(state.seat < players or len(actions) == 1, "a seat with no bot has a choice")
        if chance.below(thorough_every) == 0:
            _check_actions(game, state, census)
            _check_copy(state, chance)
            if state.seat < players:
                _check_secrets(game, state, chance)
        state.apply(actions[chance.below(len(actions))])
        _require(state.census() == census, f"step {step}: a component was lost or made")
    raise Nonconforming(f"the game did not end in {MOST_STEPS:,} steps")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Nonconforming(otherwise)


def _check_actions(game: Game, state: State, census: dict[str, int]) -> None:
    actions = state.legal_actions()
    words = [str(game.describe(action)) for action in actions]
    _require(len(set(words)) == len(actions), f"two legal actions read the same: {words}")
    for action, text in zip(actions, words, strict=True):
        after = state.copy()
        after.apply(action)
        _require(after.census() == census, f"{text} loses or makes a component")
        _require(after.over or bool(after.legal_actions()), f"{text} leads to a dead end")


def _check_copy(state: State, chance: Chance) -> None:
    """Two copies play on alike, one after the other, and leave the original as it was."""
    before = (state.observe(NOBODY), state.legal_actions())
    luck = chance.split()
    alike = _future(state.copy(), luck.copy()) == _future(state.copy(), luck)
    _require(alike, "two copies of a state played on differently")
    after = (state.observe(NOBODY), state.legal_actions())
    _require(after == before, "playing a copy changed the original")


def _check_secrets(game: Game, state: State, chance: Chance) -> None:
    """A twin that differs in all that is hidden must look the same to the seat to act."""
    twin = state.copy()
    twin.redeal(state.seat, chance)
    _require(twin.census() == state.census(), "redeal loses or makes a component")
    view, other = (View(game, game.appraiser(), each, chance) for each in (state, twin))
    view.refresh()
    other.refresh()
    _require(view.observe() == other.observe(), "an observation shows hidden information")
    _require(view.actions == other.actions, "the legal actions depend on hidden information")
    for action in view.actions:
        same = view.features(action) == other.features(action)
        _require(same, f"the features of {game.describe(action)} depend on hidden information")
    luck = chance.split()
    first, second = (_future(each.sample(luck.copy()), luck.copy()) for each in (view, other))
    _require(first == second, "a sample depends on hidden information")


def _future(state: State, chance: Chance) -> list[object]:
    seen: list[object] = [state.observe(NOBODY)]
    for _ in range(STEPS_AHEAD):
        if not state.over and (actions := state.legal_actions()):
            state.apply(actions[chance.below(len(actions))])
    return [*seen, state.observe(NOBODY)]
