"""Bots that draw their actions, and asking any bot what it would do."""

import math
import shutil
from collections import Counter
from pathlib import Path

import learning_games
import poker
import pytest
from kit_games import RockPaperScissors

import simkit
from simkit import kit
from simkit.bots.learned import ODDS_BY_STEP, STEPS_A_UNIT
from simkit.bots.net import Exploit, Net
from simkit.files.reading import shipped_folder
from simkit.plan.experiment import read_request
from simkit.plan.planner import make_plan
from simkit.runner.worker import Worker
from simkit.studies.train.checks import players_have_secrets

MASTER = Net.from_bytes((shipped_folder("strategies") / "fungi" / "master.npz").read_bytes())


@pytest.fixture(autouse=True)
def in_a_folder(cli, monkeypatch):
    monkeypatch.setenv("SIMKIT_IN_PROCESS", "1")


@pytest.fixture
def view():
    return simkit.run("fungi", games=1, jobs=1).view(game_no=1, step=1)


def test_the_odds_fall_as_the_exponential_does():
    for step, odds in enumerate(ODDS_BY_STEP):
        assert odds == pytest.approx(ODDS_BY_STEP[0] * math.exp(-step / STEPS_A_UNIT), abs=1.1)


@pytest.mark.parametrize(
    "bot",
    ["mixed.npz", "mixed.npz:mistakes=0.3", "over.toml", "master", "greedy", "novice", "random"],
)
def test_a_bot_chooses_each_action_as_often_as_its_probability_says(view, bot):
    flatter = {**MASTER.layers, "action": MASTER.layers["action"] // 8}
    Path("mixed.npz").write_bytes(Net(MASTER.header, flatter).but(mixes=True).to_bytes())
    Path("over.toml").write_text('extends = "mixed.npz"')
    player = simkit.load_bot(bot)
    probabilities = simkit.load_bot(bot.replace("over.toml", "mixed.npz")).probabilities(view)
    times = Counter(player.choose(view) for _ in range(4000))
    assert {action: times[action] / 4000 for action in view.actions} == pytest.approx(
        probabilities, abs=0.025
    )
    assert (max(probabilities.values()) == 1) == (bot == "master") or bot == "greedy"


def test_a_bot_in_python_is_asked_many_times_and_the_askers_luck_is_left_alone(view):
    class MostlyFirst:
        def choose(self, view):
            return view.actions[view.chance.below(4) == 0]

    next_luck = view.chance.copy().word()
    first, second, *_ = simkit.load_bot(MostlyFirst).probabilities(view).values()
    assert (first, second) == pytest.approx((0.75, 0.25), abs=0.04)
    assert view.chance.word() == next_luck
    assert simkit.load_bot(MostlyFirst).choose(view) in view.actions[:2]


def test_a_bot_in_python_can_leave_its_choices_to_another():
    class Copy:
        def __init__(self):
            self.master = simkit.load_bot("master")

        def choose(self, view):
            return self.master.choose(view)

    copied, own = (simkit.run("fungi", bot, games=4, jobs=1).results() for bot in (Copy, "master"))
    assert copied["score"].to_list() == own["score"].to_list()


def test_ask_says_what_the_bot_did_at_that_step(cli):
    cli("run", "fungi", "-b", "master", "--games", 1, "--jobs", 1)
    for step in (1, 9, 20):
        answer = cli("ask", 1, 1, step, "-b", "master", "-b", "random", "--json").json
        best, at_random, *_ = answer
        assert (best["bot"], best["probability"]) == ("master", 1)
        assert at_random["probability"] == pytest.approx(2 / len(answer))
        assert f"{step:>3} {best['action']}\n" in cli("replay", 1, 1).out
    for step in (0, 999):
        outcome = cli("ask", 1, 1, step)
        assert (outcome.status, f"has no step {step}" in outcome.err) == (2, True)


def test_a_finding_on_seats_is_not_given_if_a_nemesis_beats_the_bot_heavily(cli):
    for name, low in (("soft", 0.2), ("sound", 0.02)):
        nemesis = Exploit(gain=low + 0.03, low=low, high=low + 0.06, in_points=False)
        Path(f"{name}.npz").write_bytes(MASTER.but(nemesis=nemesis).to_bytes())
        Path(f"{name}.toml").write_text(f'extends = "{name}.npz"')
        for bot in (f"{name}.npz", f"{name}.toml"):
            cli("run", "fungi", "-b", bot, "--games", 60, "--jobs", 1)
            said = " ".join(cli("show", "seats").out.split())
            assert ("cannot tell how fair the seats are" in said) == (name == "soft")


@pytest.mark.many_games
def test_train_says_which_cards_the_bot_never_takes():
    # A card is the best of three only if two are worth less.
    unused = simkit.train(learning_games.Gems, "gems.npz", games=20_000, jobs=1).unused
    assert {move: sorted(cards) for move, cards in unused.items()} == {"take": ["Gem 1", "Gem 2"]}


@pytest.mark.many_games
def test_a_card_that_is_always_discarded_is_never_used():
    class Fruit(kit.Card):
        points: int

    class Table(kit.Table):
        deck = kit.deck()
        hand = kit.hand()
        played = kit.pile(per_seat=True)
        discards = kit.pile()

        def set_up(self):
            self.deck.fill()
            self.deck.shuffle()
            for hand in self.hand:
                self.deck.move_top(hand, 4)

        def legal_moves(self):
            hand = self.hand[self.seat]
            return [(move, card) for move in (self.play, self.discard) for card in hand]

        @kit.move
        def play(self, card):
            self.put(card, self.played[self.seat])

        @kit.move
        def discard(self, card):
            self.put(card, self.discards)

        def put(self, card, pile):
            self.hand[self.seat].move(card, pile)
            self.end_turn() if any(self.hand) else self.end_game()

        def score(self, seat):
            return sum(card.points for card in self.played[seat])

    class Orchard(kit.Game):
        name = "orchard"
        table = Table
        card_sheet = [Fruit(name="Ripe", points=3, count=8), Fruit(name="Bad", points=-9, count=8)]

    assert simkit.train(Orchard, "orchard.npz", games=8000, jobs=1).unused == {"play": ["Bad"]}


@pytest.mark.long
def test_rock_paper_scissors_is_learned_as_a_third_each():
    trained = simkit.train(RockPaperScissors, "hands.npz", games=300_000, jobs=1)
    view = simkit.run(RockPaperScissors, games=1, jobs=1).view(1, 1)
    probabilities = simkit.load_bot(trained.file).probabilities(view).values()
    assert trained.mixes
    assert list(probabilities) == pytest.approx([1 / 3] * 3, abs=0.15)


@pytest.mark.parametrize(
    ("game", "has_secrets"),
    [
        ("poker.py:Kuhn", True),
        ("kit_games.py:RockPaperScissors", True),
        ("learning_games.py:Pig", False),
    ],
)
def test_only_a_game_with_secrets_is_tested_for_mixing(game, has_secrets):
    file = Path(learning_games.__file__).with_name(game)
    plan = make_plan(read_request(str(file), {"bots": ["random"]}))
    assert players_have_secrets(Worker(plan)) == has_secrets


@pytest.mark.long
def test_a_game_with_nothing_hidden_does_not_call_for_mixing():
    trained = simkit.train(learning_games.Pig, "pig.npz", games=12_000, set={"goal": 20}, jobs=1)
    assert not trained.mixes
    assert trained.nemesis.low < trained.nemesis.gain < trained.nemesis.high


@pytest.mark.long
def test_kuhn_poker_is_learned_so_that_openspiel_finds_little_to_exploit():
    from exploitability import measure

    shutil.copy(poker.__file__, "poker.py")
    # Random play can be exploited by 11/24 of a chip, and the first seat is worth -1/18.
    assert measure("poker.py", "kuhn", "random")[0] == pytest.approx(11 / 24)
    trained = simkit.train("poker.py:Kuhn", "kuhn.npz", games=150_000, jobs=1)
    exploitability, first_seat = measure("poker.py", "kuhn", trained.file)
    assert exploitability < 0.05
    assert first_seat == pytest.approx(-1 / 18, abs=0.02)
