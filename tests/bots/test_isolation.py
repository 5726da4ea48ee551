"""A Python bot cannot disturb its caller, and its games can be repeated."""

import json
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from processes import digests, start
from small_games import LADDER, bot, save

import simkit


def test_a_bot_leaves_its_callers_random_numbers_alone(cli):
    random.seed(5), np.random.seed(5)
    expected = random.random(), np.random.random()
    random.seed(5), np.random.seed(5)
    player = bot("import random", "return random.choice(view.actions)")
    run = simkit.run("fungi", player, games=2, jobs=1, log="games")
    run.replay(1)
    assert (random.random(), np.random.random()) == expected


def test_what_a_child_process_prints_stays_out_of_json(cli, tmp_path):
    game = save("ladder.py", LADDER, "import simkit", "import os, simkit; os.system('echo load')")
    player = bot("import os", "os.system('echo think')", "return view.actions[0]")
    child = start(tmp_path, "run", game, "-b", player, "--games", 1, "--jobs", 1, "--json")
    out, err = child.communicate()
    assert json.loads(out)["games"] == 1
    assert "think" in err


@pytest.mark.parametrize("method", ["__init__(self)", "choose(self, view)"])
def test_a_bot_that_ends_its_process_fails_the_run(cli, method):
    source = f"class Mine:\n    def choose(self, view): pass\n    def {method}: os._exit(0)\n"
    outcome = cli("run", "fungi", "-b", save("bot.py", "import os\n" + source), "--jobs", 1)
    assert (outcome.status, "a bot may have ended it" in outcome.err) == (1, True)


def test_a_bot_that_walks_a_set_plays_alike_in_any_process(cli, tmp_path, monkeypatch):
    player = bot(
        "by_words = {str(view.describe(action)): action for action in view.actions}",
        "return by_words[next(iter(set(by_words)))]",
    )
    for hash_seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        flags = ("--games", 4, "--jobs", hash_seed, "--db", f"{hash_seed}.duckdb")
        start(tmp_path, "run", "fungi", "-b", player, *flags).communicate()
    assert digests(Path("1.duckdb")) == digests(Path("2.duckdb"))


@pytest.mark.parametrize(("source", "warns"), [("SystemRandom()", True), ("", False)])
def test_a_bot_that_does_not_repeat_itself_gets_a_warning(cli, source, warns):
    chooser = ".".join(filter(None, ["random", source, "choice"]))
    player = bot("import random", f"return {chooser}(view.actions)")
    bots = ("-b", "random", "-b", "greedy", "-b", player)
    outcome = cli("run", "pilzfest", *bots, "--games", 6, "--jobs", 1)
    assert (outcome.status, "cannot be repeated" in outcome.err) == (0, warns)


SCRIPT = """
KEPT = simkit.UNLOGGED
class Climber:
    def choose(self, view):
        view.sample(view.chance).apply(CLIMB)
        return CLIMB if KEPT is simkit.UNLOGGED else None
run = simkit.run(Ladder, [Climber, "random"], games=200, jobs=2)
print(run.ratings().sort("elo")["bot"][-1], "climb" in run.replay(1))
"""


def test_a_script_hands_over_its_own_game_and_bot_and_no_code_is_stored(cli):
    script = save("script.py", LADDER + SCRIPT)
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert done.stdout.split() == ["Climber", "True"], done.stderr
    assert cli("report").status == 0
    again = cli("rerun")
    assert (again.status, "does not keep its code" in again.err) == (2, True)


def test_instances_of_one_class_are_different_bots(cli):
    class Local:
        def __init__(self, place):
            self.place = place

        def choose(self, view):
            return view.actions[self.place]

    run = simkit.run(save("ladder.py", LADDER), [Local(0), Local(1)], games=4, jobs=1)
    wins = dict(run.results().select("bot", "win_share").group_by("bot").sum().rows())
    assert wins == {"Local": 4, "Local 2": 0}


def test_what_is_no_bot_or_game_is_refused(cli):
    with pytest.raises(simkit.BadInput, match="dict is no bot"):
        simkit.run("fungi", dict)
    with pytest.raises(simkit.BadInput, match="dict is no game"):
        simkit.run(dict)
