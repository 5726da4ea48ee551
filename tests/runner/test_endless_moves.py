"""A loop that never ends within one move is stopped and named, and slow play is not."""

from pathlib import Path

import pytest

import simkit

GAME = """import time
import simkit


def compute(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass


class Table(simkit.State):
    def list_actions(self, out):
        out.add(0)
        out.add(1)

    def apply(self, action):
        {move}
        self.turn += 1
        self.seat = 1 - self.seat
        self.over = self.turn > 2

    def refill(self):
        for _ in range(3):
            while self.turn:  # never ends
                for _ in range(9):
                    compute(0.001)

    def observe(self, seat):
        return dict(turn=self.turn)

    def redeal(self, seat, chance):
        pass

    def score(self, seat):
        return seat


class Stuck(simkit.Game):
    name, title = "stuck", "Stuck"
    max_move_seconds = 0.5

    def deal(self, chance, log):
        {deal}
        return Table(2)

    def describe(self, action):
        return simkit.Move(str(action))
"""
LOOP_LINE = next(n for n, line in enumerate(GAME.splitlines(), 1) if "never ends" in line)
BOT = """
class Mine:
    def choose(self, view):
        view.sample(view.chance).apply(1)
        return 0
"""


def write_game(move="pass", deal="pass"):
    Path("stuck.py").write_text(GAME.format(move=move, deal=deal))


def names_the_loop(message, line=LOOP_LINE):
    return f"at line {line} of {Path('stuck.py').resolve()}" in message


def test_run_check_and_replay_name_the_loop(cli):
    write_game(move="self.refill()")
    outcome = cli("run", "stuck.py", "--games", 3, "--jobs", 1)
    assert (outcome.status, names_the_loop(outcome.err)) == (1, True)
    assert "at step 1 of stuck game 1" in outcome.err
    assert names_the_loop(cli("replay", 1, 1).err)
    outcome = cli("check", "stuck.py")
    assert (outcome.status, names_the_loop(outcome.out + outcome.err)) == (2, True)


def test_a_loop_in_the_deal_is_stopped_in_the_callers_own_process(cli):
    write_game(deal="while True: pass")
    line = GAME.splitlines().index("        {deal}") + 1
    with pytest.raises(simkit.SimkitError, match="never ends") as stop:
        simkit.run("stuck.py", games=1, jobs=1)
    assert names_the_loop(stop.value.location, line)


def test_a_loop_that_is_met_in_planning_is_not_waited_for_again_in_the_run(cli):
    write_game(move="self.refill()")
    teams = "    def team_of(self, seat):\n        return seat\n\n    def score("
    Path("stuck.py").write_text(Path("stuck.py").read_text().replace("    def score(", teams))
    outcome = cli("run", "stuck.py", "--games", 3, "--jobs", 1)
    assert (outcome.status, names_the_loop(outcome.err), "Stuck" in outcome.err) == (1, True, True)
    assert not Path("simkit.duckdb").exists()


def test_a_bot_that_tries_such_a_move_is_not_blamed_alone(cli):
    write_game(move="action and self.refill()")
    Path("mine.py").write_text(BOT)
    outcome = cli("run", "stuck.py", "-b", "mine.py", "--time-limit", 3, "--jobs", 1)
    assert (outcome.status, names_the_loop(outcome.err)) == (1, True)


@pytest.mark.parametrize(
    ("move", "bot"),
    [
        ("compute(0.2)", "random"),  # a game takes longer than the limit, but no move does
        ("self.turn == 1 and time.sleep(0.8)", "random"),  # as in a debugger
        ("action and self.turn == 1 and compute(0.8)", "mine.py"),  # within the bot's own limit
    ],
)
def test_slow_play_is_left_alone(cli, move, bot):
    write_game(move=move)
    Path("mine.py").write_text(BOT)
    assert simkit.run("stuck.py", bot, games=1, jobs=1).games == 1
