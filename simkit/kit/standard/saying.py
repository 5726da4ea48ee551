"""Putting phrases into plain words, and making the steps, counts and triggers that hold them."""

from dataclasses import dataclass
from functools import cache

from simkit.kit.effects.assembly import OUTCOMES
from simkit.kit.effects.wording import COMPARISONS
from simkit.kit.effects.words import Count, Fact, Step, Trigger, fill_in
from simkit.kit.standard import phrases as p
from simkit.kit.standard.lexicon import Lexicon
from simkit.kit.standard.phrases import Act, Bound, Cards, Event, Place, Quantity

MOST_AMOUNT = 100
OUTCOME_WORDS = {OUTCOMES[sign]: words for sign, words in COMPARISONS.items()}
OWNERS = {p.YOU: "your", p.THEY: "their", p.RIVALS: "a rival's", p.ANYONE: "any player's"}
OWNERS |= {p.OWNER: "its owner's"}
ONE_PLAYER = {p.YOU: "you", p.THEY: "they", p.RIVALS: "a rival", p.ANYONE: "any player"}
ALL_PLAYERS = {p.YOU: "yourself", p.THEY: "them", p.RIVALS: "each rival", p.ANYONE: "each player"}
HOW_MANY = {p.UP_TO: "up to {n}", p.ANY: "any number of", p.ALL: "all", p.IN_ORDER: "all"}
MOVING = (p.DISCARD, p.TRASH, p.GAIN, p.PUT, p.PLAY, p.REVEAL)
MOMENTS = {
    p.ON_PLAY: "when you play it",
    p.AT_END: "when points are counted",
    p.AS_A_SET: "when points are counted, once for all your copies of it",
    p.IN_PLAY: "while it is in play",
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Moment(Trigger):
    """A trigger that waits for an `event`."""

    event: Event


class Saying:
    """Words for the phrases of the game that has `lexicon`. Equal phrases give the same word."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    @cache  # noqa: B019 - a game keeps its language for good
    def step(self, act: Act) -> Step:
        """Return the step that does `act`."""
        name = act.verb
        if act.verb in (p.ADD, p.BOOST, p.LAST):
            name = act.name if act.sign > 0 else f"lose_{act.name}"
        is_loss = act.sign < 0 if act.verb == p.ADD else act.verb == p.DISCARD and not _is_free(act)
        harms = is_loss
        if act.doer == p.THEY:
            name = f"rival_{name}"
            harms = not is_loss and act.verb in (p.DRAW, p.ADD)
        subject = "they " if act.doer == p.THEY else ""
        may = f"{subject or 'you '}may " if act.may else subject
        return Step(name, may + self._act(act), MOST_AMOUNT, act, harms=harms)

    @cache  # noqa: B019
    def own_step(self, step: Step, doer: str) -> Step:
        """Return the game's own `step`, as `doer` does it."""
        act = Act(p.CALL, doer, name=step.name, function=step.does)
        says = f"they {step.says}" if doer == p.THEY else step.says
        return Step(step.name, says, step.most, act, harms=step.harms != (doer == p.THEY))

    @cache  # noqa: B019
    def count(self, quantity: Quantity) -> Count:
        """Return the count that finds `quantity`."""
        if quantity.kind in (p.EVERY_TEST, p.ANY_TEST):
            tests = [self._test(*test) for test in quantity.tests]
            return Fact(quantity.kind, f" {quantity.kind} ".join(tests), quantity)
        return Count(quantity.kind, self._counted(quantity), quantity)

    @cache  # noqa: B019
    def moment(self, event: Event) -> Moment:
        """Return the trigger that waits for `event`."""
        own = {each.name: each for each in self._lexicon.triggers.values()}.get(event.verb)
        if own:
            return Moment(own.name, own.says, only=own.only, asks=own.asks, event=event)
        if event.verb in MOMENTS:
            asks = event.verb == p.ON_PLAY
            return Moment(event.verb, MOMENTS[event.verb], asks=asks, event=event)
        says = self._event(event)
        if event.reply:
            says += f", you may {event.reply} this from your hand, and if you do"
        elif event.cards is None or event.cards.how != p.THIS:
            says = f"while it is in play, {says}"
        return Moment("a reply" if event.reply else f"on {event.verb}", says, event=event)

    def _event(self, event: Event) -> str:
        if event.verb in (p.TURN_START, p.TURN_END):
            return f"at the {event.verb.split()[0]} of {OWNERS[event.who]} turn"
        cards = event.cards
        if cards is None:
            thing = ""
        elif cards.how == p.THIS:
            thing = "it"
        else:
            thing = f"{'another' if cards.is_other else 'any'} {self._noun(cards, '')}"
        if event.verb in (p.DESTROY, p.DAMAGE):
            owner = {p.YOU: " of yours", p.RIVALS: " of a rival's"}.get(event.who, "")
            subject = thing + owner if thing else ONE_PLAYER[event.who]
            is_ = "are" if subject == "you" else "is"
            return (
                f"whenever {subject} {is_} {'damaged' if event.verb == p.DAMAGE else 'destroyed'}"
            )
        verb, _, rest = event.verb.replace("_", " ").partition(" ")
        if event.verb in self._lexicon.moves.values() and event.verb not in (*MOVING, "buy"):
            verb, rest = (
                "make",
                f"the move {event.verb.replace('_', ' ')}{' with' if thing else ''}",
            )
        who = p.YOU if thing == "it" else event.who
        if who != p.YOU:
            verb += "es" if verb.endswith(("s", "sh", "ch", "x")) else "s"
        return " ".join(filter(None, ["whenever", ONE_PLAYER[who], verb, rest, thing]))

    def _act(self, act: Act) -> str:
        name = act.name.replace("_", " ")
        if act.cards is None:
            deck = act.source.zone == self._lexicon.zones.roles.get(p.DECK)
            is_usual = deck and act.source.whose == act.doer
            gain = "score" if act.name == p.POINTS else "gain"
            return {
                p.ADD: f"{gain if act.sign > 0 else 'lose'} {{n}} {_with_plural(name)}",
                p.DRAW: "draw {n} card{s}"
                + ("" if is_usual else f" from {self._place(act.source)}"),
                p.SHUFFLE: f"shuffle {self._place(act.to)}",
                p.SWAP: f"swap {self._place(act.source)} with {self._place(act.to)}",
                p.CANCEL: "cancel the card that was played",
                p.IGNORE: "be unaffected by the card that was played",
            }[act.verb]
        way = "from" if act.verb in MOVING else "in"
        cards, to = self._cards(act.cards, way), self._place(act.to)
        if act.verb == p.LAST and act.cards.how == p.ALL:  # it holds wherever they lie
            owner = {p.YOU: " of yours", p.RIVALS: " of your rivals'"}.get(
                act.cards.place.whose, ""
            )
            cards = self._cards(act.cards._replace(place=Place(p.SHEET))) + owner
        is_deck = act.to.zone == self._lexicon.zones.roles.get(p.DECK)
        to = f"{'under' if act.to.is_bottom else 'onto' if is_deck else 'into'} {to}"
        change = f"{'+' if act.sign > 0 else '-'}{{n}} {name}"
        usual_gain = Place(self._lexicon.zones.roles.get(p.DISCARDS, ""), act.doer)
        return {
            p.PUT: f"set aside {cards}" if act.to.zone == p.SHOWN else f"put {cards} {to}",
            p.GAIN: f"gain {cards}" + ("" if act.to == usual_gain else f", {to}"),
            p.CREATE: f"create {cards}, {to}",
            p.PLAY: f"play {cards}" + (f", {act.times} times" if act.times > 1 else ""),
            p.LOOK: f"look at {cards}",
            p.DAMAGE: f"deal {{n}} damage to {cards}",
            p.HEAL: f"heal {{n}} damage from {cards}",
            p.BOOST: f"give {change} to {cards}" + (" for this turn" if act.is_brief else ""),
            p.LAST: f"give {change} to {cards}",
            p.KNOCK_OUT: "get knocked out"
            if act.cards.players == act.doer
            else f"knock {cards} out",
        }.get(act.verb, f"{act.verb} {cards}")

    def _place(self, place: Place) -> str:
        owner = "the" if self._lexicon.is_shared(place.zone) else OWNERS[place.whose]
        is_played = place.zone in ("played", "in_play", "play")
        return f"{owner} {'play area' if is_played else place.zone.replace('_', ' ')}"

    def _where(self, place: Place, way: str = "in") -> str:
        if place.zone == p.OWNED:
            owns = "own" if place.whose in (p.YOU, p.THEY) else "owns"
            return f" that {ONE_PLAYER[place.whose]} {owns}"
        if place.zone in (p.VIEWED, p.SHOWN):
            return " among those shown"
        return "" if place.zone in ("", p.SHEET) else f" {way} {self._place(place)}"

    def _cards(self, cards: Cards, way: str = "in") -> str:
        if cards.how in (p.THIS, p.IT):
            return "this card" if cards.how == p.THIS else "that card"
        players = (ALL_PLAYERS if cards.how == p.ALL else ONE_PLAYER).get(cards.players, "")
        if not cards.place.zone:
            return players
        if cards.how == p.TOP:
            words = f"the top {{n}} card{{s}} of {self._place(cards.place)}"
        else:
            plural = "s" if cards.how in (p.ALL, p.ANY, p.IN_ORDER) else "{s}"
            noun = ("other " if cards.is_other else "") + self._noun(cards, plural)
            words = f"{HOW_MANY.get(cards.how, '{n}')} {noun}{self._where(cards.place, way)}"
            words += {p.RANDOM: " at random", p.IN_ORDER: " in any order"}.get(cards.how, "")
        words = fill_in(words, cards.number) if cards.number else words
        return f"{words} {'and' if cards.how == p.ALL else 'or'} {players}" if players else words

    def _noun(self, cards: Cards, plural: str) -> str:
        sorts = [
            ("non-" if sort.is_not else "")
            + " or ".join(map(self._lexicon.spelling_of, sort.words))
            for sort in cards.sorts
        ]
        like = {p.THIS: " like this one", p.IT: " like that card", "": ""}.get(
            cards.like, " as named"
        )
        limits = [f"{column} {self._bound(bound)}" for column, bound in cards.limits]
        with_ = f" with {' and '.join(limits)}" if limits else ""
        return " ".join([*sorts, f"card{plural}"]) + like + with_

    def _bound(self, bound: Bound) -> str:
        number = str(bound.number)
        if bound.plus is not None:
            change = f" {'plus' if bound.number > 0 else 'minus'} {abs(bound.number)}"
            number = self._number(bound.plus) + (change if bound.number else "")
        return f"{OUTCOME_WORDS[bound.outcomes]} {number}"

    def _number(self, quantity: Quantity) -> str:
        if quantity.kind == p.TOTAL:
            return f"the {quantity.name} of {self._cards(quantity.cards)}"
        if quantity.kind == p.LEAD:
            return f"your lead over the best rival in {self._number(quantity.tests[0][0])}"
        return f"the number of {fill_in(self._counted(quantity), 'N')}"

    def _counted(self, quantity: Quantity) -> str:
        cards = quantity.cards
        if quantity.kind == p.COUNTER:
            has = "have" if quantity.whose in (p.YOU, p.THEY) else "has"
            name = _with_plural(quantity.name.replace("_", " "))
            return f"{name} that {ONE_PLAYER[quantity.whose]} {has}"
        if quantity.kind == p.TOTAL:
            return f"point{{s}} of {self._number(quantity)}"
        if quantity.kind in (p.NUMBER, p.KINDS):
            where = " just picked" if cards.how == p.IT else self._where(cards.place)
            which = "different " if quantity.kind == p.KINDS else "other " if cards.is_other else ""
            return which + self._noun(cards, "{s}") + where
        return (
            "one{s} that the step before came to" if quantity.kind == p.THAT_MANY else quantity.name
        )

    def _test(self, quantity: Quantity, bound: Bound) -> str:
        if quantity.kind == p.SOME_RIVAL:
            return f"for some rival {self._test(*quantity.tests[0])}"
        if quantity.kind == p.DID:
            is_done = (bound.number == 1) == (bound.outcomes == OUTCOMES["="])
            return "that was done" if is_done else "that was not done"
        if quantity.kind == p.NUMBER and quantity.cards.how == p.IT and bound[1:] == (0, None):
            is_ = "is any" if bound.outcomes == OUTCOMES[">"] else "is no"
            return f"that card {is_} {self._noun(quantity.cards, '')}"
        return f"{self._number(quantity)} is {self._bound(bound)}"


def _is_free(act: Act) -> bool:
    """Return whether the doer can do `act` to no card at all."""
    return act.may or (act.cards is not None and act.cards.how in (p.UP_TO, p.ANY))


def _with_plural(name: str) -> str:
    return f"{name[:-1]}{{s}}" if name.endswith("s") and not name.endswith("ss") else name
