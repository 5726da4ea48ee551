"""Really building a game's rules, and all that can go wrong with that."""

import shutil
from math import inf
from pathlib import Path

import pytest
from compiled_play import Player
from filelock import FileLock
from processes import digests, ends_well, start

from simkit.compiling import building, compiler
from simkit.compiling.building import TESTED, Library
from simkit.runner import compiled_rules

pytestmark = pytest.mark.many_games
FORMS = Path(__file__).parents[1] / "support" / "python_forms.py"
GAMES = 20


@pytest.fixture(autouse=True)
def short_first_test(monkeypatch):
    monkeypatch.delenv("SIMKIT_COMPILE", raising=False)
    monkeypatch.setattr(compiler, "FIRST_TEST", 300)


@pytest.fixture(scope="module")
def library():
    """It is built over what a build that was killed has left."""
    library = Player(FORMS).compiler.library
    (library.folder / "work" / "built").mkdir(parents=True)
    (library.folder / "work" / "built" / "half.so").write_text("half a library")
    (library.folder / "lock").touch()
    library.build()
    return library


@pytest.fixture
def empty_cache(library, monkeypatch, tmp_path):
    """It has the types that were observed, which saves a trial."""
    for types in building.cache_folder().glob("*/types.json"):
        shutil.copytree(types.parent, tmp_path / "simkit" / types.parent.name)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


@pytest.mark.parametrize(
    "options",
    [{}, {"players": [3]}, {"set": {"growth": 2**40}}, {"set": {"cards.red 2.rank": 5}}],
    ids=["as built", "another party", "numbers past 64 bits", "an edited sheet"],
)
def test_one_library_gives_the_interpreted_rows(library, options):
    compiled = Player(FORMS, **options).compile()
    assert compiled.rows(GAMES) == Player(FORMS, **options).rows(GAMES)
    assert compiled.is_compiled
    assert compiled.compiler.library.folder == library.folder


@pytest.mark.parametrize("changes", [{"halves_in_turn": 9}, {"cards.red 2.weight": 2**70}], ids=str)
def test_a_value_that_outgrows_its_type_gives_no_other_game(library, monkeypatch, changes):
    (library.folder / TESTED).touch()
    monkeypatch.setattr(compiler, "LATER_TEST", 1)  # so that it comes to light only in play
    compiled = Player(FORMS, set=changes).compile()
    assert compiled.rows(GAMES) == Player(FORMS, set=changes).rows(GAMES)
    assert not compiled.is_compiled


def test_a_fault_names_the_authors_line(library, monkeypatch):
    (library.folder / TESTED).touch()
    monkeypatch.setattr(compiler, "LATER_TEST", 1)
    compiled = Player(FORMS, set={"fails_in_turn": 11}).compile()
    assert compiled.is_compiled
    [line] = [at for at, text in enumerate(FORMS.read_text().splitlines(), 1) if "[99]" in text]
    assert f"line {line} of {FORMS}" in compiled.play(0, GAMES).fault


def test_a_library_that_plays_other_games_is_not_used(library, empty_cache, monkeypatch):
    player = Player(FORMS)
    shutil.copytree(library.folder / "built", player.compiler.library.folder / "built")
    finders = player.compiler.translation.constants.finders
    for at, (find, of) in enumerate(finders):
        if find(player.games[0]._setup) == {"red": 2, "blue": 3}:
            finders[at] = (lambda setup: {"red": 2, "blue": 4}), of
    assert not player.compile().is_compiled
    assert player.compiler.library.has_failed
    assert player.rows(GAMES) == Player(FORMS).rows(GAMES)


def test_a_build_leaves_another_that_is_under_way_alone(empty_cache):
    library = Player(FORMS).compiler.library
    (library.folder / "work").mkdir(parents=True)
    with FileLock(library.folder / "lock"):
        library.build()
    assert (library.folder / "work").exists()
    assert not library.is_built
    assert not library.has_failed


def test_a_build_that_fails_is_not_tried_again_at_once(empty_cache, monkeypatch):
    monkeypatch.setattr(building, "SETUP", "raise SystemExit('the disk is full')")
    player = Player(FORMS).compile()
    assert player.rows(GAMES) == Player(FORMS).rows(GAMES)
    monkeypatch.setattr(Library, "start_build", lambda library: pytest.fail("it is built again"))
    again = Player(FORMS)
    again.compiler.speed_up(again.games, inf)
    assert again.compiler.is_given_up


def test_nothing_is_built_without_a_compiler_or_for_a_short_run(empty_cache, monkeypatch):
    monkeypatch.setattr(Library, "start_build", lambda library: pytest.fail("it is built"))
    player = Player(FORMS)
    player.compiler.speed_up(player.games, seconds=2)
    monkeypatch.setenv("CC", "no-such-compiler")
    player = Player(FORMS)
    player.compiler.speed_up(player.games, inf)
    assert not player.is_compiled


def test_a_long_run_starts_a_build_and_plays_on_meanwhile(empty_cache, monkeypatch):
    started = []
    monkeypatch.setattr(Library, "start_build", lambda library: started.append(library) or library)
    monkeypatch.setattr(compiled_rules, "_histories", compiled_rules._histories.copy())
    compiled_rules._histories.clear()
    worker = Player(FORMS).worker
    assert [worker.play(at, at + 2).games for at in (0, 2, 4)] == [2, 2, 2]
    assert len(started) == 1


@pytest.mark.long
def test_a_command_takes_the_library_from_the_cache_and_stores_the_same_rows(
    library, tmp_path, monkeypatch
):
    for setting in ("no", "yes"):
        (library.folder / TESTED).unlink(missing_ok=True)
        monkeypatch.setenv("SIMKIT_COMPILE", setting)
        ends_well(start(tmp_path, "run", FORMS, "-b", "random", "--games", 2000))
        assert (library.folder / TESTED).exists() == (setting == "yes")
    assert digests(tmp_path / "simkit.duckdb", 1) == digests(tmp_path / "simkit.duckdb", 2)
