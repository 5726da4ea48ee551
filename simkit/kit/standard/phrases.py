"""What the phrases of card text mean, as plain data that is both read back and played."""

from typing import Any, Final, NamedTuple

# Players, as seen from the one whose card it is. OWNER is whoever has the card that is moved.
YOU: Final = "you"
THEY: Final = "they"
RIVALS: Final = "rivals"
ANYONE: Final = "anyone"
OWNER: Final = "owner"

# Which of the cards that fit a phrase are meant. A player picks the first four.
EXACTLY: Final = "exactly"
UP_TO: Final = "up to"
ANY: Final = "any number"
IN_ORDER: Final = "in any order"
ALL: Final = "all"
TOP: Final = "top"
RANDOM: Final = "random"
THIS: Final = "this"
IT: Final = "it"
NAMED: Final = "named"  # the card that a player has named

# Zones that no game declares.
SHOWN: Final = "shown"  # where cards from a deck lie while they are looked at
VIEWED: Final = "(viewed)"  # the zone that was last revealed or looked at
OWNED: Final = "(owned)"  # all the zones of a player
SHEET: Final = "(sheet)"  # one of each kind of card

# What a game's zones, counters and columns can stand for.
DECK: Final = "deck"
HAND: Final = "hand"
DISCARDS: Final = "discards"
PLAYED: Final = "played"
SUPPLY: Final = "supply"
TRASH: Final = "trash"
ASIDE: Final = "aside"
SCORED: Final = "scored"  # where a scoring card counts cards, if not in all that its player owns
LIFE: Final = "life"
COINS: Final = "coins"
POINTS: Final = "points"
ACTIONS: Final = "actions"
COST: Final = "cost"
ATTACK: Final = "attack"
HEALTH: Final = "health"
DAMAGE: Final = "damage"

# The verbs. TRASH and DAMAGE are verbs too.
DRAW: Final = "draw"
DISCARD: Final = "discard"
GAIN: Final = "gain"
DESTROY: Final = "destroy"
PUT: Final = "put"
PLAY: Final = "play"
CREATE: Final = "create"
REVEAL: Final = "reveal"
LOOK: Final = "look"
CHOOSE: Final = "choose"
HEAL: Final = "heal"
BOOST: Final = "boost"
LAST: Final = "last"  # a boost that holds while its card is in play
KNOCK_OUT: Final = "knock_out"
ADD: Final = "add"
SHUFFLE: Final = "shuffle"
SWAP: Final = "swap"
CANCEL: Final = "cancel"
IGNORE: Final = "ignore"
CALL: Final = "call"  # a function of the game's own

# The moves with which questions are answered. Their order is part of the action codes.
TARGET: Final = "target"
REPLY: Final = "reply"
ACCEPT: Final = "accept"
ANSWERS: Final = (GAIN, DISCARD, TRASH, PLAY, PUT, REVEAL, DESTROY, CHOOSE, TARGET, REPLY, ACCEPT)

# Moments that are no verb.
ON_PLAY: Final = "on play"
AT_END: Final = "at end"
AS_A_SET: Final = "as a set"
IN_PLAY: Final = "while in play"
TURN_START: Final = "start of turn"
TURN_END: Final = "end of turn"

# The kinds of quantity. CALL is one too.
COUNTER: Final = "counter"
NUMBER: Final = "number"
KINDS: Final = "kinds"
TOTAL: Final = "total"
THAT_MANY: Final = "that many"
DID: Final = "did"
LEAD: Final = "lead"
SOME_RIVAL: Final = "some rival"
EVERY_TEST: Final = "and"
ANY_TEST: Final = "or"


class Place(NamedTuple):
    """The `zone` of that name which belongs to `whose`, or its bottom if `is_bottom`."""

    zone: str = ""
    whose: str = YOU
    is_bottom: bool = False


class Sort(NamedTuple):
    """The cards that have any of some `words` as their name or in a cell, or none if `is_not`."""

    words: tuple[str, ...]
    is_not: bool = False


class Bound(NamedTuple):
    """A comparison with `number`, `plus` any quantity. `outcomes` are as in an `Instruction`."""

    outcomes: int
    number: int
    plus: "Quantity | None" = None


class Cards(NamedTuple):
    """Some cards or players, such as "up to 2 treasures from your hand".

    Attributes:
        how: Which of those that fit are meant, such as `UP_TO`.
        place: Where the cards lie. It names no zone if only players are meant.
        sorts: What each card must be.
        limits: Columns of numbers, each with the bound that a card must meet.
        like: `THIS`, `IT` or `NAMED`, if only copies of that card fit.
        is_other: Whether the card that has the effect is left out.
        players: The players that fit, if any do.
        number: How many, or 0 if the step's amount says so.
    """

    how: str = ALL
    place: Place = Place()
    sorts: tuple[Sort, ...] = ()
    limits: tuple[tuple[str, Bound], ...] = ()
    like: str = ""
    is_other: bool = False
    players: str = ""
    number: int = 0


class Quantity(NamedTuple):
    """A number in the game.

    Attributes:
        kind: What is counted, such as the `NUMBER` of some cards or the `TOTAL` of their column.
        name: The counter or the column. For a count of the game's own, it is what that says.
        whose: Who has the counter.
        cards: The cards.
        tests: Quantities with their bounds. `EVERY_TEST` and `ANY_TEST` are 1 if they hold.
            `SOME_RIVAL` is 1 if its test holds with any rival as "they". `LEAD` is how far the
            first quantity is above that of every rival.
        function: What finds a count of the game's own.
    """

    kind: str
    name: str = ""
    whose: str = YOU
    cards: Cards = Cards()
    tests: "tuple[tuple[Quantity, Bound], ...]" = ()
    function: Any = None


class Act(NamedTuple):
    """What a step does.

    Attributes:
        verb: What is done.
        doer: Who does it, and makes any pick.
        cards: What it is done to, if that is cards or players.
        to: Where the cards go, or the zone that is shuffled.
        source: The zone that is drawn from or swapped.
        name: The counter or the column that is changed.
        sign: -1 if that is lowered.
        may: Whether the doer may pick nothing.
        times: How often a card is played.
        is_brief: Whether a change to a card ends with the turn.
        function: What carries out a step of the game's own.
    """

    verb: str
    doer: str = YOU
    cards: Cards | None = None
    to: Place = Place()
    source: Place = Place()
    name: str = ""
    sign: int = 1
    may: bool = False
    times: int = 1
    is_brief: bool = False
    function: Any = None


class Event(NamedTuple):
    """What a trigger waits for.

    Attributes:
        verb: What happens: a verb, a move of the game's, or another moment.
        who: The players who set it off.
        cards: The cards that it must happen to, if any. For `THIS`, the card can lie anywhere.
            Otherwise it must be in play, unless it is a reply.
        reply: For a reply from the hand, the verb for what its owner does with it.
    """

    verb: str
    who: str = ANYONE
    cards: Cards | None = None
    reply: str = ""
