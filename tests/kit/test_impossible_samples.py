"""A game that tells the kit nothing of a promise is not blamed for a sample that breaks it."""

from pathlib import Path

import simkit
from simkit import UNLOGGED, Chance, Party, RuleSet, kit
from simkit.engine.view import View


class Gem(kit.Card):
    size: int


class Boasts(kit.Table):
    """Each seat boasts of the size of a gem in its hand, and must then show such a gem."""

    deck = kit.deck()
    hand = kit.hand()
    shown = kit.pile()
    points = kit.counter(per_seat=True)

    def set_up(self):
        self.boasts = []
        self.deck.fill()
        self.deck.shuffle()
        for hand in self.hand:
            self.deck.move_top(hand, 3)

    def legal_moves(self):
        if len(self.boasts) < self.seats:
            return [(self.boast, gem.size) for gem in self.hand[self.seat]]
        return [(self.show, gem) for gem in self.promised(self.seat)]

    def promised(self, seat):
        return [gem for gem in self.hand[seat] if gem.size == self.boasts[seat]]

    @kit.move
    def boast(self, size):
        self.boasts.append(size)
        self.end_turn()

    @kit.move
    def show(self, card):
        self.hand[self.seat].move(card, self.shown)
        self.points[self.seat] += card.size
        self.end_game() if len(self.shown) == self.seats else self.end_turn()

    @kit.feature
    def first_boast(self):
        """The size of the gem that the first seat has promised."""
        return self.promised(0)[0].size if self.boasts and not self.shown else 0


class Boasting(kit.Game):
    name = "boasting"
    table = Boasts
    card_sheet = [Gem(name=f"{cut} {size}", size=size) for cut in "ABCD" for size in range(4)]


def view_after_a_boast(table_class=Boasts):
    game_class = type("Variant", (Boasting,), {"table": table_class})
    game = game_class(RuleSet(Boasting.values(), Boasting.rows), Party(2))
    table = game.deal(Chance(2), UNLOGGED)
    table.apply(table.legal_actions()[-1])
    view = View(game, game.appraiser(), table, Chance(0))
    view.refresh()
    return view


def played_out(view, seed):
    sample = view.sample(Chance(seed))
    while not sample.over:
        sample.apply(sample.legal_actions()[0])
    return sample


def test_a_sample_that_proves_impossible_is_dealt_again_and_plays_to_its_end():
    view = view_after_a_boast()
    assert not all(view.sample(Chance(seed)).promised(0) for seed in range(20))
    for seed in range(20):
        sample = played_out(view, seed)
        assert [gem.size for gem in sample.shown] == sample.boasts
        assert sample.shown[1].name in view.observe()["hand"][1]


def test_a_feature_is_measured_on_a_guess_in_which_it_works():
    view = view_after_a_boast()
    for turn in range(2, 12):  # the turn decides the guess
        view._state.turn = turn
        assert view.features(view.actions[0])["first_boast"] == view.observe()["boasts"][0]


def test_a_move_that_fails_in_a_sample_ends_only_that_sample():
    class ShownAtOnce(Boasts):
        @kit.move
        def boast(self, size):
            if self.boasts:
                self.hand[0].move(self.promised(0)[0], self.shown)
                self.end_game()
            super().boast(size)

    view = view_after_a_boast(ShownAtOnce)
    assert {len(played_out(view, seed).shown) for seed in range(20)} == {0, 1}


SOURCE = Path(__file__).read_text().partition("\ndef view_after")[0]
SEARCH = ("-b", "search:iterations=20", "--games", "2", "--jobs", "1")


def test_it_passes_check_and_search_plays_it(cli):
    Path("boasting.py").write_text(SOURCE)
    assert list(simkit.check("boasting.py").mistakes) == []
    assert "2 games" in cli("run", "boasting.py", *SEARCH).out


def test_a_real_dead_end_is_still_blamed(cli):
    Path("stuck.py").write_text(SOURCE.replace("boasts.append(size)", "boasts.append(size + 9)"))
    assert "legal_moves gave no move" in str(list(simkit.check("stuck.py").mistakes))
    assert "legal_moves gave no move" in cli("run", "stuck.py", *SEARCH).err
