"""Reading one step of card text, such as "+2 Coins" or "trash up to 4 cards from your hand"."""

from collections.abc import Callable
from typing import NamedTuple

from simkit.errors import BadInput
from simkit.kit.effects.program import EACH_RIVAL, EQUAL, GREATER, LESS, UNTIL
from simkit.kit.effects.tokens import Token
from simkit.kit.effects.tree import Body, Choice, Do, Loop
from simkit.kit.effects.words import Step
from simkit.kit.standard import phrases as p
from simkit.kit.standard.cursor import END, NOT_TYPED, STOPS
from simkit.kit.standard.lexicon import Lexicon, stem
from simkit.kit.standard.nouns import Nouns
from simkit.kit.standard.phrases import Act, Bound, Cards, Place, Quantity
from simkit.kit.standard.saying import MOST_AMOUNT, Saying

# By each way to say a verb, the verb. Those that are no phrase's verb are read into one that is.
SPELLINGS = {
    **{verb: verb for verb in (p.DRAW, p.DISCARD, p.DESTROY, p.PLAY, p.SHUFFLE, p.CANCEL)},
    **dict.fromkeys(["gain", "get", "score", "add", "take", "steal"], p.GAIN),
    **dict.fromkeys(["lose", "pay", "spend", "give up"], "lose"),
    **dict.fromkeys(["trash", "scrap", "exile", "banish"], p.TRASH),
    **dict.fromkeys(["put", "move", "place"], p.PUT),
    **dict.fromkeys(["create", "summon"], p.CREATE),
    **dict.fromkeys(["reveal", "show"], p.REVEAL),
    **dict.fromkeys(["choose", "pick"], p.CHOOSE),
    **dict.fromkeys(["name", "guess"], "name"),
    **dict.fromkeys(["deal", "damage"], p.DAMAGE),
    **dict.fromkeys(["heal", "restore"], p.HEAL),
    **dict.fromkeys(["knock", "eliminate"], p.KNOCK_OUT),
    **dict.fromkeys(["swap", "trade", "exchange"], p.SWAP),
    **{verb: verb for verb in ("sacrifice", "return", "set", "search", "remove")},
    "look": p.LOOK,
    "give": p.BOOST,
    "cast": p.PLAY,
    "counter": p.CANCEL,
    "ignore": p.IGNORE,
}
VERBS = {stem(spelling): verb for spelling, verb in SPELLINGS.items()}
UNAFFECTED = ("be unaffected", "are unaffected", "is unaffected", "are not affected")
KNOCKED_OUT = ("are knocked out", "is knocked out", "are out", "is out", "lose the game")
ONTO = ("on top of", "onto", "on to", "into", "to the top of", "to", "on", "in")
UNDER = ("on the bottom of", "at the bottom of", "to the bottom of", "under")
THIS_TURN = ("until end of turn", "until the end of the turn", "for this turn", "this turn")
THAT_MANY = ("that many", "as many", "that much", "as much")


class Amount(NamedTuple):
    """A `number`, typed as `token`, which is for `every` so many of `per` if there is one."""

    number: int = 1
    token: Token | None = None
    per: Quantity | None = None
    every: int = 1


NO_AMOUNT = Amount(0)


class Verbs(Nouns):
    """Reads the steps of a `text` with the words of `lexicon`, which `saying` reads back."""

    def __init__(self, text: str, lexicon: Lexicon, saying: Saying) -> None:
        super().__init__(text, lexicon)
        self.saying = saying
        self.is_brief = False  # whether the sentence has begun with "this turn"
        self.sign = 1  # for a bare amount, such as the second in "lose 2 life and 1 coin"

    def step(self) -> Body:
        """Take one step. It may come to several, as when a player must be picked first."""
        self.chosen_first = None
        body = self._own_step() or self._change(self._bare_sign()) or self._step_with_verb()
        self.known.add(p.DID)
        if self.chosen_first is None:
            return body
        return self.do(Act(p.CHOOSE, cards=self.chosen_first)) + body

    def _bare_sign(self) -> int:
        goes_on = self.at > 0 and self.tokens[self.at - 1].kind in ("and", "or", ",")
        return self.sign if goes_on and self.peek().isdecimal() else 1

    def sees_verb(self) -> bool:
        """Return whether a verb comes next."""
        return bool(self.sees_from(VERBS) or self.sees_from(self.lexicon.steps))

    def do(self, act: Act, amount: Amount = NO_AMOUNT) -> Body:
        """Return the step that does `act` with `amount`, and note what it gives a meaning to."""
        cards = act.cards
        if act.verb == p.DRAW or (cards and (cards.place.zone or cards.how == p.THIS)):
            self.known.add(p.IT)
        if cards and cards.players and cards.how != p.ALL:
            self.known.add(p.THEY)
        if cards and cards.place.zone and cards.place.whose in (p.RIVALS, p.ANYONE):
            self.known.add(p.THEY)
        return self._do(self.saying.step(act), amount)

    def _do(self, step: Step, amount: Amount) -> Body:
        if amount is not NO_AMOUNT and not 1 <= amount.number <= step.most:
            raise BadInput(f"{step.name} needs an amount from 1 to {step.most}.")
        per = amount.per and self.saying.count(amount.per)
        typed = amount.token if amount.token and amount.token.start != NOT_TYPED else None
        return (Do(step, amount.number, per, amount.every, typed),)

    def amount(self) -> Amount | None:
        """Take a number, or a word such as "a" or "that many", if one comes next."""
        if self.take(*THAT_MANY):
            self.refer_to(p.DID)
            return Amount(per=Quantity(p.THAT_MANY))
        number = 1 if self.take("a") else self.number()
        return None if number is None else Amount(number, self.tokens[self.at - 1])

    def scaled(self, amount: Amount | None) -> Amount:
        """Return `amount` with any "per" or "equal to" that comes next."""
        if self.take("equal to"):
            return Amount(per=self.quantity())
        if amount is None:
            self.refuse("an amount")
        if amount.per is not None or not self.take("per", "for each"):
            return amount
        self.take("full")
        every = self.number()
        if every == 0:
            raise BadInput("'per' needs a number above 0.")
        return amount._replace(per=self.quantity(), every=every or 1)

    def _own_step(self) -> Body:
        step = self.take_from(self.lexicon.steps)
        if step is None:
            return ()
        if step.most:
            self.take(":", "+")
        amount = self.scaled(self.amount()) if step.most else NO_AMOUNT
        return self._do(self.saying.own_step(step, self.doer), amount)

    def _change(self, sign: int) -> Body:
        """Take a change as cards print it: "+2 Coins", "+$2", "coins 2" or "+1 Card"."""
        start = self.at
        sign = {"+": 1, "-": -1}.get(self.take("+", "-"), sign)
        counter = self.lexicon.counters.role(p.COINS) if self.take("$") else None
        amount = self.amount()
        self.take("more", "extra", "additional")
        if (
            amount
            and sign > 0
            and not counter
            and self.sees("card", "cards")
            and self._is_bare(start)
        ):
            return self._draw(amount)
        counter = counter or self.counter()
        if counter and not amount:
            signs = self.at
            self.take(":")
            sign = -sign if self.take("+", "-") == "-" else sign
            if not (amount := self.amount()):
                self.at = signs
        is_card = amount and amount.token and amount.token.kind == "a" and self._names_card(start)
        if not counter or is_card or not (amount or self.sees("equal to")) or self.sees("counter"):
            self.at = start
            return ()
        return self.do(Act(p.ADD, self.doer, name=counter, sign=sign), self.scaled(amount))

    def _is_bare(self, start: int) -> bool:
        return start == 0 or stem(self.tokens[start - 1].kind) not in VERBS

    def _names_card(self, start: int) -> bool:
        """With a counter and a card of one name, "a Gold" is the card, and "1 gold" the counter."""
        return stem(self.typed_since(min(start + 1, self.at - 1))) in self.lexicon.card_names

    def _step_with_verb(self) -> Body:
        if self.take(*UNAFFECTED):
            self.take("by it", "by that card", "by that")
            return self.do(Act(p.IGNORE, self.doer))
        if self.take(*KNOCKED_OUT):
            return self._knock_out(Cards(players=self.doer))
        if self.take("win the game", "wins the game", "win"):
            if self.doer == p.THEY:
                raise BadInput("only you can win by a card. Write 'you are knocked out'.")
            return self._knock_out(Cards(players=p.RIVALS))
        if self.peek().isdecimal() and self.peek(1) == "damage":
            return self._damage(p.DAMAGE)
        start, verb = self.at, self.take_from(VERBS)
        if verb is None:
            if self.peek(1) == ":":
                self.unknown("trigger", [*self.lexicon.moves.values(), *self.lexicon.trigger_names])
            self.take("+", "-")
            if self.number() is not None:
                self.unknown("counter", [*self.lexicon.counters.declared, "cards"])
            if stem(self.peek()) in self.lexicon.moves:
                raise BadInput(
                    f"{self.quote()} is a move, which a card cannot make. Say what it does, as in "
                    "'play a card from your hand', or add a word in Python."
                )
            own = [step.name for step in self.lexicon.steps.values()]
            self.unknown("step", [*SPELLINGS, *own, *self.lexicon.counters.declared])
        self.sign = -1 if verb == "lose" else 1
        spelling = self.tokens[start].kind
        readers: dict[str, Callable[[], Body]] = {
            p.DRAW: lambda: self._draw(self.amount()),
            p.GAIN: lambda: self._gain(spelling),
            "lose": self._lose,
            p.DISCARD: lambda: self._to_cards(p.DISCARD, self._at_hand()),
            p.TRASH: lambda: self._to_cards(p.TRASH, self._at_hand()),
            p.DESTROY: lambda: self._to_cards(p.DESTROY, self._in_play()),
            "sacrifice": lambda: self._to_cards(p.DESTROY, p.PLAYED),
            p.PLAY: lambda: self._to_cards(p.PLAY, self._at_hand()),
            p.PUT: lambda: self._counters_on(1) or self._put(self._at_hand()),
            "return": lambda: self._put(p.PLAYED),
            "remove": lambda: self._counters_on(-1) or self._to_cards(p.TRASH, self._at_hand()),
            "set": self._set_aside,
            "search": self._search,
            p.CREATE: self._create,
            p.REVEAL: lambda: self._show(p.REVEAL),
            p.LOOK: lambda: self._show(p.LOOK),
            p.CHOOSE: self._choose,
            "name": self._name,
            p.DAMAGE: lambda: self._damage(p.DAMAGE),
            p.HEAL: lambda: self._damage(p.HEAL),
            p.BOOST: lambda: self.boosts(self.targets()),
            p.KNOCK_OUT: self._knock,
            p.SHUFFLE: self._shuffle,
            p.SWAP: self._swap,
            p.CANCEL: lambda: self._about_the_play(p.CANCEL),
            p.IGNORE: lambda: self._about_the_play(p.IGNORE),
        }
        return readers[verb]()

    def _at_hand(self) -> Place | str:
        """Return where a card is taken from if the text does not say."""
        return Place(p.VIEWED) if p.SHOWN in self.known else p.HAND

    def _in_play(self) -> Place:
        return Place(self.lexicon.zones.role(p.PLAYED), p.ANYONE)

    def selection(self, usual: Place | str) -> tuple[Cards, Amount]:
        """Take some cards with how many they are. `usual` is as in `cards`."""
        if cards := self.reference():
            self.take(*("from your hand", "from play") if cards.how == p.THIS else ())
            return cards, NO_AMOUNT
        if self.take("the top", "top", "your top", "their top"):
            whose = {"your": p.YOU, "their": p.THEY}.get(self.tokens[self.at - 2].kind, self.doer)
            amount = self.amount() or Amount()
            self.take("cards", "card")
            place = self.need_place() if self.take("of", "from") else None
            return Cards(p.TOP, place or self.own(p.DECK)._replace(whose=whose)), amount
        if not self.sees_from(self.lexicon.sorts) and (place := self.place()):
            return Cards(place=place), NO_AMOUNT
        if self.take("any number"):
            if not self.sees("of them", "of those"):
                self.take("of")
            return self.cards(usual, p.ANY), NO_AMOUNT
        if self.sees("cards") and self.peek(1).isdecimal():  # as in discard_cards 2
            self.take("cards")
            place = self.own(usual) if isinstance(usual, str) else usual
            return Cards(p.EXACTLY, place), self.scaled(self.amount())
        how = p.UP_TO if self.take("up to") else p.EXACTLY
        given = self.amount()
        if given is None and not self.sees("target", "another") and not self.take("any"):
            if self.take("the") and p.VIEWED in self.known:
                usual = Place(p.VIEWED)
            self.take("all of the", "all the", "all", "each")
            return self.cards(usual), NO_AMOUNT
        if given and self.peek() in (*STOPS, END, ",", "+", ")", "or", "and", "then", "per"):
            place = self.own(usual) if isinstance(usual, str) else usual
            return Cards(how, place), self.scaled(given)
        cards = self.cards(usual, how)
        return cards, self.scaled(given or Amount())

    def _to_cards(self, verb: str, usual: Place | str) -> Body:
        if verb in (p.DISCARD, p.DESTROY):
            self.lexicon.zones.role(p.DISCARDS)
        if self.take("down to", "cards down to"):
            return self._down_to(verb)
        cards, amount = (
            (self._one_at_a_time(usual), Amount()) if self._sees_until() else self.selection(usual)
        )
        act = Act(verb, self.doer, cards)
        if verb == p.PLAY:
            self.lexicon.zones.role(
                p.PLAYED if p.PLAYED in self.lexicon.zones.roles else p.DISCARDS
            )
            act = act._replace(times=self.times() or 1)
        options = [self.do(act, amount)]
        start = self.at
        goes_on = cards.place.zone and self.take("or from", "or in", "or")
        if goes_on and not self.sees_verb_phrase() and (other := self.place()):
            options.append(self.do(act._replace(cards=cards._replace(place=other)), amount))
            return (Choice(tuple(options), self.doer == p.THEY),)  # "from your hand or discards"
        self.at = start
        return options[0]

    def sees_verb_phrase(self) -> bool:
        """Return whether a verb comes next, which "discard pile" is not."""
        is_zone = self.peek(1) in ("pile", "heap", "row", *STOPS, END, ",", ")")
        return self.sees_verb() and not is_zone

    def _sees_until(self) -> bool:
        return (
            bool(self.sees("until", "cards until", "cards from"))
            and "until" in self.rest_of_sentence()
        )

    def _one_at_a_time(self, usual: Place | str) -> Cards:
        self.take("cards")
        if self.take("from the top of", "from"):
            usual = self.need_place()
        place = self.own(usual) if isinstance(usual, str) else usual
        return Cards(
            p.TOP if place.zone == self.lexicon.zones.roles.get(p.DECK) else p.EXACTLY, place
        )

    def _down_to(self, verb: str) -> Body:
        number = self.number()
        if number is None:
            self.refuse("a number")
        cards = (
            self.cards(p.HAND) if self.peek().startswith("card") else Cards(place=self.own(p.HAND))
        )
        few = (Quantity(p.NUMBER, cards=cards), Bound(LESS | EQUAL, number))
        until = self.saying.count(Quantity(p.EVERY_TEST, tests=(few,)))
        one = Act(verb, self.doer, cards._replace(how=p.EXACTLY))
        return (Loop(UNTIL, self.do(one, Amount()), count=until),)

    def times(self) -> int | None:
        """Take "twice" or "3 times", if that comes next."""
        if self.take("twice"):
            return 2
        if self.peek(1) != "times":
            return None
        times = self.number()
        if not times or times > MOST_AMOUNT:
            raise BadInput(f"'times' needs a number from 1 to {MOST_AMOUNT}.")
        self.take("times")
        return times

    def _draw(self, amount: Amount | None) -> Body:
        if amount is None and self.take("up to"):
            cards, full = Cards(place=self.own(p.HAND)), self.number() or self.refuse("a number")
            self.need("cards in hand", "cards in your hand", "cards in their hand")
            test = Quantity(p.NUMBER, cards=cards), Bound(GREATER | EQUAL, full)
            until = self.saying.count(Quantity(p.EVERY_TEST, tests=(test,)))
            return (Loop(UNTIL, self._draw(Amount()), count=until),)
        self.take("more", "extra", "additional")
        self.take("cards", "card")
        if amount is None and not self.sees("equal to"):
            amount = Amount() if self.sees("until") else self.amount()
        source = self.need_place() if self.take("from") else self.own(p.DECK)
        return self.do(Act(p.DRAW, self.doer, None, self.own(p.HAND), source), self.scaled(amount))

    def _lose(self) -> Body:
        if self.take("all of", "all"):
            self.take("your", "their")
            name = self.counter() or self.unknown("counter", self.lexicon.counters.declared)
            everything = Amount(per=Quantity(p.COUNTER, name, self.doer))
            return self.do(Act(p.ADD, self.doer, name=name, sign=-1), everything)
        if self.sees("up to", "any number", "any amount"):
            raise BadInput(
                "a player cannot pick how much to pay. Offer it a part at a time, as in "
                "'repeat 3 times: you may pay 1 coin to draw a card'."
            )
        change = self._change(-1)
        if not change:
            self.amount()
            if self.take_from(self.lexicon.counters):
                self.refuse("an amount")
            self.unknown("counter", self.lexicon.counters.declared)
        return change

    def _theft(self) -> Body:
        """Take "2 coins from a rival", if that comes next. It brings only what the rival had."""
        start, amount = self.at, self.amount()
        name = amount and not self._names_card(start) and self.counter()
        victims = self.players() if name and self.take("from") else None
        if not (amount and name and victims):
            self.at = start
            return ()
        if self.doer != p.YOU or victims.players not in (p.RIVALS, p.THEY):
            raise BadInput("only you can steal from a counter, and only from a rival.")
        picked = self.do(Act(p.CHOOSE, cards=victims)) if victims.how == p.EXACTLY else ()
        body = self.do(Act(p.ADD, p.THEY, name=name, sign=-1), amount)
        body += self.do(Act(p.ADD, name=name), Amount(per=Quantity(p.THAT_MANY)))
        return picked + body if picked or victims.players == p.THEY else (Loop(EACH_RIVAL, body),)

    def _gain(self, spelling: str) -> Body:
        if change := self._theft() or self._change(1) or self._counters_on(1):
            return change
        start = self.at
        if spelling.startswith("take") and (amount := self.amount()) and self.take("damage"):
            self.lexicon.counters.role(p.LIFE)
            return self.do(Act(p.DAMAGE, self.doer, Cards(players=self.doer)), self.scaled(amount))
        self.at = start
        if self.take("control of"):
            cards, amount = self.selection(self._in_play()._replace(whose=p.RIVALS))
            return self.do(Act(p.PUT, self.doer, cards, self.own(p.PLAYED)), amount)
        roles = self.lexicon.zones.roles
        is_taken = not spelling.startswith(("gain", "get"))
        usual = (
            Place(p.VIEWED)
            if is_taken and p.VIEWED in self.known
            else Place(roles.get(p.SUPPLY, ""))
        )
        cards, amount = self.selection(usual)
        if cards.how not in (p.IT, p.THIS) and not cards.place.zone:
            cards = cards._replace(place=Place(p.SHEET))  # it is made, as there is no supply
        to = self._destination() or self.own(
            p.HAND if is_taken or p.DISCARDS not in roles else p.DISCARDS
        )
        return self.do(Act(p.GAIN, self.doer, self._more_limits(cards), to), amount)

    def _more_limits(self, cards: Cards) -> Cards:
        """Take any limit that follows the destination, as in "to your hand costing up to 5"."""
        limit = self._limit()
        return cards._replace(limits=(*cards.limits, limit)) if limit else cards

    def _destination(self) -> Place | None:
        start = self.at
        self.take(",")
        is_bottom = bool(self.take(*UNDER))
        way = is_bottom or self.take(*ONTO)
        if way and not (way == "to" and self.sees_verb_phrase() and not self.sees("play .")):
            return self.need_place()._replace(is_bottom=is_bottom)
        self.at = start
        return None

    def _put(self, usual: Place | str) -> Body:
        is_back = bool(self.take("back"))
        is_in_play = usual == p.PLAYED and p.PLAYED in self.lexicon.zones.roles
        cards, amount = self.selection(self._in_play() if is_in_play else usual)
        is_back = bool(self.take("back")) or is_back
        if self.take("on the bottom", "on top") and self.sees("of"):
            self.at -= 2 if self.tokens[self.at - 1].kind == "top" else 3
        is_bottom = self.tokens[self.at - 1].kind == "bottom"
        is_back = is_back or is_bottom or self.tokens[self.at - 1].kind == "top"
        in_order = self.take("in any order")
        to = None if is_bottom else self._destination()
        if to is None and not is_back:
            self.refuse("a zone to put it in, such as 'into your hand'")
        to = to or Place(self.lexicon.zones.role(p.DECK), p.OWNER, is_bottom)
        if in_order or self.take("in any order"):
            cards = (
                cards._replace(how=p.IN_ORDER, place=Place(p.VIEWED))
                if cards.how == p.IT
                else cards
            )
            cards = cards._replace(how=p.IN_ORDER) if cards.how == p.ALL else cards
        return self.do(Act(p.PUT, self.doer, cards, to), amount)

    def _set_aside(self) -> Body:
        is_said = self.take("aside")
        cards, amount = self.selection(p.HAND)
        if not is_said:
            self.need("aside")
        self.known.add(p.VIEWED)
        aside = Place(self.lexicon.zones.roles.get(p.ASIDE, p.SHOWN), self.doer)
        return self.do(Act(p.PUT, self.doer, cards, aside), amount)

    def _search(self) -> Body:
        place = self.need_place()
        self.need("for")
        cards, amount = self.selection(place)
        self.take(", and put it", "and put it", ", put it", "and put them")
        to = self._destination() or self.own(p.HAND)
        shuffled = self.do(Act(p.SHUFFLE, self.doer, to=place)) if to.zone != place.zone else ()
        return self.do(Act(p.PUT, self.doer, cards, to), amount) + shuffled

    def _create(self) -> Body:
        cards, amount = self.selection(Place(p.SHEET))
        if cards.place.zone not in (p.SHEET, ""):  # "in your hand" says where it goes
            to, cards = cards.place, cards._replace(place=Place(p.SHEET))
        else:
            to = self._destination() or self.own(p.PLAYED)
        return self.do(Act(p.CREATE, self.doer, cards, to), amount)

    def _show(self, verb: str) -> Body:
        if verb == p.LOOK:
            self.need("at", "through")
        cards, amount = (
            (self._one_at_a_time(p.DECK), Amount())
            if self._sees_until()
            else self.selection(p.HAND)
        )
        self.known |= {p.VIEWED, p.SHOWN} if cards.how == p.TOP else {p.VIEWED}
        return self.do(Act(verb, self.doer, cards), amount)

    def _name(self) -> Body:
        body = self._to_cards(p.CHOOSE, Place(p.SHEET))
        self.known.add(p.NAMED)
        return body

    def _choose(self) -> Body:
        if players := self.players():
            return self.do(Act(p.CHOOSE, self.doer, players))
        if p.VIEWED in self.known:
            return self._to_cards(p.CHOOSE, Place(p.VIEWED))
        has_copies = self.lexicon.copy_counters and not self.sees("a card")
        return self._to_cards(p.CHOOSE, self._in_play() if has_copies else p.HAND)

    def targets(self) -> Cards:
        """Take the players or the cards in play that a step with an amount is done to."""
        if self.take("any target", "a target"):
            if not self.lexicon.copy_counters:
                return Cards(p.EXACTLY, players=p.ANYONE, number=1)
            return Cards(p.EXACTLY, self._in_play(), players=p.ANYONE, number=1)
        if self.sees("them") and p.THEY in self.known and p.IT not in self.known:
            self.take("them")
            return Cards(players=p.THEY)
        if players := self.players():
            return players
        played = self.lexicon.zones.roles.get(p.PLAYED)
        cards, amount = self.selection(Place(played, p.ANYONE) if played else p.PLAYED)
        if amount.per is not None:  # it belongs to the step's own amount
            while not self.sees("per", "for each", "equal to", *THAT_MANY):
                self.at -= 1
            if self.sees(*THAT_MANY):
                raise BadInput("the number of targets cannot be counted. Give a number.")
        if cards.how == p.ALL and cards.place.zone:
            also = self.take("and each player", "and each rival")
        else:
            also = self.take("or player", "or a player", "or rival", "or a rival")
        who = (
            (p.RIVALS if "rival" in also or cards.place.whose == p.RIVALS else p.ANYONE)
            if also
            else ""
        )
        return cards._replace(players=who, number=amount.number)

    def _damage(self, verb: str) -> Body:
        amount = self.amount()
        self.take("damage", "health", "life")
        if amount is None and self.sees("equal to"):
            amount = self.scaled(None)
        amount = amount or self.amount() or self.refuse("an amount")
        amount = self.scaled(amount)
        if self.take("to", "from", "on"):
            cards = self.targets()
        elif verb == p.HEAL:
            cards = Cards(players=self.doer)
        else:
            cards = Cards(p.EXACTLY, players=p.RIVALS, number=1)
        if cards.players:
            self.lexicon.counters.role(p.LIFE)
        has_counter = self.lexicon.columns.roles.get(p.DAMAGE) in self.lexicon.copy_counters
        if (not cards.players or cards.place.zone) and not has_counter:
            raise BadInput('only cards in a zone with counters=["damage"] can take damage.')
        return self.do(Act(verb, self.doer, cards), self.scaled(amount))

    def _counters_on(self, sign: int) -> Body:
        """Take "2 poison counters on a creature", if that comes next."""
        start, amount = self.at, self.amount()
        name = self.take_from(self.lexicon.columns)
        self.take("counters", "counter", "tokens", "token")
        if not (amount and name in self.lexicon.copy_counters and self.take("on", "to", "from")):
            self.at = start
            return ()
        act = Act(p.BOOST, self.doer, self._copies(self.targets()), name=name or "", sign=sign)
        return self.do(act, self.scaled(amount))

    def _copies(self, cards: Cards) -> Cards:
        if cards.players:
            raise BadInput("only a card can be changed so. For a player, write 'they gain 2 ...'.")
        return cards

    def boosts(self, cards: Cards) -> Body:
        """Take the changes to the numbers of some `cards`, such as "+1 attack and +2 health"."""
        changes = [*self._boost()]
        while (
            self.sees("and +", "and -", ", +", ", -") and stem(self.peek(3)) in self.lexicon.columns
        ):
            self.take("and", ",")
            changes += self._boost()
        is_brief = bool(self.take(*THIS_TURN)) or self.is_brief
        body: Body = ()
        cards = self._copies(cards)
        for name, sign, amount in changes:
            if amount.number:
                act = Act(p.BOOST, self.doer, cards, name=name, sign=sign, is_brief=is_brief)
                body += self.do(act, amount)
                cards = cards if cards.how in (p.ALL, p.THIS) else Cards(p.IT)
        return body

    def _boost(self) -> list[tuple[str, int, Amount]]:
        sign = -1 if self.take("+", "-") == "-" else 1
        amount = self.amount() or self.refuse("an amount, such as +1")
        if not self.take("/"):
            return [(self.column(), sign, self.scaled(amount))]
        other_sign = -1 if self.take("+", "-") == "-" else 1
        other = self.scaled(self.amount())
        roles = self.lexicon.columns
        first = (roles.role(p.ATTACK), sign, amount._replace(per=other.per, every=other.every))
        return [first, (roles.role(p.HEALTH), other_sign, other)]

    def _knock(self) -> Body:
        self.take("out")
        if self.take("them"):
            self.refer_to(p.THEY)
            players = Cards(players=p.THEY)
        else:
            players = self.players() or self.refuse("a player")
        self.take("out")
        return self._knock_out(players)

    def _knock_out(self, players: Cards) -> Body:
        if not self.lexicon.declared.knock_outs:
            raise BadInput("nobody can be knocked out until the table has: out = kit.knock_outs().")
        self.take("of the round", "of the game")
        return self.do(Act(p.KNOCK_OUT, self.doer, players))

    def _shuffle(self) -> Body:
        if self.peek() in (*STOPS, END, ",", ")"):
            return self.do(Act(p.SHUFFLE, self.doer, to=self.own(p.DECK)))
        cards, amount = self.selection(self._at_hand())
        to = self._destination()
        if to is None and cards != Cards(place=cards.place):
            self.refuse("a zone to shuffle it into")
        moved = self.do(Act(p.PUT, self.doer, cards, to), amount) if to else ()
        return moved + self.do(Act(p.SHUFFLE, self.doer, to=to or cards.place))

    def _swap(self) -> Body:
        source = self.need_place()
        self.need("with", "for")
        other = Cards(players=p.THEY) if self.take("them") else self.players()
        if other is None:
            return self.do(Act(p.SWAP, self.doer, None, self.need_place(), source))
        if other.how == p.EXACTLY:
            self.chosen_first = other
            self.known.add(p.THEY)
        elif other.players != p.THEY:
            raise BadInput("a zone can be swapped with only one player's, such as 'a rival'.")
        self.refer_to(p.THEY)
        return self.do(Act(p.SWAP, self.doer, None, source._replace(whose=p.THEY), source))

    def _about_the_play(self, verb: str) -> Body:
        if not self.reference():
            self.refuse("'it', after a trigger such as 'when a rival plays a card'")
        return self.do(Act(verb, self.doer))
