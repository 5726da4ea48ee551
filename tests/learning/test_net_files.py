"""The file of a learned bot: it is only data, and is stored with its runs."""

import io
import json
import shutil
from pathlib import Path
from zipfile import ZIP_BZIP2, ZipFile

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from learning_games import Gems

import simkit
from simkit.bots.net import NET_FORMAT, Net
from simkit.errors import BadInput
from simkit.files.reading import shipped_folder

MASTER = shipped_folder("strategies") / "fungi" / "master.npz"
RUN = ("run", "fungi", "-b", "mine.npz", "--games", 4, "--jobs", 1)


class Trap:
    def __reduce__(self):
        return Path.touch, (Path("sprung"),)


def rewritten(header_changes=(), **changes):
    arrays = dict(np.load(MASTER))
    header = json.loads(arrays["header"].tobytes()) | dict(header_changes)
    arrays |= {"header": np.frombuffer(json.dumps(header).encode(), np.uint8), **changes}
    file = io.BytesIO()
    np.savez_compressed(
        file, **{name: array for name, array in arrays.items() if array is not None}
    )
    return file.getvalue()


def packed_with_bzip2():
    file = io.BytesIO()
    with ZipFile(MASTER) as whole, ZipFile(file, "w", ZIP_BZIP2) as archive:
        for name in whole.namelist():
            archive.writestr(name, whole.read(name))
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "it is damaged"),
        (lambda: b"about = 'a script'", "it is damaged"),
        (lambda: MASTER.read_bytes()[:50_000], "it is damaged"),
        (lambda: rewritten(value=None), "it is damaged"),
        (lambda: rewritten(value=np.zeros((5, 2), np.int16)), "it is damaged"),
        (lambda: rewritten(value=np.int16(3)), "it is damaged"),
        (lambda: rewritten(action=np.load(MASTER)["action"].astype(float)), "it is damaged"),
        (lambda: rewritten(value=np.array([Trap()])), "it is damaged"),
        (packed_with_bzip2, "it is damaged"),
        (lambda: rewritten({"margin": 0}), "it is damaged"),
        (lambda: rewritten({"format": 3, "more": 1}), "trained by a newer simkit"),
        (lambda: rewritten(value=np.zeros(30_000_000, np.int8)), "more than the limit"),
        (lambda: rewritten({"game": "pig"}), "trained for the game 'pig', so it cannot play"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(cli, content, cause):
    Path("mine.npz").write_bytes(content())
    outcome = cli(*RUN)
    assert (outcome.status, "mine.npz: " in outcome.err) == (2, True)
    assert cause in outcome.err
    assert cause in cli("check", "mine.npz", "--game", "fungi").out
    assert [path.name for path in Path().iterdir()] == ["mine.npz"]


@settings(max_examples=150)
@given(st.integers(-700, 120), st.integers(1, 255))
def test_a_changed_byte_is_refused_or_changes_nothing(place, flipped):
    content = bytearray(MASTER.read_bytes())
    whole = Net.from_bytes(bytes(content))
    content[place] ^= flipped
    try:
        net = Net.from_bytes(bytes(content))
    except BadInput:
        return
    assert (net.header, net.packed) == (whole.header, whole.packed)


def test_a_run_holds_its_bot_and_needs_the_file_no_more(cli):
    shutil.copy(MASTER, "mine.npz")
    assert "is a learned bot for Fungi, with no mistakes" in cli("check", "mine.npz").out
    first = cli(*RUN, "--log", "games", "--json").json
    Path("mine.npz").unlink()
    assert cli("rerun", "--jobs", 1, "--json").json["bots"] == first["bots"]
    assert len(cli("sql", "SELECT config FROM runs").out) < 10_000
    assert "it expects to win" in cli("replay", 1, 1, "--explain").out


@pytest.mark.parametrize("number", range(1, NET_FORMAT + 1))
def test_a_bot_of_each_format_still_takes_the_best_gem(cli, number):
    file = Path(__file__).with_name("formats") / f"{number}.npz"
    assert Net.from_bytes(file.read_bytes()).header.format == number
    # The best of 3 of the numbers 1 to 8 is 6.75 on average.
    scores = simkit.run(Gems, file, games=400, jobs=1).results()["score"]
    assert scores.mean() == pytest.approx(6.75, abs=0.25)


@pytest.mark.parametrize("game", ["fungi", "pilzfest"])
def test_a_shipped_bot_takes_at_most_3_mb(game):
    assert (shipped_folder("strategies") / game / "master.npz").stat().st_size <= 3_000_000


@pytest.mark.parametrize(
    ("bot", "cause"),
    [("master:iterations=9", "unknown setting"), ("search:rounds=2", "needs a learned bot")],
)
def test_a_setting_of_another_kind_of_bot_is_refused(cli, bot, cause):
    outcome = cli("run", "fungi", "-b", bot)
    assert (outcome.status, cause in outcome.err) == (2, True)


def test_a_run_says_that_a_bot_was_not_trained_for_its_party(cli):
    Path("mine.npz").write_bytes(rewritten({"parties": [[3, None]]}))
    assert "mine was never trained with 2 players" in cli(*RUN).out
    assert "never trained" not in cli("run", "fungi", "-b", "master", "--games", 2).out
