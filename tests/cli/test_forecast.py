"""The forecast of a run's time, on a clock that the test moves."""

from pathlib import Path

import pytest

from simkit.cli import progress
from simkit.runner.settings import Progress


@pytest.fixture
def forecasts(monkeypatch, capsys):
    def for_speeds(games_each_second, planned):
        forecast, done = progress._Forecast(Path(), at_most=False), 0
        for second, games in enumerate(games_each_second):
            monkeypatch.setattr(progress.time, "monotonic", lambda second=second: second)
            done += games
            forecast.update(Progress(done, planned, 1.0))
        return capsys.readouterr().err.splitlines()

    return for_speeds


def test_a_steady_run_is_forecast_once(forecasts):
    [line] = forecasts([100] * 500, planned=60_000)
    assert "about 10 minutes" in line


def test_a_slow_start_is_corrected(forecasts):
    first, *_, last = forecasts([10] * 5 + [240] * 60, planned=144_000)
    assert "about 4 hours" in first
    assert last.startswith("The speed has changed")
    assert "about 10 minutes" in last
