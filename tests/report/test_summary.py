"""The summary of a run gives its speed in words that suit both fast and slow runs."""

import simkit
from simkit.studies.run import summary_lines


def test_the_speed_of_fast_and_slow_runs(tmp_path):
    run = simkit.run("fungi", games=6, jobs=1, db=tmp_path / "games.duckdb")
    speeds = {
        0.004: "1,500 games a second",
        3: "2 games a second",
        5: "1 game a second",
        6: "1 game a second",
        9: "1.5 s a game",
        60: "10.0 s a game",
    }
    for seconds, speed in speeds.items():
        lines = summary_lines(run.stored, run.summary(), games_played=6, seconds=seconds)
        assert f" s: {speed}." in " ".join(lines)
