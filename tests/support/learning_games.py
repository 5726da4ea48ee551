"""Games with no features, and rivals of known strength, for the tests of training."""

from functools import cache

import numpy as np

import simkit
from simkit import kit

# Pig

ROLL, HOLD = 0, 1


class PigValues(simkit.Model):
    goal: int = 100


class PigRace(simkit.State):
    def __init__(self, goal, dice):
        super().__init__(2)
        self.goal, self.dice = goal, dice
        self.scores, self.at_stake = [0, 0], 0

    def list_actions(self, out):
        if self.scores[self.seat] + self.at_stake < self.goal:
            out.add(ROLL)
        if self.at_stake:
            out.add(HOLD)

    def apply(self, action):
        if action == HOLD:
            self.scores[self.seat] += self.at_stake
            self.over = self.scores[self.seat] >= self.goal
        elif (roll := self.dice[self.seat].below(6) + 1) > 1:
            self.at_stake += roll
            return
        self.at_stake = 0
        if not self.over:
            self.seat = 1 - self.seat
            self.turn += 1

    def score(self, seat):
        return self.scores[seat]

    def observe(self, seat):
        return {"scores": self.scores.copy(), "at_stake": self.at_stake}

    def redeal(self, seat, chance):
        self.dice = [chance.split(), chance.split()]


class Pig(simkit.Game):
    name = "pig"
    title = "Pig"
    values = PigValues

    def deal(self, chance, log):
        return PigRace(self.rule_set.values.goal, [chance.fork(0), chance.fork(1)])

    def describe(self, action):
        return simkit.Move("hold" if action == HOLD else "roll")


@cache
def solve_pig(goal):
    """Value iteration. Returns the chance to win and whether to roll, by own, rival and stake."""
    own, rival, stake = np.ogrid[:goal, :goal, :goal]
    wins = np.ones((goal + 6, goal + 6, goal + 6))
    is_open = own + stake < goal
    change = 1.0
    while change > 1e-7:
        after_turn = 1 - wins[:goal, :goal, 0].T
        rolls = sum(wins[:goal, :goal, pips : goal + pips] for pips in range(2, 7))
        roll = (after_turn[:, :, None] + rolls) / 6
        hold = np.where(stake > 0, after_turn[np.minimum(own + stake, goal - 1), rival], 0)
        better = np.where(is_open, np.maximum(roll, hold), 1)
        change = np.abs(better - wins[:goal, :goal, :goal]).max()
        wins[:goal, :goal, :goal] = better
    return wins, roll > hold


class OptimalPig:
    def choose(self, view):
        seen = view.observe()
        _, rolls = solve_pig(view.game.rule_set.values.goal)
        own, rival = seen["scores"][view.seat], seen["scores"][1 - view.seat]
        return ROLL if rolls[own, rival, seen["at_stake"]] else HOLD


# A deck-builder with a cursing card, once with the kit and once on a plain State


class Card(kit.Card):
    cost: int = 0
    coins: int = 0
    points: int = 0
    is_action: bool = False
    draws: int = 0
    actions: int = 0
    curses: int = 0


CARDS = [
    Card(name="Penny", count=20, coins=1),
    Card(name="Florin", count=30, cost=3, coins=2),
    Card(name="Ducat", count=20, cost=6, coins=3),
    Card(name="Cottage", count=8, cost=2, points=1),
    Card(name="Farmstead", count=8, cost=5, points=3),
    Card(name="Palace", count=8, cost=8, points=6),
    Card(name="Blight", count=10, points=-1),
    Card(name="Courier", count=10, cost=3, is_action=True, draws=1, actions=2),
    Card(name="Scribe", count=10, cost=4, is_action=True, draws=3),
    Card(name="Surveyor", count=10, cost=5, is_action=True, draws=2, actions=1),
    Card(name="Hag", count=10, cost=5, is_action=True, draws=2, curses=1),
]
MOST_TURNS = 80


class Realm(kit.Table):
    supply = kit.market()
    deck = kit.deck(per_seat=True)
    hand = kit.hand()
    played = kit.pile(per_seat=True)
    discards = kit.pile(per_seat=True)
    actions = kit.counter(1)

    def set_up(self):
        self.supply.fill()
        for seat, deck in enumerate(self.deck):
            deck.add("Penny", 7)
            deck.add("Cottage", 3)
            deck.shuffle()
            self.draw(seat, 5)

    def legal_moves(self):
        hand = self.hand[self.seat]
        coins = sum(card.coins for card in hand)
        for card in hand:
            if card.is_action and self.actions:
                yield self.play, card
        for card in self.supply.kinds():
            if card.cost <= coins:
                yield self.buy, card
        yield self.clean_up

    @kit.move
    def play(self, card):
        self.hand[self.seat].move(card, self.played[self.seat])
        self.draw(self.seat, card.draws)
        self.actions += card.actions - 1
        if card.curses and "Blight" in self.supply:
            self.supply.move("Blight", self.discards[1 - self.seat])

    @kit.move
    def buy(self, card):
        self.supply.move(card, self.discards[self.seat])
        self.clean_up()

    @kit.move
    def clean_up(self):
        self.played[self.seat].move_all(self.discards[self.seat])
        self.hand[self.seat].move_all(self.discards[self.seat])
        self.draw(self.seat, 5)
        self.actions = 1
        if "Palace" in self.supply and self.turn < MOST_TURNS:
            self.end_turn()
        else:
            self.end_game()

    def draw(self, seat, count):
        self.deck[seat].move_top(self.hand[seat], count, reshuffle=self.discards[seat])

    def score(self, seat):
        zones = (self.deck, self.hand, self.played, self.discards)
        return sum(card.points for zone in zones for card in zone[seat])


class KitDeckBuilder(kit.Game):
    name = "kit_realm"
    table = Realm
    card_sheet = CARDS


CLEAN_UP, PLAY, BUY = 0, 100, 200
PENNY, COTTAGE, PALACE, BLIGHT = 0, 3, 5, 6


class PlainRealm(simkit.State):
    def __init__(self, cards, chance):
        super().__init__(2)
        self.cards = cards
        self.supply = [card.count for card in cards]
        self.shuffles = [chance.fork(0), chance.fork(1)]
        self.decks, self.hands, self.played = [[], []], [[], []], []
        self.discards = [[PENNY] * 7 + [COTTAGE] * 3 for _ in range(2)]
        self.actions = 1
        for seat in range(2):
            self.draw(seat, 5)

    def draw(self, seat, count):
        for _ in range(count):
            if not self.decks[seat]:
                self.decks[seat] = self.shuffles[seat].shuffled(self.discards[seat])
                self.discards[seat] = []
            if self.decks[seat]:
                self.hands[seat].append(self.decks[seat].pop())

    def coins(self):
        return sum(self.cards[card].coins for card in self.hands[self.seat])

    def list_actions(self, out):
        out.add(CLEAN_UP)
        coins = self.coins()
        for number, card in enumerate(self.cards):
            if card.is_action and self.actions and number in self.hands[self.seat]:
                out.add(PLAY + number)
            if card.cost <= coins and self.supply[number]:
                out.add(BUY + number)

    def apply(self, action):
        seat, number = self.seat, action % 100
        if PLAY <= action < BUY:
            card = self.cards[number]
            self.hands[seat].remove(number)
            self.played.append(number)
            self.draw(seat, card.draws)
            self.actions += card.actions - 1
            if card.curses and self.supply[BLIGHT]:
                self.gain(1 - seat, BLIGHT)
            return
        if action >= BUY:
            self.gain(seat, number)
        self.discards[seat] += self.played + self.hands[seat]
        self.played, self.hands[seat], self.actions = [], [], 1
        self.draw(seat, 5)
        self.over = not self.supply[PALACE] or self.turn == MOST_TURNS
        if not self.over:
            self.seat, self.turn = 1 - seat, self.turn + 1

    def gain(self, seat, number):
        self.supply[number] -= 1
        self.discards[seat].append(number)

    def owned(self, seat):
        played = self.played if seat == self.seat else []
        return sorted(self.decks[seat] + self.hands[seat] + self.discards[seat] + played)

    def score(self, seat):
        return sum(self.cards[card].points for card in self.owned(seat))

    def observe(self, seat):
        names = [card.name for card in self.cards]
        return {
            "hand": [names[card] for card in sorted(self.hands[seat])],
            "owned": [[names[card] for card in self.owned(owner)] for owner in range(2)],
            "supply": dict(zip(names, self.supply, strict=True)),
            "actions": self.actions,
        }

    def redeal(self, seat, chance):
        self.decks[seat] = chance.shuffled(sorted(self.decks[seat]))
        rival, size = 1 - seat, len(self.hands[1 - seat])
        unseen = chance.shuffled(sorted(self.decks[rival] + self.hands[rival]))
        self.hands[rival], self.decks[rival] = unseen[:size], unseen[size:]
        self.shuffles = [chance.split(), chance.split()]


class PlainDeckBuilder(simkit.Game):
    """It declares no cards, so a bot knows them only as names in `observe` and `describe`."""

    name = "plain_realm"
    title = "Plain realm"

    def deal(self, chance, log):
        return PlainRealm(CARDS, chance)

    def describe(self, action):
        if action == CLEAN_UP:
            return simkit.Move("clean_up")
        return simkit.Move("buy" if action >= BUY else "play", CARDS[action % 100].name)


class MoneyAndOneScribe:
    """Buys the best money, one card that draws 3, Palaces, and lesser points near the end."""

    has_scribe = False

    def choose(self, view):
        supply = view.observe()["supply"]
        palaces = supply["Palace"] if isinstance(supply, dict) else supply.count("Palace")
        wishes = {
            "play Scribe": True,
            "buy Palace": True,
            "buy Farmstead": palaces <= 4,
            "buy Cottage": palaces <= 2,
            "buy Ducat": True,
            "buy Scribe": not self.has_scribe,
            "buy Florin": True,
            "clean_up": True,
        }
        moves = {" ".join(filter(None, view.describe(a)[:2])): a for a in view.actions}
        choice = next(wish for wish, holds in wishes.items() if holds and wish in moves)
        self.has_scribe |= choice == "buy Scribe"
        return moves[choice]


# A game of one choice, in which the best card is the one with most points


class Gem(kit.Card):
    points: int = 0


class Shelf(kit.Table):
    box = kit.deck()
    shelf = kit.market()
    purse = kit.pile(per_seat=True)

    def set_up(self):
        self.box.fill()
        self.box.shuffle()
        self.box.move_top(self.shelf, 3)

    def legal_moves(self):
        for card in self.shelf:
            yield self.take, card

    @kit.move
    def take(self, card):
        self.shelf.move(card, self.purse[self.seat])
        self.end_game()

    def score(self, seat):
        return sum(card.points for card in self.purse[seat])


class Gems(kit.Game):
    name = "gems"
    players = (1,)
    goal = "score"
    table = Shelf
    card_sheet = tuple(Gem(name=f"Gem {number}", points=number) for number in range(1, 9))


class OpenShelf(Shelf):
    def set_up(self):
        self.shelf.fill()


class OpenGems(Gems):
    """The same with no luck, as every card is on offer."""

    table = OpenShelf


class Stall(kit.Table):
    """Six times, take a Coin or a piece. Pieces score only in a set of five of a kind."""

    shelf = kit.market()
    purse = kit.pile(per_seat=True)

    def set_up(self):
        self.shelf.fill()

    def legal_moves(self):
        for card in self.shelf.kinds():
            yield self.take, card

    @kit.move
    def take(self, card):
        self.shelf.move(card, self.purse[self.seat])
        if all(len(purse) == 6 for purse in self.purse):
            self.end_game()
        else:
            self.end_turn()

    def score(self, seat):
        purse = self.purse[seat]
        return purse.count("Coin") + 12 * (purse.count("Piece 3") >= 5)


class Sets(kit.Game):
    name = "sets"
    table = Stall
    card_sheet = (
        Gem(name="Coin", points=1, count=12),
        *(Gem(name=f"Piece {number}", count=12) for number in range(1, 9)),
    )


class Doors(kit.Table):
    """Choose a door, and then take a gem behind it. The left has the best gem and the worst."""

    left = kit.market()
    right = kit.market()
    purse = kit.pile(per_seat=True)
    door = kit.counter()

    def set_up(self):
        self.left.fill(["Ruby", "Pebble"])
        self.right.fill(["Opal", "Pearl"])

    def legal_moves(self):
        if not self.door:
            return [(self.enter, 1), (self.enter, 2)]
        return [(self.take, card) for card in (self.left, self.right)[self.door - 1]]

    @kit.move
    def enter(self, door):
        self.door = door

    @kit.move
    def take(self, card):
        (self.left, self.right)[self.door - 1].move(card, self.purse[self.seat])
        self.end_game()

    def score(self, seat):
        return sum(card.points for card in self.purse[seat])


class TwoDoors(Gems):
    name = "doors"
    table = Doors
    card_sheet = tuple(
        Gem(name=name, points=points)
        for name, points in (("Ruby", 9), ("Pebble", 0), ("Opal", 6), ("Pearl", 5))
    )
