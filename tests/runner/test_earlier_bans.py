"""A ban once forbade discarding too, and the games that were stored then must still replay."""

from pathlib import Path

import duckdb
import pytest

import simkit

GAME = """from simkit import kit


class Table(kit.Table):
    hand = kit.hand()
    laid = kit.pile(per_seat=True)
    bin = kit.pile()

    def set_up(self):
        for hand in self.hand:
            hand.fill()

    def legal_moves(self):
        for card in self.hand[self.seat]:
            yield self.play, card
            yield self.discard, card

    @kit.move
    def play(self, card):
        self.lay(card, self.laid[self.seat])

    @kit.move{declared}
    def discard(self, card):
        self.lay(card, self.bin)

    def lay(self, card, pile):
        self.hand[self.seat].move(card, pile)
        self.end_turn() if any(self.hand) else self.end_game()

    def score(self, seat):
        return len(self.laid[seat])


class Shed(kit.Game):
    name, table = "shed", Table
    card_sheet = [kit.Card(name=name) for name in ("Ant", "Bee", "Cat")]
"""


def replay_all():
    run = simkit.Run("simkit.duckdb", code="shed.py")
    return [run.replay(game_no) for game_no in range(1, run.games + 1)]


def test_only_a_run_from_that_time_has_a_ban_that_forbids_discarding(cli):
    Path("shed.py").write_text(GAME.format(declared="(discards=False)"))  # as every move then was
    simkit.ban("shed.py", ["Ant"], bot="random", games=8, jobs=1)
    Path("shed.py").write_text(GAME.format(declared=""))
    with pytest.raises(simkit.SimkitError, match="does not replay as stored"):
        replay_all()
    with duckdb.connect("simkit.duckdb") as connection:
        without_mark = '{"versions": {"card use": null}}'
        sql = "UPDATE stored_runs SET config = json_merge_patch(config, ?)"
        connection.execute(sql, [without_mark])
    assert replay_all()
