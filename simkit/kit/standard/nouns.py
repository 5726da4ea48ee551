"""Reading the phrases of card text that name players, zones, cards, numbers and conditions."""

from collections.abc import Collection

from simkit.errors import BadInput
from simkit.kit.effects.program import EQUAL, GREATER, LESS
from simkit.kit.effects.tokens import Token
from simkit.kit.effects.vocabulary import quoted
from simkit.kit.standard import phrases as p
from simkit.kit.standard.cursor import NUMBERS, Cursor
from simkit.kit.standard.lexicon import Lexicon, hint, stem
from simkit.kit.standard.phrases import Bound, Cards, Place, Quantity, Sort

ANY_OUTCOME = LESS | EQUAL | GREATER
COMPARISONS = {
    **dict.fromkeys(["<=", "up to", "at most", "no more than"], LESS | EQUAL),
    **dict.fromkeys([">=", "at least"], GREATER | EQUAL),
    **dict.fromkeys(["<", "less than", "fewer than", "lower than", "below", "under"], LESS),
    **dict.fromkeys([">", "more than", "greater than", "higher than", "above", "over"], GREATER),
    **dict.fromkeys(["=", "exactly", "equal to", "the same as"], EQUAL),
    **dict.fromkeys(["!=", "not"], LESS | GREATER),
}
OR_BEYOND = {
    **dict.fromkeys(["or less", "or fewer", "or lower"], LESS | EQUAL),
    **dict.fromkeys(["or more", "or greater", "or higher"], GREATER | EQUAL),
}
PLAYERS = {
    **dict.fromkeys(["you", "yourself"], (p.ALL, p.YOU)),
    **dict.fromkeys(["they", "that player", "that rival"], (p.ALL, p.THEY)),
    **dict.fromkeys(["its owner", "its controller"], (p.ALL, p.THEY)),
    **dict.fromkeys(
        ["each rival", "each other player", "all rivals", "all other players", "your rivals"],
        (p.ALL, p.RIVALS),
    ),
    **dict.fromkeys(["each player", "all players", "everyone"], (p.ALL, p.ANYONE)),
    **dict.fromkeys(
        ["a rival", "target rival", "any rival", "your rival", "the rival", "another player"],
        (p.EXACTLY, p.RIVALS),
    ),
    **dict.fromkeys(["a player", "target player", "any player"], (p.EXACTLY, p.ANYONE)),
}
OWNERS = {
    **dict.fromkeys(["you control", "that you control", "of yours"], p.YOU),
    **dict.fromkeys(["they control", "that they control"], p.THEY),
    **dict.fromkeys(["a rival controls", "your rivals control", "you dont control"], p.RIVALS),
    **dict.fromkeys(["that a rival controls", "that you dont control"], p.RIVALS),
}
IN_PLAY = ("in play", "on the battlefield", "on the field", "on the board")
IT_WORDS: tuple[str, ...] = ("it", "them", "that card", "those cards", "those", "the card")
IT_WORDS += tuple(f"the {word} card" for word in ("trashed", "discarded", "chosen", "gained"))
VIEWED_WORDS = ("from among them", "from them", "of them", "among them", "from it", "of those")
PICKED_WORDS = ("discarded", "trashed", "gained", "drawn", "destroyed", "chosen")
# These end the name of a card that the sheet, as it was before any edit, does not have.
GRAMMAR = {
    *("a", "the", "and", "or", "then", "if", "unless", "until", "otherwise", "else", "per", "for"),
    *("from", "in", "into", "on", "onto", "to", "under", "of", "among", "at", "with", "that"),
    *("you", "your", "they", "their", "them", "it", "its", "this", "each", "card", "cards", "is"),
    *("are", "has", "have", "get", "gets", "gain", "gains", "cost", "costs", "costing", "twice"),
    *("back", "aside", "dies", "enters", "equal", "than", "non", "token", "tokens", "revealed"),
    *("other", "another", "player", "rival", "when", "named", "down", "up", "may", "as", "not"),
    "owned",
    *PICKED_WORDS,
    *NUMBERS,
}
MEANS_CARDS = ("card", "cards", "in", "from", "costing", "with", "played", "you control", "you own")


class Nouns(Cursor):
    """Reads the noun phrases of a `text` with the words of `lexicon`.

    Attributes:
        doer: The subject of the clause that is being read.
        known: What an earlier phrase has given a meaning: any of `IT`, `THEY`, `VIEWED`, `SHOWN`
            and `DID`.
        is_scoring: Whether this part of the text is about the score.
        chosen_first: The player whom a phrase such as "a rival's hand" needs to have been picked.
        sorts: The words that have been taken for names or cells of the sheet.
    """

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        super().__init__(text, lexicon.keywords)
        self.lexicon = lexicon
        self.doer = p.YOU
        self.known: set[str] = set()
        self.is_scoring = False
        self.chosen_first: Cards | None = None
        self.sorts: list[str] = []

    def refer_to(self, meaning: str) -> None:
        """Raise BadInput unless the word just taken, which needs this `meaning`, has one."""
        if meaning not in self.known:
            needs = {
                p.IT: "picks, draws or reveals a card",
                p.THEY: "names a player, as 'each rival' and 'choose a player' do",
                p.VIEWED: "reveals cards, looks at them or sets them aside",
                p.NAMED: "names a card",
                p.DID: "could be done or left undone",
            }
            raise BadInput(
                f"{self.quote(-1)} refers to nothing, as no step before it {needs[meaning]}."
            )

    def own(self, role: str) -> Place:
        """Return the doer's zone that stands for `role`."""
        return Place(self.lexicon.zones.role(role), self.doer)

    def players(self) -> Cards | None:
        """Take a phrase for one or more players, if one comes next."""
        start, phrase = self.at, self.take(*PLAYERS)
        if not phrase or self.sees("'s") or (phrase != "you" and self._sees_sort_of_rival(phrase)):
            self.at = start
            return None
        how, who = PLAYERS[phrase]
        if who == p.THEY:
            self.refer_to(p.THEY)
        self.take("of your choice")
        return Cards(how, players=who, number=1)

    def _sees_sort_of_rival(self, phrase: str) -> bool:
        """In "an enemy creature" no player is meant, but in "a rival attacks" one is."""
        is_noun = self.sees_from(self.lexicon.sorts) or self.sees("card")
        is_verb = self.peek().endswith("s") and not phrase.startswith(("all", "your"))
        return "rival" in phrase and bool(is_noun) and not is_verb and self.peek() not in GRAMMAR

    def whose(self) -> str:
        """Take a word for an owner, such as "your" or "a rival's", if one comes next."""
        if self.take("its owner 's", "their owner 's", "their owners 's"):
            return p.OWNER
        if phrase := self.take(*(f"{phrase} 's" for phrase in PLAYERS)):
            how, who = PLAYERS[phrase.removesuffix(" 's")]
            if how == p.EXACTLY:
                self.chosen_first = Cards(how, players=who, number=1)
                self.known.add(p.THEY)
                return p.THEY
        else:
            who = {"your": p.YOU, "their": p.THEY, "": ""}[self.take("your", "their")]
        if who == p.THEY:
            self.refer_to(p.THEY)
        return who

    def place(self) -> Place | None:
        """Take a zone with its owner, such as "their discard pile", if one comes next."""
        start, chosen_first = self.at, self.chosen_first
        whose = self.whose()
        self.take("the", "whole", "entire")
        if zone := self.take_from(self.lexicon.zones):
            return Place(zone, whose or self.doer)
        self.at, self.chosen_first = start, chosen_first
        return None

    def need_place(self) -> Place:
        """Take a zone with its owner, or raise BadInput."""
        place = self.place()
        if place is None:
            self.whose()
            self.take("the")
            self.unknown("zone", [name for name in self.lexicon.zones.declared if name != p.SHOWN])
        return place

    def cards(self, usual: Place | str, how: str = p.ALL) -> Cards:
        """Take a phrase for some cards, from after any number.

        Args:
            usual: Where they lie if the phrase does not say, or the role of that zone.
            how: Which of them are meant.
        """
        start = self.at
        cards = Cards(how, is_other=bool(self.take("other", "another")))
        is_target = self.take("target")
        if self.take("random"):
            cards = cards._replace(how=p.RANDOM)
        whose = self._owner_before_noun()
        if (is_target or whose == p.RIVALS) and usual == p.HAND:
            usual = Place(self.lexicon.zones.role(p.PLAYED), p.ANYONE)
        cards = cards._replace(is_other=cards.is_other or bool(self.take("other")))
        place = Place(p.VIEWED) if self._takes_viewed("revealed", "set aside") else None
        if self.take("copy", "copies"):
            like = p.IT if self.take(*(f"of {word}" for word in IT_WORDS)) else p.THIS
            self.take("of this card", "of this")
            if like == p.IT:
                self.refer_to(p.IT)
            cards = cards._replace(like=like)
        if marked := self._counter_as_adjective():
            cards = cards._replace(limits=((marked, Bound(GREATER, 0)),))
        cards = cards._replace(sorts=self._sorts())
        self.take("cards", "card", "tokens", "token")
        if self.at == start and p.VIEWED not in self.known and not self.sees("owned"):
            self.refuse("'card' or a word of the sheet")
        while True:
            if limit := self._limit():
                cards = cards._replace(limits=(*cards.limits, limit))
            elif self.take("other than", "except", "that is not", "that isnt"):
                self.take("a")
                others = [sort._replace(is_not=True) for sort in self._sorts()]
                is_other = cards.is_other or bool(self.take("this"))
                cards = cards._replace(sorts=(*cards.sorts, *others), is_other=is_other)
            elif self.take("at random"):
                cards = cards._replace(how=p.RANDOM)
            elif owner := self.take(*OWNERS):
                whose, usual = OWNERS[owner], p.PLAYED
            elif isinstance(usual, Place) and usual.whose == p.ANYONE and self.take(*IN_PLAY):
                place = usual
            elif place is None and (place := self._where()):
                continue
            elif not self.take("of your choice", "of their choice"):
                break
        if place is None:
            place = self.own(usual) if isinstance(usual, str) else usual
        return cards._replace(place=place._replace(whose=whose or place.whose))

    def _owner_before_noun(self) -> str:
        if self.take("rival 's", "rivals 's", "rival"):
            return p.RIVALS
        if self.take("friendly"):
            return p.YOU
        start, chosen_first = self.at, self.chosen_first
        self.take("of")
        whose = self.whose()
        self.at = self.at if whose else start
        if self.chosen_first is not None and self.chosen_first is not chosen_first:
            whose, self.chosen_first = (
                self.chosen_first.players,
                chosen_first,
            )  # the pick says whose
        return whose

    def _counter_as_adjective(self) -> str | None:
        """Take a word such as "damaged", for the copies that have some of that counter."""
        names = self.lexicon.copy_counters
        return self.take_from({stem(name + end): name for name in names for end in ("", "d", "ed")})

    def _takes_viewed(self, *phrases: str) -> bool:
        if not self.take(*phrases):
            return False
        self.refer_to(p.VIEWED)
        return True

    def _where(self) -> Place | None:
        if self._takes_viewed(*VIEWED_WORDS, "revealed", "set aside"):
            self.take("this way")
            return Place(p.VIEWED)
        if self.take("you own", "that you own", "owned"):
            return Place(p.OWNED)
        if self.take("they own", "that they own"):
            self.refer_to(p.THEY)
            return Place(p.OWNED, p.THEY)
        if self.take("you have in play", "played this turn", "you have played", "played", *IN_PLAY):
            return Place(self.lexicon.zones.role(p.PLAYED))
        if self.sees("in any order") or not self.take("from", "in"):
            return None
        chosen_first, place = self.chosen_first, self.need_place()
        is_in_play = place.zone == self.lexicon.zones.roles.get(p.PLAYED)
        if is_in_play and self.chosen_first is not None and self.chosen_first is not chosen_first:
            place, self.chosen_first = place._replace(whose=self.chosen_first.players), chosen_first
        return place

    def _sorts(self) -> tuple[Sort, ...]:
        sorts: list[Sort] = []
        while True:
            is_not = bool(self.take("non"))
            word = self._sort_word(may_be_new=is_not or not sorts)
            if word is None:
                return tuple(sorts)
            words = [word]
            while self.sees("or") and (word := self._further_sort_word()):
                words.append(word)
            sorts.append(Sort(tuple(words), is_not))

    def _further_sort_word(self) -> str | None:
        start = self.at
        self.take("or a", "or")
        word = self._sort_word(may_be_new=False)
        if word is None or self.peek()[:1].isdecimal():
            self.at = start
            return None
        return word

    def _sort_word(self, may_be_new: bool) -> str | None:
        """A word that is new may be of a card that an edit adds, so it is checked later."""
        start = self.at
        if self.peek()[:1] in ('"', "\u201c", "\u201e"):
            self.at += 1
            self.sorts.append(self.typed_since(start)[1:-1])
            return self.sorts[-1]
        known = self.take_from(self.lexicon.sorts)
        if self.at == start + 1 and self.tokens[start].kind in GRAMMAR:
            self.at, known = start, None
        is_capital = known and self.peek().isalpha() and self.tokens[self.at].text.istitle()
        if may_be_new and (not known or (is_capital and not self.sees_from(self.lexicon.sorts))):
            while self._is_part_of_name(start):
                self.at += 1
        if self.at == start:
            return None
        typed = self.typed_since(start)
        self.sorts.append(typed)
        return typed

    def _is_part_of_name(self, start: int) -> bool:
        word = self.peek()
        if self.at > start and (stem(word) in self.lexicon.moves or word == "'s"):
            return word == "'s"
        return word.isalpha() and word not in GRAMMAR

    def _limit(self) -> tuple[str, Bound] | None:
        if self.take("costing", "that costs", "that cost", "which costs"):
            column = self.lexicon.columns.role(p.COST)
            return column, self.need_bound(column)
        if not self.take("with a", "with", "of" if self._sees_column(1) else "with"):
            return None
        bound = None if self._sees_column(0) else self.bound("")
        column = self.column()
        self.take("of")
        return column, bound or self.bound(column) or Bound(GREATER, 0)

    def _sees_column(self, ahead: int) -> bool:
        return stem(self.peek(ahead)) in self.lexicon.columns

    def column(self) -> str:
        """Take the name of a column of numbers, or of a counter that copies have."""
        columns = self.lexicon.columns
        return self.take_from(columns) or self.unknown("column", columns.declared)

    def need_bound(self, column: str) -> Bound:
        """Take a `bound` on `column`, or raise BadInput."""
        return self.bound(column) or self.refuse("a number, or a comparison such as 'at least 2'")

    def bound(self, column: str, usual: int = EQUAL) -> Bound | None:
        """Take a comparison such as "3 or less", or "up to 2 more" than the `column` of "it"."""
        outcomes = COMPARISONS.get(self.take(*COMPARISONS))
        self.take("$")
        number, plus = self.number(), None
        if number is None:
            if outcomes is None:
                return None
            number = 0
            plus = self._of_it(column) if column and self.take("it") else self.quantity()
            if self.sees("+", "-", "plus", "minus") and not self._sees_step_after_sign():
                sign = 1 if self.need("+", "-", "plus", "minus") in ("+", "plus") else -1
                number = sign * (self.number() or 0)
        elif column and (way := self.take("more", "less")):
            number, plus = number if way == "more" else -number, self._of_it(column)
            self.take(*(f"than {word}" for word in IT_WORDS))
        elif column and self.take_from(self.lexicon.counters):
            pass  # as in "costing up to 4 coins"
        return Bound(OR_BEYOND.get(self.take(*OR_BEYOND), outcomes or usual), number, plus)

    def _sees_step_after_sign(self) -> bool:
        is_thing = stem(self.peek(2)) in (*self.lexicon.counters, "card")
        return is_thing or not self.peek(1).isdecimal()

    def _of_it(self, column: str) -> Quantity:
        self.refer_to(p.IT)
        return Quantity(p.TOTAL, column, cards=Cards(p.IT))

    def counter(self) -> str | None:
        """Take the name of a counter, unless it is a sort of card here, as in "action card"."""
        start, name = self.at, self.take_from(self.lexicon.counters)
        if name is None and self.is_scoring and self.take("points", "point", "vp"):
            return p.POINTS
        is_sort = name and stem(self.typed_since(start)) in self.lexicon.sorts
        is_one_of = self.sees("or") and stem(self.peek(1)) in self.lexicon.sorts
        if is_sort and (is_one_of or self.sees(*MEANS_CARDS, "you have in", "this turn")):
            self.at = start
            return None
        return name

    def quantity(self, whose: str = "", usual: Place | None = None) -> Quantity:
        """Take a phrase for a number. Unless it says, it is of `whose`, or of cards in `usual`."""
        self.take("the number of", "number of", "the amount of", "the")
        if count := self.take_from(self.lexicon.counts):
            return Quantity(p.CALL, count.says, whose or self.doer, function=count.counts)
        if self.take("its"):
            return self._of_it(self.column())
        if self.take("this card 's", "this 's"):
            return Quantity(p.TOTAL, self.column(), cards=Cards(p.THIS))
        start = self.at
        owner = self.whose() or whose or self.doer
        if total := self._total(owner):
            return total
        if counter := self.counter():
            self.take("that you have", "you have", "left")
            return Quantity(p.COUNTER, counter, owner)
        if self.sees_from(self.lexicon.zones) and not self.sees_from(self.lexicon.sorts):
            place = self.need_place()._replace(whose=owner)
            self.take("size")
            return Quantity(p.NUMBER, cards=Cards(place=place))
        self.at = start
        kinds = self.take("different", "differently named", "kinds of", "kind of")
        return Quantity(p.KINDS if kinds else p.NUMBER, cards=self._counted(whose, usual))

    def _total(self, owner: str) -> Quantity | None:
        start = self.at
        self.take("total")
        column = self.take_from(self.lexicon.columns)
        is_sort = column and stem(self.typed_since(start)) in self.lexicon.sorts
        if column and self.sees("in") and not is_sort:
            self.take("in")
            return Quantity(p.TOTAL, column, cards=Cards(place=self.need_place()))
        if column and self.take("of", "on"):
            return Quantity(p.TOTAL, column, cards=self.reference() or self._counted("", None))
        if column and not is_sort and stem(column) not in self.lexicon.counters:
            return Quantity(p.TOTAL, column, cards=Cards(place=self._usual_place(owner)))
        self.at = start
        return None

    def _usual_place(self, whose: str) -> Place:
        role = p.SCORED if self.is_scoring else p.PLAYED
        return Place(self.lexicon.zones.roles.get(role, p.OWNED), whose)

    def _counted(self, whose: str, usual: Place | None) -> Cards:
        self.take("all", "the")
        whose, doer = whose or self.doer, self.doer
        is_plain = self.sees("card", "cards") and not self.is_scoring
        self.doer = whose
        cards = self.cards(usual or (p.HAND if is_plain else self._usual_place(whose)))
        self.doer = doer
        self.take("that you have", "you have")
        if self.take(*PICKED_WORDS):
            self.refer_to(p.IT)
            self.take("this way")
            return cards._replace(how=p.IT, place=Place())
        return cards

    def reference(self) -> Cards | None:
        """Take a word for cards that need no picking, such as "this" or "the rest"."""
        if self.take("this"):
            if not self.take("card") and self.peek() not in GRAMMAR:
                self._take_noun_of_reference()
            return Cards(p.THIS)
        if self._takes_viewed("the rest", "the others", "the other"):
            return Cards(place=Place(p.VIEWED))
        if (
            self.sees("that")
            and self.peek(1) not in GRAMMAR
            and self.peek(1) not in ("many", "much")
        ):
            self.take("that")
            self._take_noun_of_reference()
        elif not self.take(*IT_WORDS):
            return None
        self.refer_to(p.IT)
        return Cards(p.IT)

    def _take_noun_of_reference(self) -> None:
        if stem(self.peek()) not in self.lexicon.moves:
            self.take_from(self.lexicon.sorts)

    def condition(self) -> Quantity:
        """Take tests that are joined by "and" or by "or"."""
        tests = [self._test_of_anyone()]
        joiner = self.sees("and", "or")
        while joiner and self.take(joiner):
            tests.append(self._test_of_anyone())
        if self.sees("and", "or"):
            raise BadInput("a condition cannot have both 'and' and 'or'. Write two conditions.")
        return Quantity(p.ANY_TEST if joiner == "or" else p.EVERY_TEST, tests=tuple(tests))

    def _test_of_anyone(self) -> tuple[Quantity, Bound]:
        """A test that speaks of "a rival" holds if it does so for any, and nobody is picked."""
        known, self.chosen_first = self.known.copy(), None
        test = self._test()
        if self.chosen_first is None:
            return test
        self.known.intersection_update(known)
        return Quantity(p.SOME_RIVAL, tests=(test,)), Bound(GREATER, 0)

    def _test(self) -> tuple[Quantity, Bound]:
        if self.sees("it", "that card"):
            return self._test_of_it()
        if self.take("there is", "there are"):
            return self._test_of_having(self.doer, None)
        who = self.take("you", "they", "that player", "a rival")
        if not who:
            quantity = self.quantity()
            self.take("is", "are")
            return quantity, self.need_bound("")
        whose = PLAYERS[who][1]
        if whose == p.RIVALS:
            self.chosen_first, whose = Cards(p.EXACTLY, players=whose), p.THEY
        elif whose == p.THEY:
            self.refer_to(p.THEY)
        is_not = self.take("dont", "do not", "didnt", "did not", "cant", "doesnt", "does not")
        if verb := self.take(
            "have", "has", "hold", "holds", "control", "controls", "own", "reveal"
        ):
            usual = {"own": Place(p.OWNED, whose), "reveal": Place(p.SHOWN, whose)}.get(verb)
            if role := {"hold": p.HAND, "control": p.PLAYED}.get(verb.removesuffix("s")):
                usual = Place(self.lexicon.zones.role(role), whose)
            if self.take("played"):
                usual = Place(self.lexicon.zones.role(p.PLAYED), whose)
            quantity, bound = self._test_of_having(whose, usual)
            self.take("this turn")
            return quantity, negated(bound) if is_not else bound
        if not is_not:
            self.need("have", "do", "did", "does")
        self.refer_to(p.DID)
        return Quantity(p.DID), Bound(EQUAL, 0 if is_not else 1)

    def _test_of_it(self) -> tuple[Quantity, Bound]:
        self.take("it", "that card")
        self.refer_to(p.IT)
        if self.take("costs"):
            column = self.lexicon.columns.role(p.COST)
            return self._of_it(column), self.need_bound(column)
        is_not = "n" in self.need("is not", "is", "isnt", "'s not", "'s", "was")
        self.take("a")
        cards = Cards(p.IT, like=p.NAMED) if self._takes_named() else self.cards(Place(), p.IT)
        return Quantity(p.NUMBER, cards=cards), Bound(EQUAL if is_not else GREATER, 0)

    def _takes_named(self) -> bool:
        if not self.take("the named card"):
            return False
        self.refer_to(p.NAMED)
        return True

    def _test_of_having(self, whose: str, usual: Place | None) -> tuple[Quantity, Bound]:
        if self.take("the most", "most"):
            quantity = self.quantity(whose, usual)
            self.take("of any player")
            return Quantity(p.LEAD, tests=((quantity, Bound(GREATER, 0)),)), Bound(GREATER, 0)
        if way := self.take(
            *(each for each in ("more", "fewer", "less") if self.peek(1) != "than")
        ):
            start = self.at
            quantity = self.quantity(whose, usual)
            self.need("than")
            other = self.players() or self.refuse("a player, such as 'each rival'")
            end, self.at = self.at, start
            theirs = self.quantity(other.players, usual and usual._replace(whose=other.players))
            self.at = end
            self.take("do", "does")
            if other.players not in (p.YOU, p.THEY):
                lead = Quantity(p.LEAD, tests=((quantity, Bound(GREATER, 0)),))
                return lead, Bound(GREATER if way == "more" else LESS, 0)
            return quantity, Bound(GREATER if way == "more" else LESS, 0, theirs)
        if like := (self._takes_named() and p.NAMED) or (self.take("it", "that card") and p.IT):
            self.refer_to(p.IT)
            hand = Place(self.lexicon.zones.role(p.HAND), whose)
            cards = Cards(place=(self._where() or usual or hand)._replace(whose=whose), like=like)
            return Quantity(p.NUMBER, cards=cards), Bound(GREATER, 0)
        usual_outcomes = EQUAL if self.sees("0") else GREATER | EQUAL
        bound = Bound(EQUAL, 0) if self.take("no") else self.bound("", usual_outcomes)
        if bound is None:
            self.take("a", "any")
        quantity = self.quantity(whose, usual)
        beyond = OR_BEYOND.get(self.take(*OR_BEYOND))
        bound = bound or Bound(GREATER | EQUAL, 1)
        return quantity, bound._replace(outcomes=beyond or bound.outcomes)


def negated(bound: Bound) -> Bound:
    """Return the bound that is met whenever `bound` is not."""
    return bound._replace(outcomes=bound.outcomes ^ ANY_OUTCOME)


def check_sorts(words: Collection[str], sorts: Collection[str], lexicon: Lexicon) -> None:
    """Raise BadInput if one of `words` is none of the `sorts` that a sheet has."""
    stems = {stem(sort) for sort in sorts}
    for word in words:
        if stem(word) not in stems:
            valid = [*sorts, *lexicon.counters.declared, *lexicon.zones.declared, "card"]
            unknown = quoted(Token("", word, 0))
            raise BadInput(
                f"no card, kind of card or counter is called {unknown}. {hint(word, valid)}"
            )
