"""A translation plays as the author's code does. Run here as Python, it needs no build."""

from pathlib import Path

import pytest
from compiled_play import Player

from simkit.compiling import compiler
from simkit.compiling.building import Library

ROOT = Path(__file__).parents[2]
SUPPORT = ROOT / "tests" / "support"
STARTERS = sorted((ROOT / "configs" / "starters").glob("*/game.py"))
WHOLLY_COMPILED = [*STARTERS, SUPPORT / "hearts.py", SUPPORT / "boroughs" / "game.py"]
OTHERS = [SUPPORT / name for name in ("hanabi.py", "brawl.py", "raids.py", "own_words/game.py")]


def name_of(path):
    return path.parent.name if path.stem == "game" else path.stem


@pytest.fixture
def unbuilt(monkeypatch, tmp_path):
    def load(library):
        namespace = {}
        exec(library._text, namespace)
        return namespace["Rules"]

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.delenv("SIMKIT_COMPILE", raising=False)
    monkeypatch.setattr(compiler, "FIRST_TEST", 20)
    monkeypatch.setattr("simkit.compiling.observing.DECISIONS", 300)
    monkeypatch.setattr(Library, "_build", lambda library, work: (work.parent / "built").mkdir())
    monkeypatch.setattr(Library, "load", load)


def assert_plays_alike(game, games, **options):
    compiled = Player(game, **options).compile()
    assert compiled.rows(games) == Player(game, **options).rows(games)
    assert compiled.is_compiled, repr(compiled.compiler.error)
    return compiled


@pytest.mark.many_games
@pytest.mark.parametrize("game", WHOLLY_COMPILED + OTHERS, ids=name_of)
def test_a_translation_gives_the_same_rows(unbuilt, game):
    translation = assert_plays_alike(game, 5).compiler.translation
    assert game in OTHERS or not translation.interpreted


@pytest.mark.long
@pytest.mark.many_games
@pytest.mark.parametrize("game", STARTERS, ids=name_of)
def test_a_starter_gives_the_same_rows_when_it_is_built(game):
    assert_plays_alike(game, 100)
    assert_plays_alike(game, 6, bots=["greedy"])


def test_check_names_the_line_that_keeps_the_most_work_interpreted(cli):
    game = SUPPORT / "python_forms.py"
    line = game.read_text().splitlines().index("        try:") + 1
    [note] = cli("check", game, "--json").json["notes"]
    assert note.startswith(f"Line {line} of {game.name} cannot be compiled, because it has `try`.")
