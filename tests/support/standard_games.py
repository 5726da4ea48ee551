"""Positions of games that have the standard words, and a small duel."""

from simkit import UNLOGGED, Chance, Party, RuleSet, View, kit


class Position:
    """A game of `game_class` that has just been dealt, and whose zones a test can lay out."""

    def __init__(self, game_class, players=2, **values):
        self.game = game_class(
            RuleSet(game_class.values(**values), game_class.rows), Party(players)
        )
        self.table = self.game.deal(Chance(1), UNLOGGED)

    def zone(self, name, seat):
        part = getattr(self.table, name)
        return part[seat] if isinstance(part, tuple) else part

    def lay(self, seat, **zones):
        """Give each zone just the cards named, from the top. Hidden ones stay unknown to others."""
        deck = self.zone("deck", seat)
        zones = {self.zone(name, seat): cards.split()[::-1] for name, cards in zones.items()}
        hidden = [zone for zone in zones if zone.name in ("hand", "deck")]
        for zone in zones:
            for card in list(zone):
                zone.remove(card)
        for zone, names in zones.items():
            for card in names:
                (deck if zone in hidden else zone).add(card)
        deck.shuffle()
        for zone in sorted(hidden, key=lambda zone: zone is deck):
            deck.move_top(zone, 0 if zone is deck else len(zones[zone]))
            for place, card in enumerate(zones[zone]):
                zone.stack.set_card(place, self.game._setup.sheet.number_of(card))
        return self

    def names(self, zone, seat=0):
        return sorted(card.name for card in self.zone(zone, seat))

    def actions(self):
        return {str(self.game.describe(action)): action for action in self.table.legal_actions()}

    def moves(self):
        return set(self.actions())

    def make(self, *beginnings):
        """Make each move in a copy of the table, so that all that waits must survive copying."""
        for beginning in beginnings:
            actions = self.actions()
            fitting = [words for words in actions if words.startswith(beginning)]
            assert fitting, f"{beginning} is not among {list(actions)}"
            self.table = self.table.copy()
            self.table.apply(actions[min(fitting, key=len)])
        return self

    def features(self, name):
        view = View(self.game, self.game.appraiser(), self.table, Chance(1))
        return {words: view.features(action)[name] for words, action in self.actions().items()}


class DuelCard(kit.Card):
    kind: str = "spell"
    cost: int = 0
    attack: int = 0
    health: int = 0
    effect: str = ""


class DuelTable(kit.StandardTable):
    STAYS_IN_PLAY = ["creature"]
    REPLIES_COST = "mana"
    RESHUFFLES = False
    KEYWORDS = {"last words": "when this dies", "mill": "discard the top"}
    deck = kit.deck(per_seat=True)
    hand = kit.hand()
    field = kit.zone(per_seat=True, counters=["damage", "poison", "tired"])
    graveyard = kit.pile(per_seat=True)
    life = kit.counter(10, per_seat=True)
    mana = kit.counter(3, per_seat=True)
    coins = kit.counter(per_seat=True)
    out = kit.knock_outs()

    def set_up(self):
        for seat, deck in enumerate(self.deck):
            deck.fill()
            deck.shuffle()
            self.draw(3, seat)

    def legal_moves(self):
        for card in self.hand[self.seat]:
            if self.value_of(card, "cost") <= self.mana[self.seat]:
                yield self.play, card
        for creature in self.field[self.seat]:
            for rival in [] if creature.tired else self.rivals_of(self.seat):
                yield from [(self.attack, creature, each) for each in (rival, *self.field[rival])]
        yield self.rest

    @kit.move
    def play(self, card):
        self.mana[self.seat] -= self.value_of(card, "cost")
        self.play_card(card)

    @kit.move
    def attack(self, creature: kit.Copy, target: kit.Seat | kit.Copy):
        creature.tired = 1
        self.deal_damage(target, self.value_of(creature, "attack"))

    @kit.move
    def rest(self):
        if self.turn >= 12:
            self.end_game()
        self.end_turn()
        self.mana[self.seat] = 3
        self.draw()
        for creature in self.field[self.seat]:
            creature.tired = 0

    def score(self, seat):
        return self.life[seat]


BEASTS = [
    DuelCard(name="Wolf", kind="creature beast", cost=1, attack=2, health=2, count=3),
    DuelCard(name="Bear", kind="creature beast", cost=3, attack=3, health=4, count=2),
    DuelCard(name="Spark", cost=1, effect="Deal 2 damage to any target.", count=2),
]


def duel_with(*cards, table=DuelTable, words=()):
    """A duel with more `cards`. A text is a spell, and these are called New, New2 and so on."""
    rows = [
        DuelCard(name=f"New{number + 1 if number else ''}", count=2, effect=card)
        if isinstance(card, str)
        else card
        for number, card in enumerate(cards)
    ]
    members = {"name": "duel", "players": (2, 3), "table": table, "card_sheet": BEASTS + rows}
    return type("Duel", (kit.Game,), members | {"words": words, "__module__": __name__})
