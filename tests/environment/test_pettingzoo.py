"""The PettingZoo environment plays simkit's games, and a policy comes back from it as a bot."""

import copy
import pickle
import random
import runpy
import shutil
import subprocess
import sys

import numpy as np
import outcome_games
import pytest
from gymnasium.utils.env_checker import data_equivalence
from kit_games import RockPaperScissors
from learning_games import Pig
from manual import ROOT, blocks

import simkit

pettingzoo_tests = pytest.importorskip("pettingzoo.test", reason="it does not support Python 3.15")
# These are remarks on style. PettingZoo's own card games are excused from them by name.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")

GAMES = {
    "fungi": ("fungi", {}),
    "pilzfest": ("pilzfest", {"players": 2}),
    "automata": ("pilzfest", {"players": 1, "automata": "green"}),
    "plain state": (Pig, {"set": {"goal": 20}}),
    **{kind: (kind, {}) for kind in ("deck-builder", "draft", "tricks", "co-op")},
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def make(name, cli):
    game, options = GAMES[name]
    if game in ("deck-builder", "draft", "tricks", "co-op"):
        game = cli("init", "--new-game", "mine", "--like", game, "--json").json["game"]
    return lambda: simkit.pettingzoo_env(game, survey_games=2, **options)


def last_slot(observation):
    return np.flatnonzero(observation["action_mask"])[-1]


def play(env, choose=last_slot):
    """Play the game that has been dealt. Returns the decisions, and each agent's end."""
    decisions, ends = [], {}
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, info = env.last()
        if terminated or truncated:
            ends[agent] = {
                "reward": reward,
                "terminated": terminated,
                "truncated": truncated,
            } | info
            env.step(None)
        else:
            decisions.append(observation)
            env.step(choose(observation))
    return decisions, dict(sorted(ends.items()))


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.many_games
def test_pettingzoos_own_tests_pass(name, cli):
    new_env = make(name, cli)
    pettingzoo_tests.api_test(new_env(), num_cycles=300)
    pettingzoo_tests.seed_test(new_env, num_cycles=30)


@pytest.mark.parametrize("name", ["fungi", "pilzfest", "deck-builder", "draft", "tricks"])
@pytest.mark.many_games
def test_what_is_hidden_from_a_seat_does_not_change_its_observation(name, cli):
    env = make(name, cli)()
    env.reset()
    generator, games_that_differ = np.random.default_rng(1), 0
    for step in range(20):
        view, state = env.unwrapped._episode.view, env.unwrapped._episode.state
        twin = view.sample(simkit.Chance(step))
        games_that_differ += twin.observe(simkit.NOBODY) != state.observe(simkit.NOBODY)
        twin_view = simkit.View(view.game, view.game.appraiser(), twin, simkit.Chance(0))
        twin_view.refresh()
        observation = env.last()[0]
        assert data_equivalence(observation, env.encoding.observe(twin_view), exact=True)
        env.step(generator.choice(np.flatnonzero(observation["action_mask"])))
    assert games_that_differ > 10


def test_a_waiting_agent_sees_nothing_of_the_card_of_the_agent_to_act():
    env = simkit.pettingzoo_env(outcome_games.Kuhn)
    seen_with_card, deals = {}, set()
    for _ in range(40):
        env.reset()
        cards = tuple(env.unwrapped._episode.state.cards)
        deals.add(cards)
        assert not any(array.any() for array in env.observe("player_1").values())
        env.step(env.encoding.named_slots.index("bet"))
        waiting = env.observe("player_0")
        assert not waiting["action_mask"].any()
        assert data_equivalence(waiting, seen_with_card.setdefault(cards[0], waiting))
    assert len(deals) == 6
    assert len({seen["observation"].tobytes() for seen in seen_with_card.values()}) == 3


def test_a_simultaneous_choice_stays_hidden_until_all_have_chosen():
    env = simkit.pettingzoo_env(RockPaperScissors)
    paper, rock, scissors = range(3)
    seen, rewards = [], []
    for first in (paper, rock, scissors):
        env.reset(seed=1)
        env.step(first)
        seen.append(env.last()[0])
        env.step(rock)
        rewards.append(list(env.rewards.values()))
    assert all(data_equivalence(each, seen[0]) for each in seen)
    assert rewards == [[1, 0], [0.5, 0.5], [0, 1]]


def test_an_observation_holds_the_scaled_values_under_their_names():
    env = simkit.pettingzoo_env(outcome_games.Kuhn)
    encoding = env.encoding.but(
        position_inputs=(("bets: b", -2.0), ("bets: p", 1.0), ("turns so far", 0.25)),
        action_inputs=(("pass", 3.0), ("feature tries", 100.0)),
        spare_slots=1,
    )
    env = simkit.pettingzoo_env(outcome_games.Kuhn, encoding=encoding)
    env.reset()
    assert encoding.named_slots == ("bet", "pass")
    env.step(0)
    observation = env.last()[0]
    assert observation["observation"].tolist() == [-2, 0, 0.5]
    assert observation["actions"] == pytest.approx(np.array([[0, 8], [3, 0], [0, 0]]), abs=0.01)
    assert observation["action_mask"].tolist() == [1, 1, 0]


class Coin:
    def choose(self, view):
        return random.choice(view.actions)


class Last:
    def choose(self, view):
        return view.actions[-1]


@pytest.mark.parametrize(
    ("game", "bot", "options"),
    [
        ("fungi", "greedy", {}),
        ("fungi", Coin, {"set": {"hand_limit": 9}}),
        ("pilzfest", "greedy", {"players": 2, "automata": "green"}),
    ],
)
@pytest.mark.many_games
def test_a_seed_gives_the_games_of_a_run(game, bot, options):
    env = simkit.pettingzoo_env(game, bots={1: bot}, survey_games=10, seed=7, **options)
    assert (env.possible_agents, env.encoding.named_slots) == (["player_0"], ())
    ends = []
    for _ in range(3):
        env.reset()
        end = play(env)[1]["player_0"]
        ends.append((env.deal, end["score"], end["rank"]))
    env.reset(seed=7, options={"deal": 2})
    assert play(env)[1]["player_0"]["score"] == ends[1][1]
    results = simkit.run(game, bots=[Last, bot], games=6, seed=7, jobs=1, **options).results()
    first_seat = results.filter(bot="Last", seat=1)
    assert first_seat.select("deal", "score", "rank").rows() == ends


@pytest.mark.parametrize(
    ("game", "options", "move", "rewards"),
    [
        (outcome_games.Pairs, {}, "try", {(1, 0, 1, 0), (0, 1, 0, 1)}),
        (outcome_games.Flood, {"set": {"waves.swell.power": 40}}, "try", {(1, 1), (0, 0)}),
        (outcome_games.Flood, {"players": 1}, "rest", {(0,)}),
        (outcome_games.Golf, {}, "try", {(0.5, 0.5)}),
        (outcome_games.Dig, {"players": 1}, "rest", {(30,)}),
        (outcome_games.Kuhn, {}, "bet", {(2, -2), (-2, 2)}),
    ],
    ids=["teams", "co-op", "solo", "tie", "solo for score", "chips"],
)
def test_the_reward_is_the_share_of_the_win_or_the_score(game, options, move, rewards):
    env = simkit.pettingzoo_env(game, **options)
    found = set()
    for _ in range(20):
        env.reset()
        _, ends = play(env, lambda _: env.encoding.named_slots.index(move))
        assert all(end["terminated"] and not end["truncated"] for end in ends.values())
        found.add(tuple(end["reward"] for end in ends.values()))
    assert found == rewards


class ShortPig(Pig):
    max_steps = 10


def test_a_capped_game_is_truncated():
    env = simkit.pettingzoo_env(ShortPig)
    env.reset()
    _, ends = play(env)
    assert [(end["terminated"], end["truncated"]) for end in ends.values()] == [(False, True)] * 2


def test_a_deal_in_which_no_agent_has_a_choice_is_skipped():
    # With a goal of 3, a seat has a choice only if it rolls a 2 before anyone rolls higher.
    env = simkit.pettingzoo_env(Pig, set={"goal": 3})
    for _ in range(10):
        env.reset()
        assert env.last()[0]["action_mask"].sum() == 2
    assert env.deal > 20
    with pytest.raises(simkit.BadInput, match="no player had a choice"):
        simkit.pettingzoo_env(Pig, set={"goal": 2})


def test_an_action_without_a_named_slot_gets_a_spare_one_or_an_error():
    encoding = simkit.pettingzoo_env(RockPaperScissors).encoding
    only_scissors = encoding.but(named_slots=encoding.named_slots[2:], spare_slots=2)
    env = simkit.pettingzoo_env(RockPaperScissors, encoding=only_scissors)
    env.reset()
    scissors, rock = 0, 1
    env.step(scissors)
    env.step(rock)
    assert env.rewards == {"player_0": 0, "player_1": 1}
    env = simkit.pettingzoo_env(RockPaperScissors, encoding=only_scissors.but(spare_slots=1))
    with pytest.raises(simkit.BadInput, match=r"needs 2 spare slots .* has 1"):
        env.reset()


@pytest.mark.parametrize("slot", [5, -1, None, 0.5, "bet", [0]])
def test_a_masked_slot_is_refused_and_the_game_goes_on(slot):
    env = simkit.pettingzoo_env(outcome_games.Kuhn, survey_games=4)
    env.reset()
    with pytest.raises(simkit.BadInput, match=r"The action mask allows \[0, 1\]"):
        env.step(slot)
    env.step(np.array(0))
    assert env.agent_selection == "player_1"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"players": [2, 3]}, "one party"),
        ({"bots": {2: "greedy"}}, "from 0 to 1"),
        ({"bots": "greedy"}, "must be a dict"),
        ({"bots": {0: "greedy", 1: "greedy"}}, "every seat has a bot"),
        ({"bots": {0: "gredy"}}, "Did you mean 'greedy'"),
        ({"render_mode": "rgb_array"}, "unknown render mode"),
        ({"survey_games": 0}, "survey_games must be"),
        ({"encoding": "encoding.json"}, "Encoding.load"),
    ],
)
def test_bad_arguments_are_explained(arguments, message):
    with pytest.raises(simkit.BadInput, match=message):
        simkit.pettingzoo_env("pilzfest", **arguments)


def test_an_encoding_that_is_damaged_or_for_another_game_is_refused(tmp_path):
    file = tmp_path / "encoding.json"
    simkit.pettingzoo_env(outcome_games.Kuhn).encoding.save(file)
    with pytest.raises(simkit.BadInput, match="for the game 'kuhn', not 'fungi'"):
        simkit.pettingzoo_env("fungi", encoding=simkit.Encoding.load(file))
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.raises(simkit.BadInput, match=r"encoding\.json: .* damaged"):
        simkit.Encoding.load(file)


def test_an_encodings_name_may_begin_with_a_tilde(cli):
    encoding = simkit.pettingzoo_env(outcome_games.Kuhn).encoding
    encoding.save("~draft.json")
    assert simkit.Encoding.load("~draft.json").model_dump() == encoding.model_dump()


def test_render_draws_the_table(capsys):
    env = simkit.pettingzoo_env(ShortPig, render_mode="ansi")
    env.reset()
    assert env.render().startswith("scores: [0, 0]\nat_stake: ")
    simkit.pettingzoo_env(ShortPig, render_mode="human").reset()
    assert capsys.readouterr().out == env.render() + "\n\n"


@pytest.mark.many_games
def test_an_environment_can_be_pickled_for_another_process():
    env = simkit.pettingzoo_env("fungi", bots={0: "greedy"}, survey_games=4)
    twin = pickle.loads(pickle.dumps(env))
    env.reset()
    twin.reset()
    assert data_equivalence(play(env), play(twin))


class Forgetful:
    """What it does depends on its own memory, and on both sources of luck."""

    def __init__(self):
        self.decisions = 0

    def choose(self, view):
        self.decisions += 1
        number = self.decisions + random.randrange(9) + view.chance.below(9)
        return view.actions[number % len(view.actions)]


@pytest.mark.parametrize("bots", [{}, {0: "random"}, {1: Forgetful}])
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_in_mid_game_plays_on_as_the_original_and_apart_from_it(bots, clone):
    env = simkit.pettingzoo_env("fungi", bots=bots, survey_games=2)
    env.reset(seed=5, options={"deal": 3})
    for _ in range(7):
        env.step(last_slot(env.last()[0]))
    twin = clone(env)
    assert data_equivalence(play(twin), play(env))
    finished = clone(env)
    assert finished.agents == []
    for each in (env, finished):
        each.reset()
    assert data_equivalence(play(finished), play(env))


def test_a_game_that_is_a_class_reaches_another_process_in_mid_game():
    env = simkit.pettingzoo_env(Pig, set={"goal": 20}, survey_games=2)
    env.reset(seed=5)
    env.step(last_slot(env.last()[0]))
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).last()[0]['observation'])"
    printed = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(env))
    assert printed.decode().strip() == str(env.last()[0]["observation"])


WITHOUT_THE_EXTRA = """
import sys
sys.modules["pettingzoo"] = sys.modules["gymnasium"] = sys.modules["jax"] = None
import simkit
print(simkit.Encoding.__name__)
simkit.pettingzoo_env("fungi")
"""


def test_without_the_extra_it_says_how_to_install_it():
    done = subprocess.run([sys.executable, "-c", WITHOUT_THE_EXTRA], capture_output=True, text=True)
    assert done.stdout == "Encoding\n"
    assert done.stderr.endswith('pip install ".[pettingzoo]"\n')


class Recorder:
    """Takes the last slot, and appends each observation to a file."""

    def __init__(self, folder):
        self.folder = folder

    def choose(self, view):
        encoding = simkit.Encoding.load(self.folder / "encoding.json")
        observation = encoding.observe(view)
        with (self.folder / "seen").open("ab") as file:
            file.writelines(array.tobytes() for array in observation.values())
        return encoding.action(view, np.flatnonzero(observation["action_mask"])[-1])


@pytest.mark.parametrize("name", ["fungi", "draft"])
@pytest.mark.many_games
def test_a_bot_in_a_run_sees_exactly_what_an_agent_saw(name, cli, tmp_path):
    env = make(name, cli)()
    env.encoding.save("encoding.json")
    env.reset()
    decisions, _ = play(env)
    seen = b"".join(array.tobytes() for each in decisions for array in each.values())
    simkit.run("fungi" if name == "fungi" else "mine", bots=Recorder(tmp_path), games=1, jobs=1)
    # A run plays its first game twice, to see that it is repeatable.
    assert (tmp_path / "seen").read_bytes() == seen * 2
    assert len(decisions) > 20


@pytest.mark.many_games
def test_the_example_policy_learns_to_beat_the_random_bot(cli, tmp_path):
    example = shutil.copy(ROOT / "strategies/examples/policy.py", tmp_path)
    runpy.run_path(example)["train"]("fungi", games=80)
    results = simkit.run("fungi", bots=["policy.py:Policy", "random"], games=30, jobs=1).results()
    scores = results.pivot("bot", index="game_no", values="score").mean().row(0, named=True)
    # With all weights at 0, it scores no more than the random bot does.
    assert scores["Policy"] > scores["random"] + 6


@pytest.mark.many_games
def test_the_manuals_examples_run(capsys):
    names = {}
    for _, language, code in blocks("docs/pettingzoo.md"):
        if language == "python":
            exec(code, names)
    assert "player_1" in capsys.readouterr().out
