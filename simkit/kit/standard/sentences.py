"""Reading whole card text: its triggers, and how its steps follow and depend on one another."""

from dataclasses import replace

from simkit.errors import BadInput
from simkit.kit.effects.program import EACH_PLAYER, EACH_RIVAL, EQUAL, TIMES, UNTIL
from simkit.kit.effects.tree import Body, Choice, Do, If, Loop, Node, Pay, walk
from simkit.kit.standard import phrases as p
from simkit.kit.standard.cursor import END, STOPS
from simkit.kit.standard.lexicon import stem
from simkit.kit.standard.nouns import negated
from simkit.kit.standard.phrases import Act, Bound, Cards, Event, Place, Quantity
from simkit.kit.standard.verbs import THIS_TURN, VERBS, Verbs

MOST_NESTING = 30
OTHERWISE = ("otherwise", "or else", "else", "if not")
IF_NOT_DONE = ("if you dont ,", "if you do not ,", "if they dont ,", "if they do not ,")
BACK_REFERENCES = {"they", "their", "them", "it", "its", "that", "those", "rest", "otherwise"}
GOING_ON = ("then", "if you do", "if you dont", "if you did", "if you cant")
MOMENTS = {
    **dict.fromkeys(["on play", "when played"], p.ON_PLAY),
    **dict.fromkeys(["while this is in play", "while in play", "ongoing"], p.IN_PLAY),
    **dict.fromkeys(["as a set", "once per set"], p.AS_A_SET),
    **dict.fromkeys(["at the end of the game", "at end of game", "at game end"], p.AT_END),
    **dict.fromkeys(["when scoring", "on scoring", "worth", "this is worth"], p.AT_END),
}
TURNS = {
    "your": p.YOU,
    "each rival 's": p.RIVALS,
    "a rival 's": p.RIVALS,
    "your rival 's": p.RIVALS,
}
TURNS |= {"each player 's": p.ANYONE, "each of your": p.YOU, "each": p.ANYONE}
HAPPENINGS = (p.PLAY, p.GAIN, p.DISCARD, p.TRASH, p.DESTROY, p.DRAW, p.DAMAGE, p.CREATE)
HAS = ("have", "has", "get", "gets", "gain", "gains")
WAS_DONE = Quantity(p.EVERY_TEST, tests=((Quantity(p.DID), Bound(EQUAL, 1)),))
NOT_DONE = Quantity(p.EVERY_TEST, tests=((Quantity(p.DID), Bound(EQUAL, 0)),))


class Sentences(Verbs):
    """Reads a whole cell."""

    _nesting = 0
    _open_conditions = 0
    _event: Event | None = None  # that of the part which is being read, if it names one

    def parts(self) -> list[tuple[Event, Body]]:
        """Take all the text, and return each of its parts with what sets that off."""
        parts = []
        on_play = self.known.copy()
        while self.peek() != END:
            self.doer, self.sign, self.is_scoring, self.known = p.YOU, 1, False, set()
            self._event = event = self._trigger()
            self.is_brief = bool(self.take(*(f"{words} ," for words in THIS_TURN)))
            if event is None or event.verb == p.ON_PLAY:
                self.known = on_play
            body = self._body() if event is None else self._passage()
            if event is None and _lasts(body):
                event = Event(p.IN_PLAY)
            parts.append((event or Event(p.ON_PLAY), body))
            if not self.take(*STOPS) and self.peek() != END and not self._sees_trigger():
                self.refuse("'and', 'or', a comma or a full stop")
        return parts

    def _sees_trigger(self) -> bool:
        if self.sees("when", "at the", "at end", "at start", "reply", *MOMENTS):
            return True
        return bool(self.sees_from(self.lexicon.triggers)) or self._sees_label()

    def _sees_label(self) -> bool:
        """Return whether "on buy" or "Scrap:" comes next."""
        is_move = stem(self.peek()) in self.lexicon.moves and self.peek(1) == ":"
        return bool(self.sees("on")) or (is_move and stem(self.peek()) not in self.lexicon.counters)

    def _trigger(self) -> Event | None:
        if own := self.take_from(self.lexicon.triggers):
            event = Event(own.name, p.YOU)
        elif moment := self.take(*MOMENTS):
            event = Event(MOMENTS[moment])
        elif self.take("at"):
            event = self._time()
        elif self.take("when"):
            event = self._happening()
        elif self.take("reply to"):
            self.take("a", "any")
            event = Event(p.PLAY, p.RIVALS, self.cards(Place()), p.PLAY)
        elif self.sees("counter target", "cancel target"):
            return self._bare_counter()
        elif self._sees_label():
            self.take("on")
            event = Event(self._verb_of_event(), cards=Cards(p.THIS))
        else:
            return None
        self.take(",", ":")
        if event.verb == p.IN_PLAY and self.sees("when", "at"):
            return self._trigger()
        if event == Event(p.PLAY, event.who, Cards(p.THIS)):
            return Event(p.ON_PLAY)
        self.is_scoring = event.verb in (p.AT_END, p.AS_A_SET)
        if event.verb not in MOMENTS.values():
            self.known = {p.THEY, p.DID, *([p.IT] if event.cards else [])}
            event = event._replace(reply=event.reply or self._reply(event))
            self._check_listening(event)
        return event

    def _bare_counter(self) -> Event:
        """Read "counter target spell" as a reply, and leave "counter it" for its body."""
        verb, self.at = self.at, self.at + 2
        cards = self.cards(Place())
        self.tokens[verb + 1 : self.at] = [self.tokens[verb + 1]._replace(kind="it")]
        self.at, self.known = verb, {p.THEY, p.IT, p.DID}
        return Event(p.PLAY, p.RIVALS, cards, p.PLAY)

    def _check_listening(self, event: Event) -> None:
        is_in_play = event.cards != Cards(p.THIS) and event.verb not in self.lexicon.trigger_names
        if event.reply:
            self.lexicon.zones.role(p.HAND)
        elif is_in_play and self.lexicon.is_shared(self.lexicon.zones.role(p.PLAYED)):
            raise BadInput("this trigger needs each seat to have its own zone of cards in play.")

    def _time(self) -> Event:
        self.take("the")
        edge = self.need("start", "end", "beginning")
        if edge == "end" and not self.sees("of"):
            return Event(p.AT_END)
        self.need("of")
        who = TURNS.get(self.take(*TURNS), p.YOU)
        if self.sees("next"):
            raise BadInput(
                "no trigger waits for a next turn. Have the rules keep the card in play, and "
                "write 'at the start of your turn, ..., then discard this'."
            )
        if self.sees("round", "the round", "a round"):
            raise BadInput(
                "only the rules know when a round begins or ends. Give the game a Trigger of its "
                "own in `words`, and have the rules `fire` it."
            )
        self.need("turn", "turns")
        return Event(p.TURN_END if edge == "end" else p.TURN_START, who)

    def _happening(self) -> Event:
        """Take what follows "when": a player and a verb, or a card and what becomes of it."""
        if players := self.players():
            if self.take("take damage", "takes damage", "are damaged", "is damaged"):
                return Event(p.DAMAGE, players.players)
            if stem(self.peek()) in (stem("gain"), stem("lose")):
                start, verb = self.at, self.peek().removesuffix("s")
                self.at += 1
                if counter := self.counter():
                    return Event(f"{verb} {counter}", players.players)
                self.at = start
            verb = self._verb_of_event()
            has_card = not self.sees(",", ":")
            return Event(verb, players.players, self._card_of_event() if has_card else None)
        cards = Cards(p.THIS) if self.peek().endswith(("ed", "ought")) else self._card_of_event()
        who = cards.place.whose if cards.how != p.THIS else p.ANYONE
        cards = cards._replace(place=Place())
        if self.take("dies"):
            return Event(p.DESTROY, who, cards)
        if self.take("takes damage", "is dealt damage"):
            return Event(p.DAMAGE, who, cards)
        if self.take("enters play", "enters the battlefield", "comes into play", "enters"):
            return Event(p.PLAY, who, cards)
        self.take("is")
        return Event(self._verb_of_event(), who, cards)

    def _card_of_event(self) -> Cards:
        if self.sees("this"):
            return self.reference() or Cards(p.THIS)
        self.take("a", "any", "one")
        return self.cards(Place("", p.ANYONE))

    def _verb_of_event(self) -> str:
        verbs = {key: verb for key, verb in VERBS.items() if verb in HAPPENINGS}
        verbs |= {stem("death"): p.DESTROY, stem("drawn"): p.DRAW, **self.lexicon.moves}
        verbs |= {stem(f"{verb.removesuffix('e')}ed"): verb for verb in verbs.values()}
        verbs |= {stem("bought"): "buy"} if "buy" in verbs.values() else {}
        own = self.lexicon.trigger_names
        return self.take_from(verbs) or self.unknown("trigger", [*verbs.values(), *own])

    def _reply(self, event: Event) -> str:
        """Take "you may reveal this from your hand to", if that comes next, and return its verb."""
        start = self.at
        verb = self.take("you may") and self.take_from(VERBS)
        if verb in (p.REVEAL, p.PLAY, p.DISCARD, p.TRASH) and self.take("this card", "this"):
            is_in_hand = self.take("from your hand") or verb in (p.REVEAL, p.PLAY)
            if is_in_hand and event.cards != Cards(p.THIS):
                self.take(",", ".")
                self.take("to", ":", "and if you do ,", "if you do ,", "and")
                return str(verb)
        self.at = start
        return ""

    def _passage(self) -> Body:
        """Take a sentence, and each further one that refers back to it."""
        if self._event and self._event.reply and self.peek() == END:
            return ()
        body = self._body()
        while self.take("."):
            words = self.rest_of_sentence()
            is_new = self._sees_trigger() or self.sees("each", "a rival", "target")
            if is_new or not (self.sees(*GOING_ON) or BACK_REFERENCES.intersection(words)):
                self.at -= 1
                break
            self.doer, self.sign = p.YOU, 1
            body += self._body()
        return body

    def _body(self, is_list: bool = False) -> Body:
        """Take clauses up to the end of the sentence. In a list, commas separate options."""
        self._nesting += 1
        if self._nesting > MOST_NESTING:
            raise BadInput(f"clauses may lie at most {MOST_NESTING} deep within each other.")
        self.take("and then", "then")
        options, has_comma = [self._clause()], False
        is_theirs = self.doer == p.THEY
        while not (self._open_conditions and self._sees_otherwise()):
            if not self.sees("or else", ", or else") and self._takes_or(is_list):
                if has_comma and not is_list:
                    raise BadInput(
                        "a comma before 'or' could be misread. Write 'choose one: A, B or C' for "
                        "three options, or 'A, then either B or C' for a step and then a choice."
                    )
                options.append(self._clause())
            elif joiner := self._joiner():
                has_comma |= joiner.startswith(",")
                options[-1] += self._clause()
            else:
                break
        self._nesting -= 1
        different = tuple(dict.fromkeys(options))
        return different[0] if len(different) == 1 else (Choice(different, is_theirs),)

    def _takes_or(self, is_list: bool) -> bool:
        if self.take("or", ", or", "/"):
            return True
        if not is_list or self.sees(", then", ", and") or self.peek(1) == END:
            return False
        return bool(self.take("; or", ";", ","))

    def _joiner(self) -> str:
        start = self.at
        joiner = self.take(", and then", ", then", ", and", "and then", "and", "then", ",")
        if self.sees("+") and (self.peek(1) == "$" or self.peek(1).isdecimal()):
            return joiner or "+"  # which is left to be the sign of the amount
        joiner = joiner or self.take("+") or self.sees("-", *OTHERWISE)
        if self.peek() in (*STOPS, END) or self._sees_trigger():
            self.at = self.at if joiner in (",", "+") else start
            return ""
        return joiner

    def _sees_otherwise(self) -> bool:
        return bool(self.sees(*(f"{sign} {word}" for sign in ("", ",") for word in OTHERWISE)))

    def _clause(self) -> Body:
        if self.take("("):
            doer, conditions, self._open_conditions = self.doer, self._open_conditions, 0
            body = self._body()
            while self.take(*STOPS) and not self.sees(")"):
                body += self._body()
            self.need(")")
            self.doer, self._open_conditions = doer, conditions
            return self._with_suffix(body)
        if self.take(*OTHERWISE):
            self.refer_to(p.DID)
            return self._guarded(NOT_DONE)
        if self.take("if"):
            condition = self.condition()
            if not self.sees(",", ":", "then"):
                self.refuse("a comma or a colon")
            return self._guarded(condition)
        if self.take("choose one", "you choose one", "chooses one", "either"):
            if not self.sees("of", "card"):
                is_list = self.tokens[self.at - 1].kind == "one"
                self.take(":", ",")
                return self._body(is_list)
            self.at -= 2
        if self.take("repeat", "do this"):
            return self._repeated()
        if self.take("for each"):
            return self._for_each()
        return self._clause_with_subject()

    def _guarded(self, condition: Quantity) -> Body:
        self.take(",", ":")
        self._open_conditions += 1
        doer, body = self.doer, self._body()
        self._open_conditions -= 1
        start, otherwise = self.at, ()
        self.take(",", *STOPS)
        if self.take(*OTHERWISE) or (condition == WAS_DONE and self.take(*IF_NOT_DONE)):
            self.take(",", ":")
            self.doer = doer
            return (If(self.saying.count(condition), ">=", 1, body, self._body()),)
        self.at = start
        return (If(self.saying.count(condition), ">=", 1, body, otherwise),)

    def _repeated(self) -> Body:
        times = self.times()
        until = None if times else self.need("until") and self.condition()
        self.need(":", ",")
        body = self._passage() if until else self._body()
        return (
            Loop(UNTIL, body, count=self.saying.count(until))
            if until
            else Loop(TIMES, body, times or 1),
        )

    def _for_each(self) -> Body:
        if who := self.take("rival", "other player", "player"):
            self.take(",", ":")
            self.known.add(p.THEY)
            return (Loop(EACH_PLAYER if who == "player" else EACH_RIVAL, self._passage()),)
        count = self.saying.count(self.quantity())
        self.need(",", ":")
        return (Loop(TIMES, self._body(), count=count),)

    def _clause_with_subject(self) -> Body:
        players = self.players()
        if players is None:
            if self.sees("this deals", "it deals"):
                self.at += 1
            return self._about_cards() or self._predicate()
        self.take(":")
        if players.players in (p.YOU, p.THEY):
            self.doer = players.players
            return self._predicate()
        picked = self.do(Act(p.CHOOSE, cards=players)) if players.how == p.EXACTLY else ()
        self.doer = p.THEY
        self.known.add(p.THEY)
        if picked:
            return picked + self._clause()
        body = self._passage()
        # In "each rival discards a card, and you draw one", you draw only once.
        end = max((at + 1 for at, node in enumerate(body) if concerns_others(node)), default=1)
        self.doer = p.YOU
        return (
            Loop(EACH_RIVAL if players.players == p.RIVALS else EACH_PLAYER, body[:end]),
            *body[end:],
        )

    def _about_cards(self) -> Body:
        """Take a clause such as "your creatures have +1 attack" or "cards cost 1 less"."""
        words = self.rest_of_sentence()
        verbs = [at for at, word in enumerate(words) if word in (*HAS, "cost", "costs")]
        is_step = self.sees_verb() and not self.sees_from(self.lexicon.sorts)
        if not verbs or verbs[0] == 0 or is_step or self.sees("may", "+", "-", "$"):
            return ()
        if {",", ":", "+", "and", "or", "if", "until"} & set(words[: verbs[0]]) or words[
            0
        ].isdecimal():
            return ()
        cards = self.targets()
        if not self.take("cost", "costs"):
            self.need(*HAS)
            return self._lasting(self.boosts(cards))
        self.take("$")
        amount = self.amount()
        self.take_from(self.lexicon.counters)
        sign = 1 if self.need("less", "more") == "more" else -1
        self.take(*THIS_TURN)  # which is as long as it stays in play
        act = Act(p.BOOST, cards=cards, name=self.lexicon.columns.role(p.COST), sign=sign)
        return self._lasting(self.do(act, self.scaled(amount)))

    def _lasting(self, body: Body) -> Body:
        """Mark the changes in `body` that hold for as long as the card is in play."""
        if self._event is not None and self._event.verb != p.IN_PLAY:
            return body
        nodes = []
        for node in body:
            assert isinstance(node, Do)
            act = node.step.does
            if act.cards.how in (p.ALL, p.THIS) and not act.is_brief:
                node = replace(node, step=self.saying.step(act._replace(verb=p.LAST)))
            nodes.append(node)
        return tuple(nodes)

    def _predicate(self) -> Body:
        if self.sees("choose one", "chooses one", "either") and self.peek(2) not in ("of", "card"):
            return self._clause()
        may = self.take("may") or self.sees("pay")
        if may and self.sees("(", "either"):
            body = self._clause()
        else:
            body = self._with_suffix(self.step())
        while may and self.sees("and") and self.peek(1) not in ("then", "if", "you", "they"):
            if self.doer == p.THEY and self.peek(1).endswith("s"):
                break
            self.take("and")
            body += self._with_suffix(self.step())
        if may:
            body = self._optional(body)
        if (may and self.sees("for +") and self.take("for")) or self.take("to", ":"):
            return body + self._guarded(WAS_DONE)
        return body

    def _with_suffix(self, body: Body) -> Body:
        if times := self.times():
            body = (Loop(TIMES, body, times),)
        if self.take("until"):
            body = (Loop(UNTIL, body, count=self.saying.count(self.condition())),)
        if self.sees("if") and not self._sees_otherwise():
            self.take("if")
            return (If(self.saying.count(self._last_condition()), ">=", 1, body),)
        if not self.take("unless"):
            return body
        start, doer = self.at, self.doer
        payer = self.players()
        if payer and payer.players in (p.YOU, p.THEY) and self.sees_verb():
            self.doer = payer.players
            way_out, self.doer = self._optional(self.step()), doer
            return (*way_out, If(self.saying.count(NOT_DONE), ">=", 1, body))
        self.at = start
        condition = self._last_condition()
        tests = tuple((quantity, negated(bound)) for quantity, bound in condition.tests)
        kind = p.EVERY_TEST if condition.kind == p.ANY_TEST or len(tests) == 1 else p.ANY_TEST
        return (If(self.saying.count(Quantity(kind, tests=tests)), ">=", 1, body),)

    def _last_condition(self) -> Quantity:
        condition = self.condition()
        if self.sees(":"):
            raise BadInput("put a comma or a full stop before an 'if' that begins a new clause.")
        return condition

    def _is_in_sight(self, place: Place, doer: str) -> bool:
        part = self.lexicon.declared.zones.get(place.zone)
        return part is None or part.seen_by == "everyone" or place.whose == doer

    def _optional(self, body: Body) -> Body:
        """Return `body` such that its doer may leave it undone, with as few decisions as can be."""
        first = body[0]
        if isinstance(first, Do) and first.per is None:
            act: Act = first.step.does
            cards = act.cards
            is_one = (
                cards is not None and cards.how == p.EXACTLY and (cards.number or first.amount) == 1
            )
            needs_all = cards is not None and cards.how == p.EXACTLY and not is_one
            is_pick = is_one or (cards and cards.how in (p.UP_TO, p.ANY, p.IT, p.THIS))
            if is_pick and cards and self._is_in_sight(cards.place, act.doer):
                offer = replace(first, step=self.saying.step(act._replace(may=True)))
                rest = (If(self.saying.count(WAS_DONE), ">=", 1, body[1:]),) if body[1:] else ()
                return (offer, *rest)
            is_loss = act.verb == p.ADD and act.sign < 0
            if is_loss or (
                needs_all and cards and not cards.number and cards.place.zone != p.SHEET
            ):
                kind = p.COUNTER if is_loss else p.NUMBER
                count = self.saying.count(Quantity(kind, act.name, act.doer, cards or Cards()))
                return (Pay(count, first.step, first.amount, body[1:], act.doer == p.THEY),)
        if isinstance(first, Choice) and len(body) == 1:
            return (replace(first, options=(*first.options, ())),)
        return (Choice((body, ()), self.doer == p.THEY),)


def concerns_others(node: Node) -> bool:
    """Return whether anything in `node` depends on "they", "it" or the step before."""
    for each in walk((node,)):
        words = [getattr(each, name, None) for name in ("step", "per", "count")]
        phrases = [getattr(word, "does", None) or getattr(word, "counts", None) for word in words]
        if mentions_others(tuple(phrases)):
            return True
    return False


def mentions_others(phrase: object) -> bool:
    """Return whether `phrase` has "they", "it" or the step before anywhere within it."""
    if isinstance(phrase, tuple):
        return any(map(mentions_others, phrase))
    return phrase in (p.THEY, p.IT, p.VIEWED, p.DID, p.THAT_MANY)


def _lasts(body: Body) -> bool:
    steps = [node for node in walk(body) if isinstance(node, Do)]
    return any(each.step.does.verb == p.LAST for each in steps)
