"""The replay in text shows what the page shows."""

import re
from pathlib import Path

import pytest

import simkit
from simkit.runner.replay import Replay
from simkit.web.replay.as_page import replay_data

pytestmark = pytest.mark.usefixtures("cli")

RACE = """
import simkit

class Track(simkit.State):
    def __init__(self, log):
        super().__init__(seats=2)
        self.log, self.place = log, 0

    def list_actions(self, out):
        out.add(0)

    def apply(self, action):
        self.place += 1
        if self.log.narrating:
            self.log.notes.append(f"the crowd cheers lap {self.place}")
        self.turn += 1
        self.over = self.place == 2

    def score(self, seat):
        return self.place

    def observe(self, seat):
        return {"place": self.place}

    def redeal(self, seat, chance):
        pass

class Race(simkit.Game):
    name, title = "race", "Race"

    def deal(self, chance, log):
        return Track(log)

    def describe(self, action):
        return simkit.Move("run")

    def draw(self, seen, whole):
        return [" " + "." * seen["place"] + ("o|" if whole else "o")]
"""
PICTURE = """
    def picture(self, seen):
        picture = simkit.Picture(facts=[simkit.Fact("Laps", seen["place"])])
        picture.box(seen["place"], 0, 1, 1, "red")
        return picture
"""
NARRATOR = """
    def narrator(self, you):
        return Steward(self, you)

class Steward(simkit.Narrator):
    def consequences(self, move, before, after):
        return ["The flag waves."]
"""


def lines_of_race(more=""):
    Path("race.py").write_text(RACE + more)
    text = simkit.run("race.py", games=1, jobs=1).replay(1)
    return [line.strip() for line in text.splitlines()]


@pytest.mark.parametrize(
    ("game", "options"), [("fungi", {}), ("pilzfest", {"automata": "green", "set": {"boards": 2}})]
)
def test_the_text_tells_the_story_and_the_result_of_the_page_in_order(game, options):
    run = simkit.run(game, games=1, jobs=1, **options)
    data, text = replay_data(Replay(run.stored, 1)), run.replay(1)
    steps = [step for turn in data["turns"] for step in turn["steps"]]
    sentences = [each for step in steps for each in step["then"]]
    assert len(sentences) > 20
    for sentence in [*data["notices"], *sentences, data["result"][0]]:
        text = text[text.index(sentence) + len(sentence) :]


def test_a_turn_shows_one_hand_and_a_deck_is_only_counted(cli):
    cli("init", "--new-game", "mine", "--like", "deck-builder")
    _, set_up, first_turn, *_ = simkit.run("mine", games=1, jobs=1).replay(1).split("\n\n")
    assert (set_up.count("Hand: "), first_turn.count("Hand: ")) == (2, 1)
    assert re.findall("Deck: (.*)", set_up) == ["5 cards", "5 cards"]


def test_a_games_own_lines_and_notes_are_shown():
    lines = lines_of_race()
    assert [line for line in lines if re.fullmatch(r"\.*o\|?", line)] == ["o|", "o", ".o", "..o|"]
    assert lines[lines.index("2 run") + 1].startswith("The crowd cheers lap 2.")


def test_notes_are_told_beside_a_games_own_sentences():
    assert any("lap 2. The flag waves." in line for line in lines_of_race(NARRATOR))


def test_a_games_own_lines_stand_in_for_the_shapes_of_its_picture():
    lines = lines_of_race(PICTURE)
    assert lines[lines.index("The end") + 1 :][:2] == ["..o|", "Laps: 2"]
