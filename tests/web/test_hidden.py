"""The browser is never sent what the person's seat may not know."""

import json
from pathlib import Path

import pytest
from outcome_games import Kuhn
from playing import set_up
from seated import Player

import simkit
from simkit import kit
from simkit.engine.chance import Chance, deal_chance
from simkit.web.story import Story

pytestmark = pytest.mark.usefixtures("cli")


class Gem(kit.Card):
    points: int


class Vault(kit.Table):
    """All that seat 2 draws, rolls, buries and scores is secret. Seat 1 has no luck."""

    deck = kit.deck()
    hand = kit.hand()
    vault = kit.zone(per_seat=True, seen_by="owner")
    die = kit.dice(per_seat=True, seen_by="owner")

    def set_up(self):
        self.deck.fill()
        self.deck.shuffle()
        for card in self.cards:
            self.hand[0].add(card)
        self.deck.move_top(self.hand[1], 3)
        self.choose_together(then=self.go_on)

    def go_on(self):
        pass

    def legal_moves(self):
        for card in self.hand[self.seat]:
            yield self.bury, card

    @kit.move
    def bury(self, card):
        self.hand[self.seat].move(card, self.vault[self.seat])
        if self.seat == 1:
            self.deck.move_top(self.hand[1])
            self.die[1].roll()
        if self.turn == 8:
            self.end_game()
        elif self.turn > 1:
            self.end_turn()

    def score(self, seat):
        return sum(card.points for card in self.vault[seat])


class Gems(kit.Game):
    name = "gems"
    table = Vault
    card_sheet = [Gem(name=f"Gem {points}", points=points, count=3) for points in range(1, 7)]


def test_whole_games_that_differ_only_in_secrets_send_the_same_bytes():
    players = [Player(Gems, seed=seed, seat=1, db=f"{seed}.duckdb") for seed in (1, 2, 3)]
    for player in players:
        player.get("/")
        player.follow_hint()
        player.post("/take_back")
        while not player.shown["isOver"]:
            assert player.client.get("/secret/review").status_code == 409
            last = player.post("/hint")
            player.move()
    # The last answer has the final scores.
    assert players[0].received[:-1] == players[1].received[:-1] == players[2].received[:-1]
    buried = "SELECT list(card ORDER BY step) FROM actions WHERE seat = 2"
    assert len({str(simkit.Store(f"{n}.duckdb").sql(buried).rows()) for n in (1, 2, 3)}) == 3
    told = [step["sentence"] for turn in last["turns"] for step in turn["steps"]]
    assert {"Seat 2 chooses in secret.", "Seat 2 buries a card."} <= set(told)
    own, rivals = last["frames"][1]["scores"]
    assert (own > 0, rivals) == (True, None)


# It goes by what everyone can see, and never shows a card from its hand.
OPEN_RIVAL = """
class Rival:
    def choose(self, view):
        shown = ("cook", "sell", "lay_pan", "fruit", "trade_cards", "swap_market", "push_mother")
        return max(a for a in view.actions if view.describe(a).action not in shown)
"""


def other_fungi_secrets(table):
    rival, last = table.player(1), len(table.deck) - 1
    held = next(card for card, copies in enumerate(rival.hidden) if copies)
    place = next(
        place
        for place in range(last, 0, -1)
        if table.deck[place] != held and table.card(place).joins_hand
    )
    other, table.deck[place] = table.deck[place], held
    rival.remove_from_hand(held, 1)
    rival.add_to_hand(other, True)
    table.undrawn[held] += 1
    table.undrawn[other] -= 1


def other_pilzfest_secrets(table):
    hand, deck, tiles = table.players[1].hand, table.cards.deck, table.tiles
    for place in range(len(hand)):
        hand[place], deck[place] = deck[place], hand[place]
    tiles[0], tiles[5] = tiles[5], tiles[0]


@pytest.mark.parametrize(
    ("game", "change", "moves"),
    [("fungi", other_fungi_secrets, 3), ("pilzfest", other_pilzfest_secrets, 12)],
)
def test_another_hand_for_the_rival_sends_the_same_bytes(monkeypatch, game, change, moves):
    Path("rival.py").write_text(OPEN_RIVAL)
    deal, hands = simkit.Game.numbered_deal, []

    def received(change):
        def deal_and_change(game, seed, *arguments):
            state = deal(game, seed, *arguments)
            if seed == 1:  # and not one of the games that are tried before the person's
                change(state.table)
                hands.append(state.observe(simkit.NOBODY)["players"][1]["hand"])
            return state

        monkeypatch.setattr(simkit.Game, "numbered_deal", deal_and_change)
        player = Player(game, "rival.py", seed=1, seat=1, db=f"{len(hands)}.duckdb")
        for _ in range(moves):
            player.follow_hint()
        assert sum(turn["seat"] == 1 for turn in player.shown["turns"]) >= 3
        return player.received

    assert received(lambda table: None) == received(change)
    [first, second] = hands
    assert first != second


def told_of(game, state, action):
    """What seat 1 sees after `action`, what it is told, and all that is so."""
    state = state.copy()
    story = Story(game, state, 0, tells_all=False)
    story.begin(action)
    state.apply(action)
    story.finish()
    return state.observe(0), json.dumps([story.turns(), story.scores]), state.observe(simkit.NOBODY)


@pytest.mark.parametrize("name", ["fungi", "pilzfest"])
def test_a_rivals_move_is_told_alike_whatever_it_held_or_drew(name):
    game, chance, compared = set_up(name), Chance(1), set()
    state = game.deal(deal_chance(1, 3), simkit.UNLOGGED)
    while not state.over and state.turn < 60:
        actions = state.legal_actions()
        for action in actions if state.seat == 1 else ():
            twin = state.copy()
            twin.redeal(0, chance)
            if action in twin.legal_actions():
                real, other = told_of(game, state, action), told_of(game, twin, action)
                if real[0] == other[0] and real[2] != other[2]:
                    assert real[1] == other[1]
                    compared.add(real[1])
        state.apply(actions[chance.below(len(actions))])
    assert any(" draws " in told for told in compared)


def test_a_game_that_does_not_say_its_moves_are_open_keeps_them_hidden():
    player = Player(Kuhn, seed=1, seat=2)
    [step] = player.shown["turns"][0]["steps"]
    assert step["sentence"] == "Seat 1 makes a move."


def test_an_error_that_names_a_card_stays_in_the_terminal():
    Path("rival.py").write_text(
        "class Rival:\n    def choose(self, view):\n        raise ValueError('I hold a Morel')\n"
    )
    player = Player("fungi", "rival.py", seed=1, seat=1)
    before = player.shown
    with pytest.warns(simkit.Notice, match="I hold a Morel"):
        answer = player.client.post("/secret/move", json={"moment": before["moment"], "choice": 0})
    assert (answer.status_code, "Morel" in answer.text) == (500, False)
    assert player.get("/state") == before
