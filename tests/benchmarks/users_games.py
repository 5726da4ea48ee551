"""Games that a user would write with the kit, each against its peer, on one core."""

import random
import sys
import time
from itertools import count, islice
from pathlib import Path
from statistics import fmean, median, stdev

from simkit import UNLOGGED, Chance, Party
from simkit.engine.view import View
from simkit.plan.experiment import read_request
from simkit.plan.planner import make_plan
from simkit.runner.worker import Worker

sys.path.append(str(Path(__file__).parents[1] / "support"))
from compiled_play import Player

HERE = Path(__file__).parent
SUPPORT = HERE.parent / "support"
HEARTS = str(SUPPORT / "hearts.py")
KIT_REALM = f"{SUPPORT / 'learning_games.py'}:KitDeckBuilder"
PLAIN_REALM = f"{HERE / 'plain_realm.py'}:ScriptedPlainDeckBuilder"
MONEY = HERE / "money.toml"
ROUNDS = 5
ALL_PENALTIES = 26
EXPLORATION = 10.0  # for ISMCTS, a little more than the standard deviation of a score


def worker_for(game, bot, games):
    options = {"bots": [bot], "games": games, "log": "games"}
    return Worker(make_plan(read_request(game, options)))


def seconds_a_game(worker):
    chunk = worker.play(0, worker.plan.games)
    assert not chunk.fault, chunk.fault
    return chunk.seconds / chunk.games


def open_spiel_seconds_a_game(games):
    """Chance is as quick to drive as a player, as all of its outcomes are equally likely."""
    import pyspiel

    game = pyspiel.load_game("hearts")
    began = time.process_time()
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
    return (time.process_time() - began) / games


def seconds_an_iteration(worker):
    """The games differ in how many close calls they have, so whole games would be no fair test."""
    search = worker.bot(next(iter(worker.plan.bots)), worker.game(0, Party(2))).bot
    before = search.iterations_done
    return seconds_a_game(worker) * worker.plan.games / (search.iterations_done - before)


def deck_builders():
    for name, bot, games, seconds, aim in (
        ("a script", str(MONEY), 2000, seconds_a_game, 3),
        ("search", f"search:guide={MONEY}", 2, seconds_an_iteration, 20),
    ):
        kit, plain = worker_for(KIT_REALM, bot, games), worker_for(PLAIN_REALM, bot, games)
        ratio = median(seconds(plain) / seconds(kit) for _ in range(ROUNDS))
        print(f"The kit's deck-builder, {name}: {ratio:.2f} times plain State (aim: {aim})")


class HeartsMatch:
    """`search` in two seats and OpenSpiel's ISMCTS in the others, each in its own copy of a game.

    The simulations of ISMCTS are adjusted after each game, so that both think equally long.
    """

    def __init__(self):
        import pyspiel

        worker = Player(HEARTS, bots=["search"]).compile().worker
        self.game = worker.game(0, Party(4))
        self.search = worker.bot(next(iter(worker.plan.bots)), self.game)
        self.their_game = pyspiel.load_game("hearts")
        self.simulations = 100
        self.seconds = {"search": 0.0, "ISMCTS": 0.0}

    def play(self, deal, our_seats):
        """Return how many fewer penalty points a seat of `search` took than one of ISMCTS."""
        import pyspiel

        evaluator = pyspiel.RandomRolloutEvaluator(1, deal)
        policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        settings = (EXPLORATION, self.simulations, -1, policy, False, False)
        self.ismcts = pyspiel.ISMCTSBot(deal, evaluator, *settings)
        before = dict(self.seconds)
        ours, theirs = self.deal(deal)
        while not ours.over:
            card = self.our_card(ours) if ours.seat in our_seats else self.their_card(theirs)
            ours.apply(self.our_actions(ours)[card])
            theirs.apply_action(their_actions(theirs)[card])
        assert [ALL_PENALTIES + ours.score(seat) for seat in range(4)] == theirs.returns()
        our_time, their_time = (self.seconds[name] - before[name] for name in self.seconds)
        self.simulations = round(self.simulations * our_time / their_time)
        return sum(ours.score(seat) * (1 if seat in our_seats else -1) for seat in range(4)) / 2

    def deal(self, deal):
        ours, theirs = self.game.deal(Chance(deal), UNLOGGED), self.their_game.new_initial_state()
        theirs.apply_action(their_actions(theirs)["No Pass"])
        deck = their_actions(theirs)
        for cards in zip(*ours.hand, strict=True):
            for card in cards:
                theirs.apply_action(deck[card.name])
        return ours, theirs

    def our_actions(self, table):
        return {self.game.describe(action).card: action for action in table.legal_actions()}

    def our_card(self, table):
        view = View(self.game, self.game.appraiser(), table, Chance(random.getrandbits(64)))
        view.refresh()
        began = time.process_time()
        action = self.search.choose(view) if len(view.actions) > 1 else view.actions[0]
        self.seconds["search"] += time.process_time() - began
        return self.game.describe(action).card

    def their_card(self, state):
        actions = state.legal_actions()
        began = time.process_time()
        action = self.ismcts.step(state) if len(actions) > 1 else actions[0]
        self.seconds["ISMCTS"] += time.process_time() - began
        return state.action_to_string(action)


def their_actions(state):
    return {state.action_to_string(action): action for action in state.legal_actions()}


def searched_hearts(deals=200):
    """Each deal is played twice, with the seats swapped.

    ISMCTS crashes when it is asked to pass a card, so only deals without passing are played.
    """
    match = HeartsMatch()
    no_passing = (deal for deal in count() if not match.game.deal(Chance(deal), UNLOGGED).direction)
    gains = [
        fmean(match.play(deal, seats) for seats in ((0, 2), (1, 3)))
        for deal in islice(no_passing, deals)
    ]
    margin = 1.96 * stdev(gains) / deals**0.5
    print(
        f"Hearts, search against ISMCTS: {fmean(gains):.2f} ± {margin:.2f} fewer penalty points a "
        f"seat (aim: above 0), in {match.seconds['search'] / match.seconds['ISMCTS']:.2f} of its "
        f"time, with {match.simulations} simulations for ISMCTS"
    )


def measure():
    random.seed(1)
    deck_builders()
    searched_hearts()
