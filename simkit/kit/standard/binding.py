"""Giving a game the standard words: the parts and moves that they add, and its rulebook."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import ConfigDict

from simkit.errors import BadInput, GameMistake
from simkit.kit.card import Card
from simkit.kit.effects.effect_row import EFFECT
from simkit.kit.effects.program import DONE
from simkit.kit.effects.words import Count, Step, Trigger
from simkit.kit.parts import ZonePart
from simkit.kit.standard import phrases as p
from simkit.kit.standard.language import CardText, StandardLanguage, StandardRow
from simkit.kit.standard.lexicon import Lexicon, hint, sorts_of, stem
from simkit.kit.standard.nouns import check_sorts
from simkit.kit.standard.phrases import Cards, Event
from simkit.kit.standard.rulebook import CardProgram, Listener, Rulebook
from simkit.kit.standard.saying import Moment
from simkit.kit.standard.sentences import HAPPENINGS
from simkit.kit.standard.usual import Usual
from simkit.kit.table_class import MOST_MOVES, Method, TableClass, location_in_class
from simkit.names import normalize_name

ALL_IN_PLAY = " (all in play)"  # ends the verb of a game's own trigger that is fired with no card


class Binding:
    """The standard words of one game.

    Args:
        table: Its subclass of `StandardTable`.
        declared: What that declares.
        cards: Its card sheet.
        words: Its own steps, counts and triggers.

    Attributes:
        language: The words.
        counters: The names of the counters that they can change.
        cards: The cards, as rows whose effects are in that language.
        declared: What the table declares, with what the standard words add.
    """

    def __init__(
        self, table: Any, declared: TableClass, cards: Sequence[Card], words: Sequence[Any]
    ) -> None:
        self._table = table
        _check_declarations(table, declared, words)
        zones = {**declared.zones, p.SHOWN: ZonePart(True, "nobody", ordered=True)}
        lexicon = Lexicon(replace(declared, zones=zones), table.NAMES, table.KEYWORDS, cards, words)
        self.language = StandardLanguage(lexicon, words)
        self.counters = lexicon.counters.declared
        self.cards = self._in_language(cards)
        self._first_answer = len(declared.moves)
        moves = [*declared.moves, *map(_answer, p.ANSWERS)]
        self.declared = replace(declared, zones=zones, moves=moves, standard=self)
        if table.REPLIES_COST and table.REPLIES_COST not in self.counters:
            advice = hint(table.REPLIES_COST, self.counters)
            raise GameMistake(f"REPLIES_COST must name a counter. {advice}")
        if table.REPLIES_COST and p.COST not in lexicon.columns.roles:
            raise GameMistake("REPLIES_COST needs the cards to have a column called cost")

    def _in_language(self, cards: Sequence[Card]) -> list[Card]:
        if not cards or EFFECT not in type(cards[0]).model_fields:
            return list(cards)
        own = type(cards[0])
        members: dict[str, Any] = {"__doc__": own.__doc__, "__module__": own.__module__}
        members["language"] = self.language
        # It has no fields of its own, and pydantic would parse a whole file for their docstrings.
        members["model_config"] = ConfigDict(use_attribute_docstrings=False)
        row: Any = type(
            own.__name__, (own,) if issubclass(own, StandardRow) else (StandardRow, own), members
        )
        return [row.model_construct(card.model_fields_set, **dict(card)) for card in cards]

    def rulebook(self, rows: list[Any], seats: int) -> Rulebook:
        """Return all that effects need to be played by so many `seats` with the cards in `rows`."""
        lexicon = self.language.lexicon
        sorts = [sorts_of(row) for row in rows]
        all_sorts = [word for words in sorts for word in words]

        def rows_with(word: str) -> list[bool]:
            is_exact = normalize_name(word) in map(normalize_name, all_sorts)
            spelling = normalize_name if is_exact else stem
            return [spelling(word) in map(spelling, words) for words in sorts]

        def read(text: str, card: str = "") -> CardProgram:
            try:
                effect = self.language.read(text) if card else self.language.read(text, True)
                check_sorts(effect.sorts, all_sorts, lexicon)
            except BadInput as error:
                if card:
                    raise BadInput(f"the effect of {card}: {error}") from None
                raise GameMistake(f"in {text!r}: {str(error).removesuffix('.')}") from None
            if not card and set(effect.parts) - {effect.usual}:
                raise GameMistake(f"{text!r} is done at once, so it cannot have a trigger")
            program = _program_of(effect, card or text)
            usual.size_up(program)
            return program

        rules = Rulebook(read, rows_with, self._positions_of_zones(seats), lexicon.zones.roles)
        self._name_parts(rules, rows)
        usual = Usual(rules, self._table.WORTHS)
        rules.set_programs([read(getattr(row, EFFECT, ""), row.name) for row in rows])
        for card, row in enumerate(rows):
            self._add_listeners(rules, card, self.language.read(getattr(row, EFFECT, "")))
        rules.moments = [
            move.name in rules.listeners and move.name not in HAPPENINGS
            for move in self.declared.moves[: self._first_answer]
        ]
        staying = (
            [self._table.STAYS_IN_PLAY]
            if isinstance(self._table.STAYS_IN_PLAY, str)
            else self._table.STAYS_IN_PLAY
        )
        try:
            check_sorts(staying or (), all_sorts + list(lexicon.sorts.values()), lexicon)
        except BadInput as error:
            raise GameMistake(f"STAYS_IN_PLAY: {str(error).removesuffix('.')}") from None
        rules.stays = [
            staying is None or any(rules.is_of_sort(card, word) for word in staying)
            for card in range(len(rows))
        ]
        rules.usual = usual.of_cards(self.counters)
        return rules

    def _positions_of_zones(self, seats: int) -> dict[str, list[int]]:
        positions, first = {}, 0
        for name, part in self.declared.zones.items():
            positions[name] = [first + seat * part.per_seat for seat in range(seats)]
            first += seats if part.per_seat else 1
        return positions

    def _name_parts(self, rules: Rulebook, rows: list[Any]) -> None:
        lexicon = self.language.lexicon
        rules.counter_roles, rules.column_roles = lexicon.counters.roles, lexicon.columns.roles
        columns = [name for name in lexicon.columns.declared if rows and name in dict(rows[0])]
        rules.columns = {name: [getattr(row, name) or 0 for row in rows] for name in columns}
        counters = self.declared.counters
        rules.shared_counters = {name for name in counters if not counters[name].per_seat}
        rules.first_answer = self._first_answer
        rules.replies_cost = self._table.REPLIES_COST
        deck, discards = (
            self.declared.zones.get(rules.zone_roles.get(role, "")) for role in (p.DECK, p.DISCARDS)
        )
        rules.reshuffles = bool(
            self._table.RESHUFFLES and deck and discards and deck.per_seat == discards.per_seat
        )

    def _add_listeners(self, rules: Rulebook, card: int, effect: CardText) -> None:
        own = [trigger.name for trigger in self.language.triggers[1:]]
        for moment, start in zip(effect.parts, effect.program.starts, strict=True):
            assert isinstance(moment, Moment)
            event = moment.event
            if event.verb == p.IN_PLAY:
                acts = [step.does for step in effect.steps_used]
                for column in dict.fromkeys(act.name for act in acts if act.verb == p.LAST):
                    rules.auras.setdefault(column, []).append(Listener(card, event, start))
            elif event.verb not in (p.ON_PLAY, p.AT_END, p.AS_A_SET):
                events = [event]
                if event.verb in own:
                    events = [event._replace(verb=event.verb + ALL_IN_PLAY)]
                    events += [] if event.reply else [event._replace(cards=Cards(p.THIS))]
                for each in events:
                    rules.listen(Listener(card, each, start))

    def verb_of(self, moment: str) -> str:
        """Return the verb of the trigger or the move that the game's Python calls `moment`."""
        own = [trigger.name for trigger in self.language.triggers]
        moves = [move.name for move in self.declared.moves[: self._first_answer]]
        if moment not in (*own, *moves, *HAPPENINGS):
            raise GameMistake(
                f"there is no trigger or move {moment!r}. {hint(str(moment), own + moves)}"
            )
        return p.ON_PLAY if moment == p.PLAY else moment


def _check_declarations(table: Any, declared: TableClass, words: Sequence[Any]) -> None:
    if p.SHOWN in (*declared.zones, *declared.counters, *declared.dice):
        raise GameMistake(
            f"the standard words keep cards in '{p.SHOWN}'. Choose another name",
            location_in_class(table, p.SHOWN),
        )
    if len(declared.moves) + len(p.ANSWERS) > MOST_MOVES:
        raise GameMistake(f"a StandardTable has at most {MOST_MOVES - len(p.ANSWERS)} moves")
    if not isinstance(words, list | tuple):
        raise GameMistake("give the words as a list, such as `words = [Step(...)]`")
    for word in words:
        function = word.counts if isinstance(word, Count) else getattr(word, "does", None)
        if not (
            isinstance(word, Trigger) or (isinstance(word, Step | Count) and callable(function))
        ):
            raise GameMistake(
                "each of the `words` must be a Trigger, or a Step or a Count with its function"
            )


def _answer(name: str) -> Method:
    """Return the move `name`, by which a question of an effect is answered. It has no method."""
    first = {p.TARGET: p.TARGET, p.CHOOSE: "option"}.get(name, "card")
    return Method(
        name=name,
        parameters=(first, "owner"),
        fewest_arguments=0,
        words=(),
        discarded=() if name in (p.GAIN, p.PLAY, p.REPLY) else (0,),
        seats=(0, 1) if name == p.TARGET else (1,),
        places=(),
        copies=(0,) if name == p.TARGET else (),
        about="",
        location="",
    )


def _program_of(effect: CardText, title: str) -> CardProgram:
    acts = [step.does for step in effect.steps_used]
    program = CardProgram(
        title, effect.program, acts, [count.counts for count in effect.counts_used]
    )
    for moment, start in zip(effect.parts, effect.program.starts, strict=True):
        assert isinstance(moment, Moment)
        event: Event = moment.event
        if event.cards is None or event.cards.how == p.THIS:
            program.starts[event.verb] = start
    program.on_play = program.starts.get(p.ON_PLAY, DONE)
    program.can_be_played = p.ON_PLAY in program.starts
    program.scores = p.AT_END in program.starts or p.AS_A_SET in program.starts
    return program
