"""Wins that are certain within a turn: in positions made by hand, and in whole games."""

import pytest
from bot_checks import BruteForce, missed_wins
from pilzfest_positions import Mushroom, card, dear_cards, position
from playing import plan
from small_games import LADDER, save

from simkit.bots.certain_wins import WinFinder
from simkit.bots.explain import reasoning_of
from simkit.bots.specs import ScriptSpec, SearchSpec
from simkit.engine.chance import Chance
from simkit.engine.log import UNLOGGED
from simkit.engine.match import NO_ACTION
from simkit.engine.view import View

RIPE = Mushroom(1, 3, counter=2, board=2)
UNRIPE = Mushroom(1, 3, counter=1, board=2)
CEP = card("Cep", "R R", points=4)
SPARE_CARDS = dear_cards("A", "B", "C")


def last_board(mushroom=RIPE, behind=0, rules=None, **parts):
    """Seat 1 has one board to fill. Its end token would leave it so many points `behind`."""
    rules = {"boards": 2} | (rules or {})
    play = position(mushrooms=[mushroom], under={1: [1]}, rules=rules, **parts)
    first, second = play.state.table.players
    second.points = first.points + 2 + behind
    second.fruited = 9  # so that seat 1 loses a tie
    return play


def view_of(game, state):
    view = View(game, game.appraiser(), state, Chance(1))
    view.refresh()
    return view


def winning_moves(play):
    """Follow the finder, and check it against brute force."""
    is_certain = BruteForce(play.game, play.state).is_certain(play.state)
    moves = []
    while not play.state.over:
        action = WinFinder().winning_action(view_of(play.game, play.state))
        if action == NO_ACTION:
            break
        moves.append(play.game.describe(action).action)
        play.state.apply(action)
    assert bool(moves) == is_certain == (play.state.over and play.state.win_share(0) == 1)
    return " ".join(moves)


@pytest.mark.parametrize(
    ("parts", "moves"),
    [
        ({"behind": -1}, "decompose"),
        ({"behind": 0}, ""),
        ({"mushroom": UNRIPE, "behind": -1}, "sporulate decompose"),
        ({"behind": -1, "mothers": [1, 3], "insects": {1: 1}}, ""),
        ({"behind": -1, "mothers": [1, 3], "insects": {1: 2}}, "push_mother put_mother decompose"),
        (
            {"behind": -1, "mothers": [1, 3], "insects": {1: 1}, "hands": {1: SPARE_CARDS}},
            "trade_cards give_up_card give_up_card give_up_card push_mother put_mother decompose",
        ),
        ({"tiles": "red red* red red red red", "insects": {1: 1}}, "move decompose"),
        (
            {"behind": 3, "hands": {1: [CEP]}, "spores": {2: [1, 1]}},
            "fruit choose_board choose_tile pay_spore pay_spore decompose",
        ),
        ({"behind": 4, "hands": {1: [CEP]}, "spores": {2: [1, 1]}}, ""),
        ({"behind": -1, "rules": {"finish_round": True}}, ""),
    ],
)
def test_the_finder_takes_a_shortest_way_to_a_sole_win(parts, moves):
    assert winning_moves(last_board(**parts)) == moves


@pytest.mark.parametrize(("spores", "is_certain"), [({}, False), ({1: [1]}, True)])
def test_a_win_that_needs_a_lucky_wind_is_not_certain(spores, is_certain):
    """The mother leaves one spore on her own tile, and a second only if the wind blows inward."""
    parts = {"hands": {1: [CEP]}, "spores": spores, "rules": {"actions_per_turn": 3}}
    play = last_board(Mushroom(1, 5, counter=2, board=2), behind=3, **parts)
    assert bool(winning_moves(play)) == is_certain


def test_a_win_that_needs_a_banned_card_later_in_the_turn_is_not_taken():
    parts = {"hands": {1: [CEP]}, "spores": {6: [1, 1]}, "insects": {1: 2}}
    play = last_board(behind=3, **parts)
    view = view_of(play.game, play.state)
    assert WinFinder().winning_action(view) == play.code("push_mother")
    view.forbid([each.name for each in play.game.rules.cards].index("Cep"))
    assert WinFinder().winning_action(view) == NO_ACTION


def test_a_favourite_is_kept_only_if_it_wins_too():
    play = last_board(behind=-1, insects={1: 1}, mushroom=RIPE)
    view = view_of(play.game, play.state)
    take = play.code("discover", "Market A")
    assert WinFinder().winning_action(view, take) == take
    play.state.apply(take)
    move = play.code("move", tile=2)
    action = WinFinder().winning_action(view_of(play.game, play.state), move)
    assert action == play.code("decompose")


@pytest.mark.parametrize(("rungs", "expected"), [(3, NO_ACTION), (4, 0)])
def test_a_users_game_needs_only_to_say_when_to_look(tmp_path, rungs, expected):
    """A climb gains 1, 2 or 3 rungs here, and the fifth wins."""
    hook = "    def may_win_this_turn(self):\n        return True\n    def score("
    file = save(tmp_path / "ladder.py", LADDER, "below(3)", "below(3) + 1", "    def score(", hook)
    made = plan(str(file), "random")
    game = made.set_up(0, made.line_ups[0].party)
    state = game.deal(Chance(1), UNLOGGED)
    state.rungs[0] = rungs
    assert WinFinder().winning_action(view_of(game, state)) == expected


def test_a_replay_explains_a_certain_win():
    play = last_board(UNRIPE, behind=-1)
    script = plan("pilzfest", "expert").bots["expert"].script
    action = play.code("sporulate", board=2)
    assert reasoning_of(
        ScriptSpec(script=script), view_of(play.game, play.state), action
    ).is_certain_win


def test_search_takes_wins_unless_it_was_stored_before_it_could():
    spec = plan("pilzfest", "search").bots["search"]
    assert spec.takes_wins
    assert not SearchSpec(guide=spec.guide, iterations=2).takes_wins


@pytest.mark.many_games
def test_brute_force_finds_missed_wins_only_without_the_key():
    assert missed_wins("pilzfest", "greedy", 20)
    assert not missed_wins("pilzfest", "greedy:takes_wins=true", 20)
    assert missed_wins("fungi", "novice:mistakes=0.5", 100)
    assert not missed_wins("fungi", "novice:mistakes=0.5,takes_wins=true", 100)


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "games", "flags"),
    [
        ("fungi", 1000, {}),
        ("pilzfest", 1000, {}),
        ("pilzfest", 100, {"players": 3}),
        ("pilzfest", 50, {"players": 4}),
        ("pilzfest", 100, {"players": 1, "level": "green"}),
        ("pilzfest", 30, {"set": {"finish_round": True}}),
    ],
)
def test_expert_misses_no_certain_win(game, games, flags):
    assert not missed_wins(game, "expert", games, **flags)
