"""Training tiny nets on games whose best play is known."""

import shutil
import sys
from pathlib import Path

import learning_games
import pytest
from kit_games import RockPaperScissors
from learning_games import Gems, Pig
from outcome_games import Flood, Idle, Pairs

import simkit
from simkit.bots.net import Exploit, Net
from simkit.runner.study import Budget
from simkit.store.writer import start_run as usual_start_run

pytestmark = pytest.mark.many_games


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SIMKIT_IN_PROCESS", "1")


def result_of(trained):
    return trained.results.filter(bot=trained.bot).row(0, named=True)


def test_a_bot_judges_an_edited_or_a_new_card_by_its_values():
    trained = simkit.train(Gems, "gems.npz", games=6000, jobs=1)
    # The best of 3 of the numbers 1 to 8 is 6.75 on average, and any one is 4.5.
    assert result_of(trained)["score"] == pytest.approx(6.75, abs=0.2)
    assert trained.results.filter(bot="random")["score"][0] == pytest.approx(4.5, abs=0.3)
    assert (trained.mixes, trained.nemesis) == (False, None)

    Path("new.csv").write_text("name,points\nStar,12\nDust,0\n")
    edits = {"add_cards": "new.csv", "set": {"cards.gem_1.points": 10, "cards.gem_8.points": 1}}
    run = simkit.run(Gems, "gems.npz", games=400, jobs=1, **edits)
    taken = dict(run.stored.query("SELECT card, count(*) FROM actions GROUP BY card").rows())
    # Each of the 10 cards is on offer in 120 of the games.
    assert min(taken["Star"], taken["Gem 1"]) > 60
    assert max(taken.get("Dust", 0), taken.get("Gem 8", 0)) < 25


def test_a_table_learns_to_win_together():
    """A table that always tries wins at least 96 games in 100, and a random one about 24."""
    assert result_of(simkit.train(Flood, "flood.npz", games=2000, jobs=1))["win_share"] > 0.9


def test_partners_learn_to_beat_a_team_that_does_nothing():
    found = result_of(simkit.train(Pairs, "pairs.npz", games=1500, rivals=Idle, jobs=1))
    assert (found["fair"], found["rival"]) == (0.5, "Idle")
    assert found["low"] > 0.5


def test_the_command_writes_a_bot_and_its_curve(cli):
    shutil.copy(learning_games.__file__, "games.py")
    game = "games.py:Gems"
    assert "simkit train" in cli("run", game, "--games", 5, "--jobs", 1).out
    outcome = cli("train", game, "--games", 200, "--jobs", 1, "--json")
    found = outcome.json
    assert (found["file"], found["games"]) == ("trained.npz", 200)
    assert sorted({row["games_learned"] for row in found["curve"]}) == list(range(20, 201, 20))
    assert "After 20 games: the new bot scores" in outcome.err
    assert Path(found["chart"]).read_bytes().startswith(b"\x89PNG")
    assert not list(Path().glob("*unfinished*"))
    assert "simkit train" not in cli("run", game, "-b", "trained.npz", "--games", 5).out


@pytest.mark.long
def test_a_run_says_when_a_game_without_luck_repeats_and_mistakes_vary_it(cli):
    shutil.copy(learning_games.__file__, "games.py")
    game = "games.py:OpenGems"
    cli("train", game, "--games", 20, "--jobs", 1)
    for bot, is_repeated in (("trained.npz", True), ("trained.npz:mistakes=0.3", False)):
        said = cli("run", game, "-b", bot, "--games", 40, "--jobs", 1).out
        assert ("played the very same game on" in " ".join(said.split())) == is_repeated


def test_an_interrupted_training_picks_up_even_after_an_upgrade(monkeypatch):
    def stop_halfway(row):
        if row["games_learned"] == 100:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        simkit.train(Gems, "gems.npz", games=200, jobs=1, on_measurement=stop_halfway)
    [kept] = Path().glob("gems.*")
    assert kept.name in stop.value.__notes__[0]
    monkeypatch.setattr("simkit.runner.code_versions.simkit_build", lambda: "a later one")
    later = []
    with pytest.warns(UserWarning, match="picking up after 100 games"):
        trained = simkit.train(Gems, "gems.npz", games=200, jobs=1, on_measurement=later.append)
    assert {row["games_learned"] for row in later} == {120, 140, 160, 180, 200}
    assert trained.curve["games_learned"].n_unique() == 10
    assert not kept.exists()


def test_a_disk_that_fills_at_the_end_loses_no_training_and_bars_no_second_try(monkeypatch):
    def start_run(path, *more):
        if path.name == "simkit.duckdb":
            raise simkit.SimkitError("cannot write: No space left on device")
        return usual_start_run(path, *more)

    with monkeypatch.context() as full_disk:
        full_disk.setattr("simkit.runner.run.start_run", start_run)
        with pytest.raises(simkit.SimkitError, match="No space"):
            simkit.train(Gems, "gems.npz", games=20, jobs=1)
    with pytest.warns(UserWarning, match="picking up after 20 games"):
        simkit.train(Gems, "gems.npz", games=20, jobs=1)
    assert list(Path().glob("gems.*")) == [Path("gems.npz")]


def test_training_goes_on_from_an_earlier_bot_and_keeps_to_its_time():
    trained = simkit.train("fungi", "more.npz", start="master", minutes=0.02, games=10**6, jobs=1)
    assert trained.games < 10**5
    assert simkit.compare("fungi", "more.npz", "greedy", jobs=1).verdict == "a"


def test_a_training_that_does_harm_hands_back_the_bot_that_it_started_from(cli, monkeypatch):
    simkit.train(Gems, "good.npz", games=3000, jobs=1)
    monkeypatch.setattr("simkit.learning.trainer.LEARNING_RATES", (-0.1, -0.1))
    trained = simkit.train(Gems, "more.npz", start="good.npz", games=1000, jobs=1)
    good, more = (Net.from_bytes(Path(f"{name}.npz").read_bytes()) for name in ("good", "more"))
    assert trained.is_unchanged
    assert more.packed == good.packed


def test_a_bot_that_is_handed_back_keeps_the_worst_that_a_nemesis_has_found(monkeypatch):
    first = simkit.train(Gems, "first.npz", games=100, jobs=1).file
    heavy, slight = (Exploit(gain=it, low=it, high=it, in_points=False) for it in (0.3, 0.0))
    Path("weak.npz").write_bytes(Net.from_bytes(first.read_bytes()).but(nemesis=heavy).to_bytes())
    monkeypatch.setattr("simkit.studies.train.Checks.is_as_strong", lambda *_: False)
    monkeypatch.setattr("simkit.studies.train.Checks.nemesis", lambda *_: slight)
    trained = simkit.train(Gems, "more.npz", start="weak.npz", games=100, jobs=1)
    assert trained.nemesis == Net.from_bytes(trained.file.read_bytes()).header.nemesis == heavy


@pytest.mark.parametrize("game", [Gems, learning_games.OpenGems])
def test_a_training_that_helps_is_kept_even_in_a_game_without_luck(game):
    simkit.train(game, "first.npz", games=20, jobs=1)
    trained = simkit.train(game, "more.npz", start="first.npz", games=6000, jobs=1)
    assert not trained.is_unchanged
    assert result_of(trained)["score"] > 6.5


@pytest.mark.long
def test_the_number_of_workers_does_not_change_what_is_learned(monkeypatch):
    monkeypatch.delenv("SIMKIT_IN_PROCESS")
    for jobs in (1, 2):
        simkit.train("fungi", f"{jobs}.npz", games=60, jobs=jobs)
    one, two = (Net.from_bytes(Path(f"{jobs}.npz").read_bytes()) for jobs in (1, 2))
    assert (one.header, one.packed) == (two.header, two.packed)


def test_a_trained_nemesis_exploits_a_bot_that_always_shows_rock(monkeypatch):
    class Rock:
        def choose(self, view):
            return next(a for a in view.actions if "rock" in str(view.describe(a)))

    # A number of games takes the place of the time, which would depend on the machine.
    monkeypatch.setattr("simkit.studies.challenge.Budget", lambda games=2000, **_: Budget(games))
    sizes = {"games": 200, "tune_games": 8, "train_minutes": 0.1, "jobs": 1}
    result = simkit.challenge(RockPaperScissors, Rock, out="paper.npz", **sizes)
    assert result.match_ups.filter(rival="trained nemesis")["win_share"][0] == 0
    assert simkit.check("paper.npz").ok


def test_without_the_extra_training_says_how_to_get_it_and_playing_works(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "jax", None)
    outcome = cli("train", "fungi")
    assert (outcome.status, 'pip install ".[train]"' in outcome.err) == (2, True)
    assert cli("run", "fungi", "-b", "master", "--games", 2, "--jobs", 1).status == 0


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--out", "bot.toml"], "must end in .npz"),
        (["--minutes", "0"], "minutes must be a number above 0"),
        (["--games", "1"], "games must be a number from 20"),
        (["--from", "lost.npz"], "lost.npz: cannot be read"),
        (["--every-party", "--players", "2"], "Leave out the players"),
    ],
)
def test_bad_flags_are_refused_before_any_training(cli, flags, cause):
    outcome = cli("train", "fungi", *flags)
    assert (outcome.status, cause in outcome.err) == (2, True)
    assert not list(Path().iterdir())


def test_a_fault_in_the_game_is_named():
    class Broken(Pig):
        def deal(self, chance, log):
            state = super().deal(chance, log)
            state.observe = lambda seat: {"ratio": 1 / (4 - state.turn)}
            return state

    with pytest.raises(simkit.SimkitError, match=r"ZeroDivisionError.*in a training game"):
        simkit.train(Broken, "pig.npz", games=100, jobs=1)
