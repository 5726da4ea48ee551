"""Packed events come out of the view as they went in, however large their numbers are."""

import numpy as np
import pytest

from simkit.store.database import open_to_write
from simkit.store.event_codes import pack_events


# These make four, three, two and one event fit into a number, the first three with no bit to spare.
@pytest.mark.parametrize(
    ("step_bits", "happening_bits"), [(6, 10), (9, 12), (1, 31), (31, 31), (0, 1)]
)
def test_the_view_unpacks_them(tmp_path, step_bits, happening_bits):
    generator = np.random.default_rng(1)
    games, counts = np.arange(1, 11), np.array([0, 1, 2, 3, 4, 5, 0, 8, 13, 0])
    steps = generator.integers(0, 2**step_bits, counts.sum())
    happenings = generator.integers(1, 2**happening_bits, counts.sum())
    steps[-4:], happenings[-4:] = 2**step_bits - 1, 2**happening_bits - 1
    with open_to_write(tmp_path / "events.duckdb") as connection:
        connection.register("packed", pack_events(games, counts, steps, happenings))
        connection.register("codes", {"code": np.unique(happenings)})
        connection.execute(
            """INSERT INTO stored_events BY NAME SELECT 1 AS run_id, * FROM packed;
            INSERT INTO stored_happenings SELECT 1, code, 1, code, 'dealt' FROM codes"""
        )
        found = connection.sql("SELECT game_no, step, card::BIGINT FROM card_events").fetchall()
    assert sorted(found) == sorted(zip(np.repeat(games, counts), steps, happenings, strict=True))
