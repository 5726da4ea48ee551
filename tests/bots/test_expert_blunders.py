"""Plain blunders, looked for in expert's games by trying each legal action, not by features."""

import pytest
from playing import plan

from simkit.engine.chance import Chance, deal_chance
from simkit.engine.log import Log
from simkit.engine.view import View

pytestmark = pytest.mark.many_games


def decisions(game_name, games):
    """Each decision of expert against itself: the game, the state before it, and the action."""
    made = plan(game_name, "expert")
    game = made.set_up(0, made.line_ups[0].party)
    bot = made.bots["expert"].make(game)
    for deal in range(games):
        state = game.deal(deal_chance(3, deal), Log(False))
        view = View(game, game.appraiser(), state, Chance(deal))
        while not state.over:
            view.refresh()
            action = bot.choose(view) if len(view.actions) > 1 else view.actions[0]
            yield game, state, action
            state.apply(action)


def after(state, action):
    copy = state.copy()
    copy.apply(action)
    return copy


def shuts_the_rival_out(state, action):
    """Ending the game while ahead is a certain win, which cooking may not be."""
    then = after(state, action)
    while not then.over and then.seat == state.seat:
        then.apply(then.legal_actions()[0])
    return then.over and then.win_share(state.seat) == 1


def test_expert_never_spends_its_last_turn_of_fungi_on_anything_but_a_set_it_can_cook():
    last_turns = {}
    for game, state, action in decisions("fungi", 800):
        names = [game.describe(each).action for each in state.legal_actions()]
        if "discard" not in names:
            cooks = game.describe(action).action == "cook"
            fine = cooks or "cook" not in names or shuts_the_rival_out(state, action)
            last_turns[state, state.seat] = (cooks, fine)
    assert len(last_turns) == 1600
    assert sum(cooks for cooks, _ in last_turns.values()) > 200
    assert all(fine for _, fine in last_turns.values())


def test_expert_ends_pilzfest_when_that_wins_and_never_when_it_loses_and_need_not():
    chances_to_win = chances_to_lose = 0
    for game, state, action in decisions("pilzfest", 150):
        legal = state.legal_actions()
        decomposed = {
            each: after(state, each) for each in legal if game.describe(each).action == "decompose"
        }
        shares = {each: end.win_share(state.seat) for each, end in decomposed.items() if end.over}
        if 1 in shares.values():
            chances_to_win += 1
            assert shares.get(action) == 1
        elif 0 in shares.values() and len(legal) > 1:
            chances_to_lose += 1
            assert shares.get(action) != 0
    assert chances_to_win > 100
    assert chances_to_lose > 20
