"""The source of tiny games, which tests save as a user's file and then spoil in one place."""

from pathlib import Path

# Players take turns to climb a ladder of five rungs, or to wait. Waiting can go on for ever.
LADDER = """import simkit

CLIMB, WAIT = 0, 1

class Climb(simkit.State):
    def __init__(self, die):
        super().__init__(2)
        self.die, self.rungs = die, [0, 0]
    def list_actions(self, out):
        out.add(CLIMB)
        out.add(WAIT)
    def apply(self, action):
        if action == CLIMB:
            self.rungs[self.seat] += self.die.below(3)
        self.over = max(self.rungs) >= 5
        self.seat = 1 - self.seat
        self.turn += 1
    def score(self, seat):
        return self.rungs[seat]
    def observe(self, seat):
        return {"rungs": list(self.rungs)}
    def redeal(self, seat, chance):
        self.die = chance.split()

class Ladder(simkit.Game):
    name = title = "ladder"
    def deal(self, chance, log):
        return Climb(chance.fork(0))
    def describe(self, action):
        return simkit.Move(("climb", "wait")[action])
"""

# Each player has a secret number and makes a secret bid. The higher sum wins.
BIDS = """import simkit

class Auction(simkit.State):
    def __init__(self, chance):
        super().__init__(2)
        self.secrets, self.bids = [chance.below(50), chance.below(50)], []
    def list_actions(self, out):
        for bid in range(3):
            out.add(bid)
    def apply(self, action):
        self.bids.append(action)
        self.over, self.seat = len(self.bids) == 2, 1
    def score(self, seat):
        return self.secrets[seat] + self.bids[seat] if self.over else 0
    def observe(self, seat):
        def shown(numbers):
            return [it if seat in (at, simkit.NOBODY) else None for at, it in enumerate(numbers)]
        return {"secrets": shown(self.secrets), "bids": shown(self.bids)}
    def redeal(self, seat, chance):
        self.secrets[1 - seat] = chance.below(50)
        self.bids = [chance.below(3) for _ in self.bids]

class Bids(simkit.Game):
    name = title = "bids"
    def deal(self, chance, log):
        return Auction(chance)
    def describe(self, action):
        return simkit.Move("bid", None, {"amount": action})
"""


def save(name, source, *replacements):
    """Write `source` to the file `name`, with each old text in `replacements` made the new."""
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    Path(name).write_text(source)
    return name


def bot(*lines, name="bot.py"):
    """Write a bot whose `choose` has these lines."""
    body = "".join(f"        {line}\n" for line in lines)
    return save(name, f"class Mine:\n    def choose(self, view):\n{body}")
