"""A game with creatures, tokens, targets and knock-outs."""

from simkit import kit


class Beast(kit.Card):
    power: int = 1


class Table(kit.Table):
    deck = kit.deck()
    hand = kit.hand()
    field = kit.zone(per_seat=True, counters=["damage"])
    graves = kit.pile()
    life = kit.counter(3, per_seat=True)
    out = kit.knock_outs()

    def set_up(self):
        self.deck.fill()
        self.deck.shuffle()
        for seat in range(self.seats):
            self.deck.move_top(self.hand[seat], 2)
            self.field[seat].add("Wolf", 2)
        self.last_hit = None

    def legal_moves(self):
        yield from (self.summon, self.storm)
        for rival in self.rivals_of(self.seat):
            yield self.trade, rival
            for beast in self.field[self.seat]:
                for target in (rival, *self.field[rival]):
                    yield self.attack, beast, target

    @kit.move
    def attack(self, beast: kit.Copy, target: kit.Seat | kit.Copy):
        if isinstance(target, kit.Copy):
            self.hurt(target)
        else:
            self.life[target] -= beast.power
            if self.life[target] <= 0:
                self.knock_out(target)
        self.finish()

    @kit.move
    def hurt(self, target: kit.Copy):
        self.last_hit = target
        target.damage += 1
        if target.damage == 2 and target == "Wolf":
            target.zone.move(target, self.graves)
        elif target == "Imp":
            target.zone.remove(target)

    @kit.move
    def summon(self):
        self.field[self.seat].add("Imp")
        self.finish()

    @kit.move
    def storm(self):
        self.ask(self.hurt, [each for field in self.field for each in field], count=2, may=True)
        self.later(self.finish)

    @kit.move
    def trade(self, rival: kit.Seat):
        self.hand[self.seat].swap(self.hand[rival])
        self.finish()

    def finish(self):
        if self.turn < 30:
            self.end_turn()
        else:
            self.end_game()

    def score(self, seat):
        return len(self.field[seat])


class Brawl(kit.Game):
    name = "brawl"
    players = (3,)
    table = Table
    card_sheet = [Beast(name="Wolf", power=3, count=4), Beast(name="Imp", count=4)]
