"""A run that is too short to be worth starting workers for is played without them."""

import pytest
from playing import VIEWS, rows

import simkit
from simkit.runner import local_workers


@pytest.fixture
def pools(monkeypatch, tmp_path):
    """Gives the size of each pool that is asked for."""
    sizes, worker_pool = [], local_workers.worker_pool

    def noted_pool(size, for_users_code):
        sizes.append(size)
        return worker_pool(size, for_users_code)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(local_workers, "worker_pool", noted_pool)
    monkeypatch.setattr("simkit.runner.settings.cpu_count", lambda: 2)
    return sizes


def test_workers_start_once_the_time_is_used_up_and_give_the_same_rows(pools, monkeypatch):
    monkeypatch.setattr(local_workers.Workers, "_seconds_alone", 1000)
    alone = simkit.run("fungi", games=8).stored
    assert not pools
    monkeypatch.setattr(local_workers.Workers, "_seconds_alone", 1e-9)
    shared = simkit.run("fungi", games=8).stored
    assert set(pools) == {2}
    for view in VIEWS:
        assert rows(alone, view) == rows(shared, view)


def test_workers_that_are_asked_for_are_used(pools, monkeypatch):
    monkeypatch.setattr(local_workers.Workers, "_seconds_alone", 1000)
    simkit.run("fungi", games=8, jobs=2)
    assert set(pools) == {2}
