"""The forecast of disk use, held to the size of real files."""

import pytest
from playing import plan

from simkit.runner.run import run_plan
from simkit.runner.settings import RunnerSettings

pytestmark = pytest.mark.many_games
SMALL_DATABASE = 5e6  # the bytes that the forecast leaves out, as docs/speed.md gives them


def forecast(db, game, players, level, games):
    seen = []
    planned = plan(game, "random", players=[players], automata=[level], games=games)
    run_plan(planned, RunnerSettings(db, 1, progress=seen.append))
    return seen[-1].bytes_a_game


def test_a_few_games_of_pilzfest_foretell_a_large_file(tmp_path):
    each = forecast(tmp_path / "few.duckdb", "pilzfest", 2, "none", 60)
    large = tmp_path / "large.duckdb"
    forecast(large, "pilzfest", 2, "none", 5000)
    assert 5000 * each + SMALL_DATABASE == pytest.approx(large.stat().st_size, rel=0.25)


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "players", "level"),
    [("fungi", 2, "none"), ("pilzfest", 2, "none"), ("pilzfest", 1, "green")],
)
def test_the_forecast_is_near_the_size_of_the_file(tmp_path, game, players, level):
    db, games = tmp_path / "many.duckdb", 60_000 if game == "fungi" else 12_000
    each = forecast(db, game, players, level, games)
    assert games * each + SMALL_DATABASE == pytest.approx(db.stat().st_size, rel=0.25)
