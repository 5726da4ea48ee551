"""What is said of a kit game with hidden roles, secret choices and no points."""

import re
from pathlib import Path

import pytest

import simkit

HEIST = """
from simkit import kit

class Tool(kit.Card):
    help: int = 0

class Job(kit.Table):
    role_deck = kit.deck()
    role = kit.hand()
    hand = kit.hand()
    bag = kit.pile()
    jobs_led = kit.counter(per_seat=True)
    die = kit.dice(2, sides=2)

    def set_up(self):
        self.role_deck.add("Mole", 1)
        self.role_deck.add("Loyalist", 2)
        self.role_deck.shuffle()
        for seat in range(3):
            self.role_deck.move_top(self.role[seat])
            self.hand[seat].add("Rope", 1)
            self.hand[seat].add("Bell", 1)
        self.die.roll()
        self.jobs_led[1] = 4
        self.caught = False
        self.choose_together(then=self.finish)

    def legal_moves(self):
        for card in self.hand[self.seat]:
            yield self.pack, card

    @kit.move
    def pack(self, card):
        self.hand[self.seat].move(card, self.bag)

    def finish(self):
        self.end_game()

    def score(self, seat):
        return 0

    def team_of(self, seat):
        return int("Mole" in self.role[seat])

    def has_won(self, seat):
        return ("Bell" in self.bag) == ("Mole" in self.role[seat])

class Heist(kit.Game):
    name = "heist"
    players = (3,)
    table = Job
    card_sheet = [
        Tool(name="Mole", count=0),
        Tool(name="Loyalist", count=0),
        Tool(name="Rope", help=1, count=3),
        Tool(name="Bell", help=-1, count=3),
    ]
"""


@pytest.fixture(autouse=True)
def heist_files(cli):
    Path("heist.py").write_text(HEIST)
    Path("honest.toml").write_text("[weights]\ncard_help = 1.0\n")


def test_a_ban_that_changes_only_the_winners_is_not_called_unused():
    # Honest players all pack a rope. One who may not must pack a bell, and the mole then wins.
    run = simkit.ban("heist.py", ["Rope", "Bell"], bot="honest.toml", games=30, jobs=1)
    rows = {row["card"]: row for row in run.bans().to_dicts()}
    assert rows["Rope"]["games_changed"] == rows["Rope"]["games"]
    assert not rows["Rope"]["seems_unused"]
    assert (rows["Bell"]["games_changed"], rows["Bell"]["seems_unused"]) == (0, True)


def test_a_ban_on_a_card_without_copies_says_so(cli):
    assert "Mole has a count of 0" in cli("ban", "heist.py", "Mole").err


def test_the_replay_says_whose_cards_counters_and_choices_it_shows():
    text = simkit.run("heist.py", "honest.toml", games=1, jobs=1).replay(1)
    assert re.search(r"Seat 2: 0 points; Jobs led: 4\n +Role: \w+\n +Hand: Rope, Bell\n", text)
    assert "Seat 1: 0 points; Jobs led: 0; Chosen in secret: pack Rope\n" in text
    assert re.search(r"Die: [12], [12]; Caught: no\n", text)


def test_a_game_without_points_has_no_winning_score(cli):
    simkit.run("heist.py", games=10, jobs=1)
    assert "it is not won by points" in " ".join(cli("show", "pace").out.split())


def test_a_share_against_a_rival_is_explained_where_teams_change(cli):
    change = {"cards.rope.help": -2}
    simkit.whatif("heist.py", "honest.toml", against="random", set=change, games=24, jobs=1)
    assert "divide each win among its winners" in " ".join(cli("show", "against").out.split())


def test_a_verdict_in_a_game_without_points_says_nothing_of_points(cli):
    # Each seat is dealt one of five kinds of card, and only a mole wins.
    source = HEIST.replace('self.role_deck.add("Mole", 1)', "self.role_deck.fill()")
    source = source.replace('self.role_deck.add("Loyalist", 2)', "")
    source = source.replace(
        '("Bell" in self.bag) == ("Mole" in self.role[seat])', "self.team_of(seat) == 1"
    )
    source = source.replace("count=0),", "count=3),").replace("    ]", 'Tool(name="Hat", count=3)]')
    Path("heist.py").write_text(source)
    simkit.run("heist.py", games=300, jobs=1)
    said = " ".join(cli("show", "cards").out.split())
    assert "Mole is strong: being dealt it" in said
    assert not re.search(r"or [\d.]+ points,", said)
