"""Games whose match-ups are known exactly. They declare nothing of their sides but `role_of`."""

from outcome_games import OneRound, Rules

import simkit

ODDS = {("Rock", "Scissors"): 86, ("Scissors", "Paper"): 90, ("Paper", "Rock"): 63}


class Sided(OneRound):
    NAMES = ("Rock", "Paper", "Scissors")

    def __init__(self, game, chance, log):
        super().__init__(game, chance, log)
        self.sides = self.pick_sides(chance.fork(9))

    def pick_sides(self, chance):
        return chance.shuffled(list(self.NAMES))[: self.seats]

    def role_of(self, seat):
        return self.sides[seat]


class Throwing(Sided):
    """A seat that alone tries wins. Otherwise the roll decides, by the `ODDS`."""

    def first_seats_odds(self):
        first, second = self.sides
        return ODDS.get((first, second)) or 100 - ODDS[second, first]

    def score(self, seat):
        if not self.over:
            return 0
        if len(set(self.tried)) > 1:
            return self.tried[seat]
        return int((self.roll < self.first_seats_odds()) == (seat == 0))


class Circle(Rules, simkit.Game):
    name = title = "circle"
    players = (2,)
    state = Throwing


class Mirroring(Throwing):
    """Half the games are mirror matches. The first seat wins 70, and Rock gains 20 on Paper."""

    def pick_sides(self, chance):
        return [self.NAMES[chance.below(2)] for _ in range(2)]

    def first_seats_odds(self):
        return 70 + 20 * (self.sides[0] == "Rock") - 20 * (self.sides[1] == "Rock")


class Mirrors(Circle):
    name = title = "mirrors"
    state = Mirroring


class Level(Throwing):
    def first_seats_odds(self):
        return 50


class Even(Circle):
    name = title = "even"
    state = Level


class Racing(Sided):
    """Hare is first in 70 games in 100, and else last. Fox always finishes ahead of Toad."""

    NAMES = ("Hare", "Fox", "Toad")

    def score(self, seat):
        scores = {"Hare": 3 if self.roll < 70 else 0, "Fox": 2, "Toad": 1}
        return scores[self.sides[seat]] if self.over else 0


class Race(Rules, simkit.Game):
    name = title = "race"
    players = (3,)
    state = Racing


class Rowing(Sided):
    """The team that has the Giant wins 80 games in 100."""

    NAMES = ("Giant", "Elf", "Imp", "Orc")

    def team_of(self, seat):
        return seat % 2

    def score(self, seat):
        has_giant = self.sides.index("Giant") % 2 == seat % 2
        return int(self.over and (self.roll < 80) == has_giant)


class Boats(Rules, simkit.Game):
    name = title = "boats"
    players = (4,)
    state = Rowing
