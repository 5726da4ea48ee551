"""Checks of how any bot plays: whether it misses a certain win, and whether it stalls.

    PYTHONPATH=tests/support python -m bot_checks wins pilzfest expert --games 1000
    PYTHONPATH=tests/support python -m bot_checks stalls pilzfest greedy --players 4

They know only the rules and the names of the actions, and nothing of how bots look for wins.
"""

import argparse
from collections import Counter
from itertools import groupby

from playing import plan

from simkit.engine.chance import Chance, bot_chance, deal_chance
from simkit.engine.log import UNLOGGED
from simkit.engine.match import Match
from simkit.engine.view import View

REDEALS = 30
STALL_TURNS = 10
PROGRESS = ("fruit", "decompose")


def games_of(game_name, bot_name, games, players=2, level="none", seed=1, **flags):
    """The steps of each game of a bot against itself. Take all of one before the next."""
    made = plan(game_name, bot_name, players=[players], automata=[level], **flags)
    game = made.set_up(0, made.line_ups[0].party)
    [spec] = made.bots.values()
    bots = [spec.make(game) for _ in range(players)]
    for deal in range(1, games + 1):
        yield game, steps_of(game, bots, seed, deal)


def steps_of(game, bots, seed, deal):
    """Each step of the players: the state before it, which then changes, and the action."""
    state = game.deal(deal_chance(seed, deal), UNLOGGED)
    chances = [bot_chance(seed, deal, seat) for seat in range(state.seats)]
    view = View(game, game.appraiser(), state, chances[0])
    match = Match(view, UNLOGGED, game.max_steps)
    for bot in bots:
        bot.start_game()
    while match.next_step():
        view.chance = chances[state.seat]
        action = bots[state.seat].choose(view) if view.legal.size > 1 else view.legal.at(0)
        if state.seat < len(bots):
            yield state, action
        match.apply(action)


def pilzfest_may_end(state):
    """By the rules, a game ends with its last board's decomposing, or with a round."""
    table = state.table
    rules, player = table.rules, table.players[state.seat]
    ends_round = state.seat == state.seats - 1
    if ends_round and (table.finisher >= 0 or state.turn == rules.max_rounds * state.seats):
        return True
    needed = sum(
        rules.sporulations - counter + 1
        for counter, under in zip(player.counter, player.cards_under, strict=True)
        if not under
    )
    return needed <= table.turn.actions_left and (ends_round or not rules.finish_round)


def pilzfest_position(state):
    """What a turn can change that matters to its end, and the cards of which one may be fruited.

    Spores and cards' names matter only for fruiting. With one fruit left at most, a hand is nothing
    new if each of its cards was in some other hand of its size in the same position.
    """
    table = state.table
    field, turn, player = table.field, table.turn, table.players[state.seat]
    must_decompose = table.finisher < 0 and state.turn < table.rules.max_rounds * state.seats
    fruits = turn.actions_left - must_decompose
    lists = [field.mother, field.insect, player.standing, player.counter, player.cards_under]
    numbers = (turn.actions_left, turn.taken, turn.cards_to_give_up, turn.tile_turned_up)
    numbers += (turn.fruiting, turn.effect_copy, table.effects.place, len(turn.used_on))
    numbers += (len(player.hand), player.insects, table.insects, field.lifted_from)
    if turn.fruiting >= 0:
        numbers += (turn.board, turn.fruit_tile, turn.paid)
    if fruits > 0:
        lists += [field._spores, field.layout.places, field.mushroom, turn.used_on]
    if fruits > 1:
        lists += [player.hand, table.cards.market]
    blocked = [field.mushroom[tile] for tile in field.mother_tile if tile >= 0]
    return (numbers, *blocked, *map(tuple, lists)), set(player.hand if fruits > 0 else ())


SHORT_CUTS = {"pilzfest": (pilzfest_may_end, pilzfest_position)}


class BruteForce:
    """Tries every legal sequence of actions in the rest of the turn of `state`."""

    def __init__(self, game, state):
        self.seat, self.turn = state.seat, state.turn
        everything = (lambda state: True, lambda state: (repr(state.observe(self.seat)), set()))
        self.may_end, self.position = SHORT_CUTS.get(game.name, everything)

    def is_open(self, state):
        return (state.seat, state.turn) == (self.seat, self.turn) and self.may_end(state)

    def can_win(self, state, seen):
        """Whether some sequence wins, with the hidden cards and the luck that `state` has."""
        if state.over:
            return state.win_share(self.seat) == 1
        if not self.is_open(state):
            return False
        position, cards = self.position(state)
        if position in seen and cards <= seen[position]:
            return False
        seen.setdefault(position, set()).update(cards)
        return any(self.can_win(after(state, action), seen) for action in state.legal_actions())

    def is_certain(self, state):
        """Whether some action leaves a certain win, in each of many redeals."""
        if state.over or not self.can_win(state, {}):
            return state.over and state.win_share(self.seat) == 1
        return any(
            all(map(self.is_certain, self.outcomes(state, action)))
            for action in state.legal_actions()
        )

    def outcomes(self, state, action):
        seen = set()
        for redeal in range(REDEALS):
            sample = state.copy()
            sample.redeal(self.seat, Chance(1000 + redeal))
            sample.apply(action)
            if (observed := repr(sample.observe(self.seat))) not in seen:
                seen.add(observed)
                yield sample


def after(state, action):
    copy = state.copy()
    copy.apply(action)
    return copy


def missed_wins(game_name, bot_name, games, **flags):
    """The game number and turn of each turn in which a bot had a certain win and did not win."""
    missed = []
    for game_no, (game, steps) in enumerate(games_of(game_name, bot_name, games, **flags), 1):
        copies = [(state.copy(), action) for state, action in steps]
        for turn, of_turn in groupby(copies, lambda step: (step[0].turn, step[0].seat)):
            states, actions = zip(*of_turn, strict=True)
            end = after(states[-1], actions[-1])
            if end.over and end.win_share(states[0].seat) == 1:
                continue
            search = BruteForce(game, states[0])
            if search.can_win(states[0], {}) and any(map(search.is_certain, states)):
                missed.append((game_no, turn[0]))
    return missed


def longest_stall(game, steps):
    """The most own turns running in which some player of Pilzfest made no progress.

    Progress is to fruit a mushroom, to sporulate one or to decompose one.
    """
    idle, longest = Counter(), 0
    moves = ((state.turn, state.seat, game.describe(action)) for state, action in steps)
    for (_, seat), of_turn in groupby(moves, lambda step: step[:2]):
        progress = [move for _, _, move in of_turn if is_progress(move)]
        idle[seat] = 0 if progress else idle[seat] + 1
        longest = max(longest, idle[seat])
    return longest


def is_progress(move):
    return move.action in PROGRESS or (move.action == "sporulate" and "board" in move.details)


def stalled_games(bot_name, games, **flags):
    """The numbers of the games of Pilzfest in which a player stalls."""
    played = enumerate(games_of("pilzfest", bot_name, games, **flags), 1)
    return [number for number, game in played if longest_stall(*game) >= STALL_TURNS]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=["wins", "stalls"])
    parser.add_argument("game")
    parser.add_argument("bot")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--level", default="none")
    parser.add_argument("--seed", type=int, default=1)
    flags = vars(parser.parse_args())
    check, game_name, bot_name = (flags.pop(key) for key in ("check", "game", "bot"))
    if check == "wins":
        found = missed_wins(game_name, bot_name, **flags)
    else:
        found = stalled_games(bot_name, **flags)
    print(f"{len(found)} in {flags['games']} games: {found[:20]}")
