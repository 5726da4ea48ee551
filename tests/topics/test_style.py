"""The topic `style`, in a game whose mistakes have costs that can be worked out."""

import json
from pathlib import Path

import pytest
from small_games import bot, save

from simkit.topics.style import mistakes

# Each player has six turns. Working pays 2 and resting 1. Sowing pays nothing now and 5 at the end,
# but only on a player's first two turns. A die at the end adds luck.
# Gold is always on offer, and is taken by working.
FARM = """import simkit

WORK, REST, SOW = 0, 1, 2

class Year(simkit.State):
    def __init__(self, die, log):
        super().__init__(2)
        self.die, self.log, self.points, self.sown = die, log, [0, 0], [0, 0]
    def list_actions(self, out):
        for action in (WORK, REST, SOW):
            out.add(action)
    def log_offers(self, actions):
        self.log.offer(self.seat, 0, self.turn)
    def apply(self, action):
        self.points[self.seat] += (2, 1, 0)[action]
        self.sown[self.seat] += action == SOW and self.turn <= 4
        if action == WORK:
            self.log.event(simkit.TAKEN, self.seat, 0)
        self.over = self.turn == 12
        if self.over:
            for seat in (0, 1):
                self.points[seat] += 5 * self.sown[seat] + self.die.below(20)
        else:
            self.seat, self.turn = 1 - self.seat, self.turn + 1
    def score(self, seat):
        return self.points[seat]
    def observe(self, seat):
        return {"turn": self.turn}
    def redeal(self, seat, chance):
        self.die = chance.split()

class Farm(simkit.Game):
    name = title = "farm"
    def deal(self, chance, log):
        return Year(chance.fork(0), log)
    def describe(self, action):
        return simkit.Move(("work", "rest", "sow")[action])
    def cards(self):
        return [simkit.CardFacts("Gold", 0)]
"""
TURN = 'view.observe()["turn"]'


@pytest.fixture(autouse=True)
def in_process(monkeypatch):
    """Workers take longer to start than these games take to play."""
    monkeypatch.setenv("SIMKIT_IN_PROCESS", "1")
    monkeypatch.setattr(mistakes, "STEPS", 5000)


@pytest.fixture
def play(cli):
    """Plays a bot that is perfect against one that never sows, and rests on its last two turns."""

    def run(*flags, game="farm.py", games=400, changes=()):
        save("farm.py", FARM, *changes)
        good = bot(f"return 2 if {TURN} <= 4 else 0", name="good.py")
        poor = bot(f"return 1 if {TURN} > 8 else 0", name="poor.py")
        save(good, Path(good).read_text(), "Mine", "Good")
        save(poor, Path(poor).read_text(), "Mine", "Poor")
        outcome = cli("run", game, "-b", poor, "-b", good, "--games", games, "--jobs", 1, *flags)
        assert outcome.status == 0, outcome.err

    return run


def find(rows, figure, **keys):
    wanted = {"figure": figure, "phase": None, "action": None} | keys
    [row] = [row for row in rows if wanted.items() <= row.items()]
    return row


def chance_of_winning(lead):
    """Returns the share of wins for a lead before both players roll a die of twenty sides."""
    ends = [lead + mine - theirs for mine in range(20) for theirs in range(20)]
    return sum((end > 0) + (end == 0) / 2 for end in ends) / len(ends)


def test_each_mistake_costs_what_the_rules_say(cli, play):
    play()
    rows = cli("show", "style", "--json").json
    assert {(row["stronger"], row["weaker"]) for row in rows} == {("Good", "Poor")}
    unsown = find(rows, "mistake", action="work", instead="sow")
    rested = find(rows, "mistake", action="rest", instead="work")
    assert (unsown["times"], unsown["points"], unsown["notable"]) == (2, 2 * (5 - 2), True)
    assert (rested["times"], rested["points"], rested["notable"]) == (2, 2 * (2 - 1), True)
    for row, before, after in ((unsown, 0, -6), (rested, -6, -8)):
        lost = chance_of_winning(before) - chance_of_winning(after)
        assert 0 < row["wins_low"] < lost < row["wins_high"]
    phases = (None, "early", "late")
    assert [find(rows, "all_mistakes", phase=phase)["points"] for phase in phases] == [8, 6, 2]
    assert cli("show", "style", "--json").json == rows


def test_the_habits_are_named_in_their_phase(cli, play, monkeypatch):
    play(games=100)
    monkeypatch.delenv("SIMKIT_IN_PROCESS")
    said = cli("show", "style", "--out", "style.png").out
    assert "Early on, Good is more likely to sow, and is less likely to work. It skips Gold" in said
    assert "Late on, Good is more likely to work, and is less likely to rest. It takes Gold" in said
    assert "In the middle," not in said
    assert "mistakes are to work where Good would sow (6.0 " in said
    assert Path("style.png").read_bytes().startswith(b"\x89PNG")


def test_partners_are_taken_over_together(cli, play):
    table = "def team_of(self, seat):\n        return 0\n    def score"
    play(games=40, changes=("def score", table))
    assert find(cli("show", "style", "--json").json, "all_mistakes")["times"] == 8
    assert "cost Poor 8.0 ±" in cli("show", "style").out


@pytest.mark.many_games
def test_a_bot_has_no_habits_or_mistakes_against_its_copy(cli):
    Path("twin.toml").write_text('extends = "greedy"')
    cli("run", "fungi", "-b", "greedy", "-b", "twin.toml", "--games", 100, "--jobs", 1)
    rows = cli("show", "style", "--json").json
    assert {row["notable"] for row in rows} == {False}


def test_the_code_in_a_database_is_not_run(cli, play):
    play(games=40)
    Path("good.py").unlink()
    said = cli("show", "style").out
    assert "more likely to sow" in said
    assert "mistakes cost was not measured" in said
    assert "good.py" in said


def test_a_game_that_has_changed_gets_no_costs(cli, play):
    play(games=40)
    save("farm.py", FARM, "(2, 1, 0)", "(3, 1, 0)")
    assert "does not replay as it was stored" in cli("show", "style").out


def test_a_slow_game_gets_no_costs(cli, play, monkeypatch):
    play(games=40)
    monkeypatch.setattr(mistakes, "TIME_LIMIT_SECONDS", -1)
    assert {row["no_costs"] for row in cli("show", "style", "--json").json} == {"slow"}


@pytest.mark.parametrize("topics", [[], ["style"]])
def test_a_report_has_the_topic_if_asked_and_runs_no_users_code(cli, play, topics):
    Path("styles.toml").write_text(f'game = "farm.py"\ntopics = {topics}')
    play(game="styles.toml", games=40)
    Path("farm.py").write_text(f"open({str(Path('ran').resolve())!r}, 'w')\n{FARM}")
    assert cli("report", "--out", "out").status == 0
    rows = json.loads(Path("out/report.json").read_text())["runs"][0]["style"]
    assert {row["no_costs"] for row in rows} == ({"users_code"} if topics else set())
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("-b random", "two different bots"),
        ("-b random -b novice --log games", "--log games"),
        ("-b random -b novice --games 2", "at least 10 deals"),
        pytest.param(
            "-b random -b search:iterations=2",
            "too many for a search",
            marks=pytest.mark.many_games,
        ),
    ],
)
def test_it_says_what_it_cannot_tell(cli, flags, said):
    cli("run", "fungi", "--games", 20, "--jobs", 1, *flags.split())
    assert said in cli("show", "style").out
