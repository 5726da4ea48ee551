"""A Python bot cannot disturb its caller, and its games can be repeated."""

import importlib
import json
import multiprocessing
import os
import random
import subprocess
import sys
import warnings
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
@pytest.mark.usefixtures("real_workers")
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


@pytest.mark.usefixtures("real_workers")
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


@pytest.mark.usefixtures("real_workers")
def test_the_starter_game_with_its_features_and_sheet_is_handed_over_as_a_class(cli, monkeypatch):
    monkeypatch.syspath_prepend(simkit.init("plums", new_game=True)[0].parent.absolute())
    game = importlib.import_module("plums").PlumsGame
    assert simkit.check(game).ok
    by_class, by_file = (simkit.run(each, games=6, jobs=1) for each in (game, "plums.py"))
    assert by_class.results().equals(by_file.results())


@pytest.mark.usefixtures("real_workers")
def test_each_run_sees_the_modules_and_attributes_as_they_are_by_then(cli, monkeypatch):
    game = save("ladder.py", LADDER, "    def deal", "    max_steps = 40\n    def deal")
    from_file = bot("import os", "return int(os.environ['ACTION'])")
    save("habits.py", "class Habit:\n    def choose(self, view):\n        return self.action\n")
    monkeypatch.syspath_prepend(Path.cwd())
    imported = importlib.import_module("habits").Habit
    for action in (0, 1):
        monkeypatch.setenv("ACTION", str(action))
        imported.action = action
        with warnings.catch_warnings(action="ignore", category=simkit.Notice):
            run = simkit.run(game, [from_file, imported], games=2, jobs=1)
        assert run.stored.query("SELECT DISTINCT code FROM actions").rows() == [(action,)]


@pytest.mark.usefixtures("real_workers")
def test_a_fault_of_a_class_names_its_line_and_a_call_that_reproduces_it(cli):
    class Broken:
        def __init__(self):
            self.luck = simkit.Chance(1)

        def choose(self, view):
            return {}["missing"]

    # Only some versions of cloudpickle keep the name of the class's file.
    line = Broken.choose.__code__.co_firstlineno + 1
    place = rf"at line {line}(, in .*Broken.choose| of .*test_python_bot_isolation.py)"
    with pytest.raises(simkit.Fault, match=f"KeyError.* {place}") as fault:
        simkit.run("fungi", Broken(), games=2, jobs=1)
    with pytest.raises(simkit.Fault, match="KeyError"):
        eval(str(fault.value).partition("To reproduce it: ")[2])


@pytest.mark.parametrize("reason", ["asked", "daemon"])
def test_bots_play_in_this_process_if_asked_or_if_it_may_start_no_other(cli, monkeypatch, reason):
    if reason == "asked":
        monkeypatch.setenv("SIMKIT_IN_PROCESS", "1")
    else:
        monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    player = bot("import os", f"assert os.getpid() == {os.getpid()}", "return view.actions[0]")
    assert simkit.run("fungi", player, games=2, jobs=2).games == 2


def test_a_bot_with_one_job_can_ask_a_person(cli):
    game, person = save("ladder.py", LADDER), bot("return int(input())")
    command = [sys.executable, "-m", "simkit", "run", game, "-b", person, "--games=1", "--jobs=1"]
    done = subprocess.run(command, input="0\n" * 200, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_command_that_used_a_worker_ends_without_a_word(cli, tmp_path):
    child = start(tmp_path, "check", save("ladder.py", LADDER))
    assert (child.communicate()[1], child.returncode) == ("", 0)
