"""A game in progress, as its author writes it with the kit."""

from collections.abc import Callable, Iterable
from operator import index
from types import FunctionType, GeneratorType
from typing import Any, Final, cast, final

from mypy_extensions import i64, mypyc_attr

from simkit.engine.chance import Chance
from simkit.engine.ints import Ints
from simkit.engine.log import NOBODY
from simkit.engine.state import State, Stepper
from simkit.errors import EndlessMove, GameMistake
from simkit.kit import turns
from simkit.kit.action_codes import argument_count, done_code, is_done
from simkit.kit.agenda import Call
from simkit.kit.assignments import wrong_assignment
from simkit.kit.card import Card
from simkit.kit.components import Components
from simkit.kit.copies import Copy
from simkit.kit.copying import OWN_ATTRIBUTES, copy_attributes
from simkit.kit.giveaways import note_giveaways
from simkit.kit.looks import NO_LOOKS
from simkit.kit.observation import (
    ENDING,
    QUESTION,
    UNKNOWN,
    as_plain_data,
    observe_dice,
    observe_opening,
    observe_parts,
    observe_question,
)
from simkit.kit.parts import PerSeatCounter
from simkit.kit.questions import ANY_NUMBER, Question, is_out, question_on
from simkit.kit.standard import calls
from simkit.kit.table_class import location_of
from simkit.kit.zones import Zone

MOST_REDEALS: Final = 64  # of a sample that has proved impossible, before it is given up


@mypyc_attr(allow_interpreted_subclasses=True)
class Table(State):
    """One game in progress. Subclass it to write a game's rules.

    Declare the zones, counters and dice in the body of the class. Then write `set_up`,
    `legal_moves`, one method for each move, and `score`. Keep anything else, such as a board, in
    ordinary attributes that `set_up` makes. Everyone can see those, so a secret must be a card, a
    die or a choice that is made together.

    It is a `State`, so it has `seats`, `seat` and `turn`, and it can define `tiebreak`, `team_of`,
    `has_won` and `role_of`.
    """

    def __init__(self, components: Components) -> None:
        super().__init__(components.setup.seats)
        self._components = components
        self._attributes: dict[str, Any] = vars(self)
        # While seats choose together: who chooses, what they have chosen so far, and what follows.
        self._choosers: list[int] = []
        self._choices: list[int] = []
        self._then = ""

    def set_up(self) -> None:
        """Put the cards into their zones, shuffle and deal. Every table must define this."""
        raise NotImplementedError

    def legal_moves(self) -> Iterable[Any]:
        """Yield each move that `self.seat` may make now. Every table must define this.

        Yield a move's method without calling it, followed by any arguments: `yield self.rest`, or
        `yield self.play, card`. The same move may be yielded twice. Change nothing here.
        """
        raise NotImplementedError

    def score(self, seat: i64) -> i64:
        """Return the points of `seat`. By default they are its counter named `points`."""
        return index(vars(self)["points"][seat])

    @property
    def rules(self) -> Any:
        """The rule values, an instance of the game's `values`."""
        return self._components.setup.rules

    @property
    def cards(self) -> list[Any]:
        """One of each kind of card, in the order of the card sheet."""
        return self._components.setup.sheet.rows.copy()

    @property
    def level(self) -> str | None:
        """The level of the automata, which sits last, or None if there is none."""
        return self._components.setup.level

    @property
    def chance(self) -> Chance:
        """The stream for any luck that is neither a shuffle nor a roll."""
        return self._components.chance

    def card_named(self, name: object) -> Any:
        """Return the card that has this `name`, or the card of a side that has an effect."""
        sheet = self._components.setup.sheet
        return sheet.rows[sheet.number_of(name)]

    def side_of(self, seat: int) -> Any:
        """Return the row of the game's `side_sheet` that `seat` plays, or None for the automata."""
        sides = self._components.opening.sides
        if not sides:
            raise GameMistake("the game has no sides. Give its kit.Game a line `side_sheet = ...`")
        return None if self.level and seat == len(sides) else sides[seat]

    def fill_deck(self, zone: Any) -> None:
        """Put the deck of a seat's side into that seat's `zone`. Shuffle it afterwards."""
        decks = self._components.opening.decks
        if not isinstance(zone, Zone) or zone.owner == NOBODY:
            raise GameMistake("fill_deck takes the zone of one seat, as in self.deck[seat]")
        if not decks:
            raise GameMistake("fill_deck needs the game's `side_sheet` or `deck_building`")
        if zone.owner < len(decks):
            deck: dict[str, int] = decks[zone.owner]
            for card, name in enumerate(self._components.setup.sheet.names):
                zone.add_card(card, deck.get(name, 0))

    def role_of(self, seat: i64) -> str | None:
        """Return the name of the role that `seat` has. By default that is its side, if any."""
        sides = self._components.opening.sides
        return str(sides[seat]) if seat < len(sides) else None

    def pass_around(self, zones: Any, step: int = 1) -> None:
        """Have every seat pass all the cards of its zone on at once, as in a draft.

        Args:
            zones: A zone that each seat has, such as `self.hand`.
            step: How many seats on the cards go: 1 to the next seat, and -1 to the one before.
        """
        if not isinstance(zones, tuple):
            raise GameMistake("pass_around takes the zones of all seats, as in self.hand")
        hands: tuple[Zone, ...] = zones
        sizes = [hand.stack.size for hand in hands]
        for hand in hands:
            self._components.log_draft(hand)
        for seat, size in enumerate(sizes):
            hands[seat].move_cards(hands[(seat + step) % len(hands)], size)

    def end_turn(self, next_seat: int | None = None) -> None:
        """Begin the next turn. It is that of `next_seat`, or else of the seat after this one.

        Until a move calls this, the same seat goes on making moves.
        """
        turns.begin_turn(self, turns.next_seat(self) if next_seat is None else next_seat)

    def end_game(self, reason: str = "") -> None:
        """End the game, once the move that calls this has finished.

        Args:
            reason: A sentence on why it ends, such as "The ship has sunk.", for a replay to show.
        """
        self.over = True
        self._components.play.ending = reason

    def knock_out(self, seat: int) -> None:
        """Put `seat` out of a game that has declared `knock_outs`. It gets no more turns.

        The game ends when the seats that are left have no rival, or when none is left.
        """
        counter = self._components.setup.knock_outs
        if not counter:
            raise GameMistake("to knock seats out, declare in the table: out = kit.knock_outs()")
        getattr(self, counter)[seat] = 1
        teams = {self.team_of(each) for each in range(self.seats)}
        teams_left = {self.team_of(each) for each in _seats_left(self, 0)}
        if len(teams_left) < min(len(teams), 2):
            self.end_game()

    def rivals_of(self, seat: int) -> list[int]:
        """Return the seats that play against `seat` and are not out, from the one after it on."""
        team = self.team_of(seat)
        return [other for other in _seats_left(self, seat) if self.team_of(other) != team]

    def choose_together(
        self, then: Callable[[], object] | None = None, seats: Iterable[int] | None = None
    ) -> None:
        """Have several seats each choose one move, none knowing what the others choose.

        `legal_moves` is called for each seat, on the table as it is now. No move is made until all
        have chosen. The moves are then made in the order of `seats`, and that counts as one turn.
        If they can get in each other's way, have each note the choice, and settle it in `then`.

        Args:
            then: A method of this table, to be called after the moves have been made. It can call
                `choose_together` again. Otherwise it is the turn of the first of the `seats`.
            seats: Who chooses. Left out, every seat does.
        """
        begin_choosing(self, "" if then is None else _name_of(self, then), seats)

    def ask(
        self,
        move: Callable[..., object],
        options: Iterable[Any],
        *,
        seat: int | None = None,
        count: int | None = 1,
        may: bool = False,
        where: Callable[[Any], object] | None = None,
        given: Iterable[Any] = (),
        then: Callable[[int], object] | None = None,
    ) -> None:
        """Have a seat pick from some options, and go on by calling a move with each pick.

        The question is put when the method that asks it has returned, after any that it asked
        before. Until then `legal_moves` is not called. A question with no options is left out.

        Args:
            move: A move of this table, which is called with the pick. `self.seat` is then the seat
                that was asked. Afterwards the turn goes on as before.
            options: A zone whose cards the seat can see, or a list of cards, words or numbers.
            seat: Who is asked. Left out, it is the seat to act.
            count: How many to pick, one after another, or None for any number.
            may: Whether the seat may stop sooner, or pick none at all.
            where: Allows only the options for which it is true. With a zone, it is called at once
                for each kind of card in the game.
            given: Further arguments for `move`, which follow the pick.
            then: A method of this table, which is called at the end with the number of picks.
        """
        components = self._components
        if seat is not None and seat not in range(self.seats):
            raise GameMistake(f"there is no seat {seat!r}: seats go from 0 to {self.seats - 1}")
        question = question_on(
            components, self.seat if seat is None else seat, move, options, where, tuple(given)
        )
        question.most = ANY_NUMBER if count is None else count
        question.fewest = i64(0) if may or count is None else question.most
        question.then = "" if then is None else _name_of(self, then)
        components.agenda.add(question)

    def later(self, method: Callable[..., object], *arguments: Any) -> None:
        """Call a method of this table once the questions that have been asked so far are over.

        Args:
            method: The method, as in `self.later(self.end_turn)`.
            *arguments: Cards, numbers or words to call it with. Every seat may know them.
        """
        for argument in arguments:
            if not (argument is None or isinstance(argument, (int, str, Card, Copy))):
                kind = type(argument).__name__
                raise GameMistake(f"later takes cards, whole numbers and words, but not a {kind}")
        self._components.agenda.add(Call(self.seat, _name_of(self, method), arguments))

    def start(self) -> None:
        """For the engine: give the table its parts, and set the game up."""
        components = self._components
        attributes = self._attributes
        attributes.update(components.attributes)
        for name, start in components.setup.counters.items():
            attributes[name] = PerSeatCounter(start) if isinstance(start, list) else start
        components.play.is_setting_up = True
        self.set_up()
        components.play.is_setting_up = False
        self.turn = 1
        for name, value in attributes.items():
            if isinstance(value, Chance):
                raise GameMistake(
                    f"self.{name} keeps a Chance, so bots could see the luck to come. Draw from "
                    "self.chance each time",
                    self._location("set_up"),
                )
        _do_tasks(self)
        _finish_step(self, "set_up")

    def list_actions(self, out: Ints) -> None:
        """For the engine: add the code of each legal move to `out`, once, in ascending order."""
        _list_actions(self, out)

    def apply(self, action: i64) -> None:
        """For the engine: make the move `action`, or keep it until all have chosen together."""
        _apply(self, action)

    def make_move(self, action: i64) -> None:
        """For the engine: call the method of `action` for the seat to act, there and then."""
        try:
            _make_move(self, action)
            _do_tasks(self)
        except Exception as error:
            if not may_be_impossible(self, error):
                raise

    def uses(self, action: i64, card: i64) -> bool:
        """For the engine: return whether `action` names `card`, other than to discard it."""
        codes = self._components.setup.codes
        if card not in codes.cards_of(action):
            return False
        return card in codes.cards_played_by(action) or self._takes_copy(action, card)

    def takes_card(self, action: i64, card: i64) -> bool:
        """For the engine: return whether `action` gets the seat a `card` from elsewhere."""
        return self._takes_copy(action, card)

    def log_offers(self, actions: Ints) -> None:
        """For the engine: record the cards that the seat could take with its legal `actions`."""
        if actions.size == 1:  # what a seat cannot refuse is no offer
            return
        components, seat = self._components, self.seat
        question = components.agenda.asking
        if isinstance(question, Question) and not question.can_take:
            return
        log, choices = components.play.log, components.play.choices
        for position in range(actions.size):
            action = actions.at(position)
            for card in components.setup.codes.cards_of(action):
                copy = choices.copy_on_offer(card)
                if log.has_offer(seat, card, copy) or not components.copies_on_offer(seat, card):
                    continue
                # With a copy of its own as well, only making the move tells playing from taking.
                if not components.copies_owned(seat, card) or self._takes_copy(action, card):
                    log.offer(seat, card, copy)

    def census(self) -> dict[str, int]:
        """For the engine: return how many copies of each card lie in the zones."""
        return self._components.census()

    def observe(self, seat: i64) -> dict[str, Any]:
        """For the engine: return all that `seat` knows, by the names of the attributes."""
        seen: dict[str, Any] = {"seat": self.seat, "turn": self.turn}
        seen.update(observe_parts(self._components, seat))
        seen.update(self._observe_attributes(seat))
        if self._components.play.ending:
            seen[ENDING] = self._components.play.ending
        return seen

    def observe_without_zones(self, seat: i64) -> dict[str, Any]:
        """For the engine: return what `seat` knows of the dice, the counters and the rest."""
        seen = observe_dice(self._components, seat)
        seen.update(self._observe_attributes(seat))
        return seen

    def _observe_attributes(self, seat: i64) -> dict[str, Any]:
        components = self._components
        seen = observe_opening(components)
        for name, value in vars(self).items():
            if name not in OWN_ATTRIBUTES and name not in components.attributes:
                seen[name] = as_plain_data(value)
        question = components.agenda.asking
        if isinstance(question, Question):
            seen[QUESTION] = observe_question(components, question)
        elif self._choosers:
            chosen: dict[int, str] = {}
            for position, action in enumerate(self._choices):
                chooser = self._choosers[position]
                is_known = seat in (chooser, NOBODY)
                words = str(components.setup.codes.describe(action))
                chosen[chooser] = words if is_known else UNKNOWN
            seen["choices"] = chosen
        return seen

    def redeal(self, seat: i64, chance: Chance) -> None:
        """For the engine: draw from `chance` the cards, dice and choices hidden from `seat`."""
        for _redeal in range(MOST_REDEALS):
            self._components.redeal(seat, chance)
            if _choose_again(self, seat, chance):
                return

    def copy(self) -> "Table":
        """For the engine: return an independent copy that logs nothing."""
        old = self._components
        new = old.copy()
        table_class: Any = type(self)
        clone: Table = table_class(new)
        clone.keep_pace(self)
        clone._choosers = self._choosers.copy()
        clone._choices = self._choices.copy()
        clone._then = self._then
        copy_attributes(self, clone, old, new)
        return clone

    def __copy__(self) -> "Table":
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> "Table":
        return self.copy()

    def _takes_copy(self, action: i64, card: i64) -> bool:
        """Return whether `card` is on offer, and the seat owns more copies after `action`."""
        if self._components.copies_on_offer(self.seat, card) == 0:
            return False
        after = self.copy()
        after.make_move(action)
        owned = self._components.copies_owned(self.seat, card)
        return after._components.copies_owned(self.seat, card) > owned

    def _stepper(self) -> Stepper:
        return TABLE_STEPPER

    def _stop_following(self) -> None:
        self._components.play.knowledge.stop_following()

    def _location(self, method: str) -> str:
        function = getattr(type(self), method, None)  # an answer to an effect has none
        return location_of(function) if isinstance(function, FunctionType) else ""


# Compiled code calls a function several times faster than a method of an author's subclass, so the
# steps that every move takes are functions.


@final
class TableStepper(Stepper):
    """Lists and applies the actions of a table."""

    def list_actions(self, state: State, out: Ints) -> None:
        """Add the legal actions of the table `state` to `out`."""
        _list_actions(cast(Table, state), out)

    def apply(self, state: State, action: i64) -> None:
        """Carry out `action` on the table `state`."""
        _apply(cast(Table, state), action)


TABLE_STEPPER: Final = TableStepper()


def begin_choosing(table: Table, then: str, seats: Iterable[int] | None) -> None:
    """Do on `table` what `Table.choose_together` does with `seats` and the method named `then`."""
    choosers = _seats_left(table, 0) if seats is None else list(seats)
    are_seats = seats is None or len(set(choosers) & set(range(table.seats))) == len(choosers)
    if not choosers or not are_seats:
        raise GameMistake(f"those who choose must be different seats, at least one: {choosers}")
    if table._choosers:
        raise GameMistake(
            "the seats are choosing together already. Call choose_together once, in `then`"
        )
    table._choosers = choosers
    table._then = then


def _list_actions(table: Table, out: Ints) -> None:
    first, components = out.size, table._components
    question = components.agenda.asking
    if question is not None:
        cast(Question, question).list_actions(table, out)
    elif components.imagined_by == NOBODY:
        _list_moves(table, out)
    else:
        _list_imagined_moves(table, out)
    out.sort_and_drop_repeats(first)
    play = components.play
    if play.log.full:
        if out.size - first == 1:
            play.choices.without_choice.add(table.seat)
        else:
            play.choices.without_choice.discard(table.seat)


def _apply(table: Table, action: i64) -> None:
    try:
        _take_step(table, action)
    except Exception as error:
        if not may_be_impossible(table, error):
            raise
        table.over = True
    table._components.play.looks = None


def _take_step(table: Table, action: i64) -> None:
    components = table._components
    if table._choosers and not components.agenda.is_under_way:
        table._choices.append(action)
        if len(table._choices) < len(table._choosers):
            table.seat = table._choosers[len(table._choices)]
        else:
            _make_chosen_moves(table)
        return
    if components.agenda.asking is None and components.play.knowledge.is_followed:
        note_giveaways(table, components, action)
    _make_move(table, action)
    components.play.knowledge.end_move()
    _do_tasks(table)
    _finish_step(table, components.setup.codes.name_of(action))


def _make_chosen_moves(table: Table) -> None:
    components = table._components
    choosers, choices, turn = table._choosers, table._choices, table.turn
    for position, action in enumerate(choices):
        table.seat = choosers[position]
        _make_move(table, action)
    table._choosers, table._choices = [], []
    table.seat, table.turn = choosers[0], turn
    if components.play.log.full:
        components.play.choices.end_moves()
    last_method = table._then or components.setup.codes.name_of(choices[-1])
    if table._then and components.agenda.has_tasks():
        components.agenda.add(Call(table.seat, table._then, ()))
    elif table._then and not table.over:
        getattr(table, table._then)()
    _do_tasks(table)
    table.turn = turn if table.over else turn + 1
    _finish_step(table, last_method)


# A game may keep a promise about hidden cards in an ordinary attribute, and a sample may break it.
# Rules that fail in a sample are therefore not blamed. If they are wrong, a real game will show it.


def may_be_impossible(table: Table, error: Exception) -> bool:
    """Return whether `error` may come of `table` being a sample that no real game can reach."""
    return table._components.imagined_by != NOBODY and not isinstance(error, EndlessMove)


def _try_listing(table: Table, out: Ints) -> bool:
    """Add the legal moves to `out`, and return False if the sample `table` proves impossible."""
    first = out.size
    try:
        _list_moves(table, out)
    except Exception as error:
        if not may_be_impossible(table, error):
            raise
        out.size = first
        return False
    return True


def _list_imagined_moves(table: Table, out: Ints) -> None:
    """Deal an impossible sample again. If that does not help, its only move is to stop."""
    components = table._components
    for _redeal in range(MOST_REDEALS):
        if _try_listing(table, out):
            return
        table.redeal(components.imagined_by, components.chance.split())
    out.add(done_code(0))


def _choose_again(table: Table, seat: i64, chance: Chance) -> bool:
    """Draw anew what the others have chosen in secret, and return whether each could choose."""
    seat_to_act, could_all = table.seat, True
    for position in range(len(table._choices)):
        table.seat = table._choosers[position]
        if table.seat != seat:
            actions = Ints()
            if not _try_listing(table, actions):
                actions.add(done_code(0))
                could_all = False
            actions.sort_and_drop_repeats(0)
            table._choices[position] = actions.at(chance.below(actions.size))
    table.seat = seat_to_act
    return could_all


def _list_moves(table: Table, out: Ints) -> None:
    table._components.play.looks = NO_LOOKS
    first = out.size
    compiled = table._components.setup.list_moves
    if compiled is None:
        _list_interpreted(table, out)
    else:
        compiled(table, out)
    if out.size == first and not table.over:
        raise GameMistake(
            f"legal_moves gave no move when self.seat was {table.seat}, but the game is not "
            "over. Have the move before call self.end_turn() or self.end_game(), or yield a "
            "move for passing",
            table._location("legal_moves"),
        )


def _list_interpreted(table: Table, out: Ints) -> None:
    codes = table._components.setup.codes
    moves: Any = table.legal_moves()
    if not isinstance(moves, list) and not hasattr(moves, "__iter__"):
        raise GameMistake(
            "legal_moves must yield the moves, as in: yield self.play, card",
            table._location("legal_moves"),
        )
    for legal_move in moves:
        try:
            out.add(codes.encode(legal_move))
        except GameMistake as mistake:
            if isinstance(moves, GeneratorType):
                moves.throw(mistake)  # so that its traceback has the line of the yield
            raise GameMistake(str(mistake), table._location("legal_moves")) from None


def _make_move(table: Table, action: i64) -> None:
    components = table._components
    codes = components.setup.codes
    question = cast("Question | None", components.agenda.asking)
    if question is not None:
        question.note_answer(table, action)
        if is_done(action):
            return
    elif is_done(action):
        table.over = True  # a sample that has proved impossible
        return
    if components.play.log.full:
        named, played = codes.cards_of(action), codes.cards_played_by(action)
        components.play.choices.begin_move(table.seat, table.turn, named, played)
    if components.setup.rulebook is not None:
        if question is not None and question.carry_out(table, action):
            return
        if calls.make_move(table, action):
            return
    compiled = components.setup.make_move
    if compiled is not None and compiled(table, action) is True:
        return
    components.may_be_misassigned = True
    method = getattr(table, codes.name_of(action))
    if argument_count(action) == 1:  # the usual case, which needs no list
        method(codes.argument_of(action, 0, components.zones))
    else:
        method(*codes.arguments_of(action, components.zones))


def _seats_left(table: Table, first: int) -> list[int]:
    seats = [(first + later) % table.seats for later in range(table.seats)]
    return [seat for seat in seats if not is_out(table, seat)]


def _do_tasks(table: Table) -> None:
    agenda = table._components.agenda
    if agenda.has_tasks():
        agenda.go_on(table)


def _name_of(table: Table, method: Callable[..., object]) -> str:
    """A position keeps only the name of a method that is to be called, so that it is plain data."""
    name = getattr(method, "__name__", "")
    if getattr(table, name, None) != method:
        raise GameMistake("give a method of the table here, without calling it, as in self.refill")
    return name


def _finish_step(table: Table, method: str) -> None:
    components = table._components
    if components.may_be_misassigned and (mistake := wrong_assignment(table, components)):
        raise GameMistake(f"{method} {mistake}", table._location(method))
    components.may_be_misassigned = components.setup.may_misassign
    if table.over:
        table._components.log_held()
    elif table._choosers and not table._components.agenda.is_under_way:
        table.seat = table._choosers[0]
    elif is_out(table, table.seat):
        table.end_turn()
        _do_tasks(table)
