"""Small games whose outcomes can be worked out by hand. Tests copy this file, as a user's."""

import simkit

REST, TRY = 0, 1
FEATURES = simkit.Features()
TRIES = FEATURES.of_action("tries", "1 for trying, or for betting or calling.")


class Tries(simkit.Appraiser):
    def look(self, state, out):
        pass

    def appraise(self, action, out):
        out.flag(TRIES, action == TRY)


class Keen:
    def choose(self, view):
        return TRY


class Idle:
    def choose(self, view):
        return REST


class Card(simkit.NamedRow):
    count: int = 4
    power: int = 0


class OneRound(simkit.State):
    """Each seat is dealt a card, and tries or rests. A roll from 0 to 99 then decides the game."""

    def __init__(self, game, chance, log):
        super().__init__(game.party.players)
        self.game, self.tried = game, []
        self.roll = chance.fork(0).below(100)
        self.cards = [chance.fork(1 + seat).below(len(game.powers)) for seat in range(self.seats)]
        for seat, card in enumerate(self.cards):
            log.dealt(seat, card)

    def list_actions(self, out):
        out.add(REST)
        out.add(TRY)

    def apply(self, action):
        self.tried.append(action)
        self.over = len(self.tried) == self.seats
        if not self.over:
            self.seat += 1
            self.turn += 1

    def uses(self, action, card):
        return action == TRY and card == self.cards[self.seat]

    def observe(self, seat):
        roll = self.roll if seat == simkit.NOBODY else None
        return {"tried": list(self.tried), "cards": list(self.cards), "roll": roll}

    def redeal(self, seat, chance):
        self.roll = chance.below(100)

    def power(self, seat):
        return self.game.powers[self.cards[seat]]


class Rules:
    features = FEATURES
    sheets = {"cards": Card}
    rows = {
        "cards": [Card(name=name) for name in ("Axe", "Bucket", "Chain", "Drum", "Oar", "Rope")]
    }

    def __init__(self, rule_set, party):
        super().__init__(rule_set, party)
        self.powers = [card.power for card in rule_set.sheets["cards"]]

    def deal(self, chance, log):
        return self.state(self, chance, log)

    def describe(self, action):
        return simkit.Move(("rest", "try")[action])

    def appraiser(self):
        return Tries()

    def cards(self):
        return [
            simkit.CardFacts(row.name, row.count, "all") for row in self.rule_set.sheets["cards"]
        ]


class Undeclared(OneRound):
    def score(self, seat):
        return sum(self.tried)


class Bailing(Undeclared):
    """If all try, the table wins unless the roll is below the waves, which add up to 4."""

    def has_won(self, seat):
        waves = sum(wave.power for wave in self.game.rule_set.sheets["waves"])
        return all(self.tried) and self.roll + sum(map(self.power, range(self.seats))) >= waves


class OneCrew(Bailing):
    def team_of(self, seat):
        return 0


class Flood(Rules, simkit.Game):
    name = title = "flood"
    players = (2, 1, 3)
    state = Bailing
    sheets = {"cards": Card, "waves": Card}
    rows = Rules.rows | {"waves": [Card(name=name, power=2) for name in ("Swell", "Surge")]}
    levers = {"waves": [simkit.Lever("power", 0, 40)]}


class FloodAsTeam(Flood):
    state = OneCrew


class FloodUndeclared(Flood):
    state = Undeclared


class Raider(simkit.NamedRow):
    level: str
    ships: int = 0
    spears: int = 0
    flags: int = 0

    @property
    def key(self):
        return f"{self.level} {self.name}"


class Defending(OneRound):
    """The automata wins 12 games in 100 for each of its ships, and 2 for each spear."""

    def __init__(self, game, chance, log):
        simkit.State.__init__(self, 2)
        self.game, self.tried, self.cards = game, [], [0, 0]
        self.roll = chance.fork(0).below(100)

    def list_actions(self, out):
        out.add(TRY)

    def score(self, seat):
        return (self.roll, self.game.strength - 1)[seat] * 2 + seat if self.over else 0


class Raid(Rules, simkit.Game):
    name = title = "raid"
    players = (1,)
    state = Defending
    sheets = {"cards": Card, "automata": Raider}
    rows = Rules.rows | {
        "automata": [
            *(Raider(level="usual", name=name, spears=4, flags=1) for name in "ABCD"),
            *(Raider(level="odd", name=name, spears=n) for name, n in (("A", 2), ("B", 7))),
        ]
    }
    levers = {"automata": [simkit.Lever(name, 0, 10) for name in ("flags", "spears", "ships")]}

    def __init__(self, rule_set, party):
        super().__init__(rule_set, party)
        raiders = [row for row in rule_set.sheets["automata"] if row.level == party.level]
        self.strength = sum(12 * row.ships + 2 * row.spears for row in raiders)

    @classmethod
    def parties(cls, rule_set):
        levels = dict.fromkeys(row.level for row in rule_set.sheets["automata"])
        return [simkit.Party(1, level) for level in levels]


class Pulling(OneRound):
    """Each player who tries adds 7 in 100 to the chance of that player's pair."""

    def score(self, seat):
        if not self.over:
            return 0
        pulls = [7 * tried + self.power(at) for at, tried in enumerate(self.tried)]
        first_pair_wins = self.roll < 50 + sum(pulls[::2]) - sum(pulls[1::2])
        return 7 if first_pair_wins == (seat % 2 == 0) else 6


class InPairs(Pulling):
    def team_of(self, seat):
        return seat % 2


class Pairs(Rules, simkit.Game):
    name = title = "pairs"
    players = (4,)
    state = InPairs


class PairsUndeclared(Pairs):
    state = Pulling


class Plotting(OneRound):
    """The roll makes one of four players the traitor, who wins 28 games in 100."""

    def score(self, seat):
        return 0

    def team_of(self, seat):
        return int(seat == self.roll % 4)

    def role_of(self, seat):
        return ("loyal", "traitor")[self.team_of(seat)]

    def has_won(self, seat):
        return (self.roll < 28) == (seat == self.roll % 4)


class Traitor(Rules, simkit.Game):
    name = title = "traitor"
    players = (4,)
    state = Plotting


class Digging(OneRound):
    """Trying scores the roll and the card's power. Resting scores 30."""

    def score(self, seat):
        if not self.over:
            return 0
        return self.roll + self.power(seat) if self.tried[seat] else 30


class Dig(Rules, simkit.Game):
    name = title = "dig"
    players = (1, 2)
    goal = "score"
    state = Digging
    levers = {"cards": [simkit.Lever("power", 0, 40)]}


class Golfing(OneRound):
    """The lowest score wins, and trying takes a stroke off."""

    def score(self, seat):
        return 4 - self.tried[seat] if self.over else 0

    def has_won(self, seat):
        return self.score(seat) == min(map(self.score, range(self.seats)))


class Golf(Rules, simkit.Game):
    name = title = "golf"
    state = Golfing


class KuhnHand(simkit.State):
    """Kuhn poker. Action 0 checks or folds, and action 1 bets or calls."""

    def __init__(self, chance):
        super().__init__(2)
        self.cards, self.bets = [chance.below(3)] * 2, ""
        self.redeal(0, chance)

    def list_actions(self, out):
        out.add(0)
        out.add(1)

    def apply(self, action):
        self.bets += "pb"[action]
        self.over = self.bets in ("pp", "bp", "bb", "pbp", "pbb")
        if not self.over:
            self.seat = 1 - self.seat
            self.turn += 1

    def score(self, seat):
        showdown = 1 if self.cards[0] > self.cards[1] else -1
        chips = {"pp": showdown, "bp": 1, "pbp": -1, "bb": 2 * showdown, "pbb": 2 * showdown}
        return chips.get(self.bets, 0) * (1, -1)[seat]

    def observe(self, seat):
        card = list(self.cards) if seat == simkit.NOBODY else self.cards[seat]
        return {"card": card, "bets": self.bets}

    def redeal(self, seat, chance):
        self.cards[1 - seat] = (self.cards[seat] + 1 + chance.below(2)) % 3


class Kuhn(simkit.Game):
    name = title = "kuhn"
    goal = "score"
    features = FEATURES

    def deal(self, chance, log):
        return KuhnHand(chance)

    def describe(self, action):
        return simkit.Move(("pass", "bet")[action])

    def appraiser(self):
        return Tries()


class Equilibrium:
    """Kuhn's equilibrium with alpha = 1/3: the thirds of the time to bet a jack, queen and king."""

    THIRDS = {"": (1, 0, 3), "p": (1, 0, 3), "b": (0, 1, 3), "pb": (0, 2, 3)}

    def choose(self, view):
        seen = view.observe()
        return int(view.chance.below(3) < self.THIRDS[seen["bets"]][seen["card"]])
