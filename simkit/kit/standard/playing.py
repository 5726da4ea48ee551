"""Playing effects as tasks on a table's agenda: their steps, their questions and their triggers.

An effect goes on at once for as long as nobody need be asked. What it sets off waits until the
move has returned, or until its own next question.
"""

from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.engine.log import NOBODY
from simkit.kit.action_codes import is_done
from simkit.kit.agenda import Task
from simkit.kit.effects.program import (
    CONDITION,
    DONE,
    EACH_PLAYER,
    LOOP,
    NO_COUNT,
    STEP,
    TIMES,
    UNTIL,
    Instruction,
)
from simkit.kit.questions import ANY_NUMBER, NO_ZONE, Question
from simkit.kit.standard import phrases as p, steps
from simkit.kit.standard.phrases import Act, Cards
from simkit.kit.standard.rulebook import Listener
from simkit.kit.standard.scene import NO_SERIAL, NO_THINGS, Happening, Memory, Scene, Thing

MOST_ROUNDS: Final = 200
"""How many triggers, plays by effects and rounds of loops one move sets off. No more happen."""
NO_ACTIONS: Final = vec[i64]()


@final
class Round:
    """A round of the loop at `place`, with so many `left`, or such `seats`. It never changes.

    A round of a loop that repeats until something holds also has the `steps_done` before it.
    """

    def __init__(self, place: i64, left: i64, seats: list[int], steps_done: i64) -> None:
        self.place: Final = place
        self.left: Final = left
        self.seats: Final = seats
        self.steps_done: Final = steps_done


@final
class Run(Task):
    """An effect that is played with `memory`, and has got to `place`.

    Attributes:
        rounds: The loops that it is within, the innermost last.
        starts: The places from which it is played next, as when a card is played twice.
        is_unanswered: Whether it is a card that has been played, and can still be cancelled.
    """

    def __init__(self, memory: Memory, place: i64) -> None:
        super().__init__(memory.seat)
        self.memory: Final = memory
        self.place = place
        self.rounds: list[Round] = []
        self.starts: list[int] = []
        self.is_unanswered = False

    def copy(self) -> Task:
        """Return an effect that can go on independently of this one."""
        return self.copy_run()

    def copy_run(self) -> "Run":
        """Return what `copy` does."""
        clone = Run(self.memory.copy(), self.place)
        clone.rounds, clone.starts = self.rounds.copy(), self.starts.copy()
        clone.is_unanswered, clone.holds_up = self.is_unanswered, self.holds_up
        return clone

    def run(self, table: Any) -> None:
        """Go on with the effect on `table`."""
        self.go_on(Scene(table, self.memory))

    def instruction(self) -> Instruction:
        """Return the instruction that it has got to."""
        return self.memory.program.program.instructions[self.place]

    def go_on(self, scene: Scene) -> None:
        """Play on in `scene` to the end, or until something must be done first."""
        agenda = scene.components.agenda
        self.is_unanswered, self.holds_up = False, True
        while not scene.table.over:
            if self.place == DONE and not self.rounds:
                if self.memory.showing != 0:
                    steps.put_shown_cards_back(scene)
                if not self.starts:
                    return
                self.place = self.starts.pop(0)
            elif agenda.is_held_up():
                agenda.add(self)
                return
            elif self.place == DONE:
                self._begin_round(scene, self.rounds.pop())
            elif question := self._follow(scene, self.instruction()):
                question.reason = self.memory.program.title
                agenda.add(question)
                return

    def _follow(self, scene: Scene, instruction: Instruction) -> Question | None:
        """Do `instruction` and go past it, or return the question that it needs answered."""
        kind = instruction.kind
        if kind == CONDITION:
            holds = instruction.applies_to(scene)
            self.place = instruction.options[0] if holds else instruction.next
        elif kind == LOOP:
            self._begin_loop(scene, instruction)
        elif kind != STEP:
            seat = scene.seat_of(p.THEY if instruction.is_theirs else p.YOU)
            if seat != NOBODY and instruction.applies_to(scene):
                return Options(self, seat, scene)
            self.memory.did, self.place = False, instruction.next
        else:
            return self._do_step(scene, instruction)
        return None

    def _begin_loop(self, scene: Scene, loop: Instruction) -> None:
        seats: list[int] = []
        rounds: i64 = MOST_ROUNDS
        if loop.step == TIMES:
            rounds = loop.amount_for(scene)
        elif loop.step != UNTIL:
            seats = scene.seats_of(p.ANYONE if loop.step == EACH_PLAYER else p.RIVALS)
            rounds = len(seats)
        self._begin_round(scene, Round(self.place, rounds, seats, -1))

    def _begin_round(self, scene: Scene, last: Round) -> None:
        """Begin the round after `last`, or go on after the loop."""
        memory = self.memory
        self.place = last.place
        loop = self.instruction()
        is_over = last.left <= 0
        if loop.step == UNTIL:
            is_over = is_over or last.steps_done == memory.steps_done or scene.count(loop.count) > 0
        if is_over or not _may_go_on(scene):
            self.place = loop.next
            return
        if last.seats:
            memory.they = last.seats[len(last.seats) - last.left]
        self.rounds.append(Round(last.place, last.left - 1, last.seats, memory.steps_done))
        self.place = loop.options[0]

    def _do_step(self, scene: Scene, instruction: Instruction) -> Question | None:
        act = self.memory.program.acts[instruction.step]
        amount, doer = instruction.amount_for(scene), scene.seat_of(act.doer)
        cards = act.cards
        if doer == NOBODY or (amount == 0 and instruction.count != NO_COUNT):
            self.finish_step(scene, act, [])
        elif cards is None:
            self._do_without_cards(scene, act, doer, amount)
        else:
            pick = Pick(self, doer, scene, amount)
            pick.take_what_is_settled(scene, cards)
            if pick.needs_answer(scene.table):
                set_off(scene)
                return pick
            self.finish_step(scene, act, pick.taken)
        return None

    def _do_without_cards(self, scene: Scene, act: Act, doer: i64, amount: i64) -> None:
        memory, verb = self.memory, act.verb
        is_done = True
        if verb == p.ADD:
            change = steps.add(scene, act.name, doer, act.sign * amount)
            is_done = change == act.sign * amount
            memory.many = -change if act.sign < 0 else memory.many
        elif verb == p.CALL:
            seat, scene.table.seat = scene.table.seat, doer
            turn = scene.table.turn
            is_done = act.function(scene.table, doer, amount) is not False
            scene.table.seat = seat if scene.table.turn == turn else scene.table.seat
        elif verb == p.CANCEL or verb == p.IGNORE:
            is_done = _answer_the_play(scene, verb, doer)
        else:
            targets, sources = scene.zones_of(act.to), scene.zones_of(act.source)
            is_done = bool(targets) and (verb == p.SHUFFLE or bool(sources))
            if verb == p.DRAW:
                drawn = steps.draw(scene, doer, sources[0], targets[0], amount) if is_done else []
                self.finish_step(scene, act, [scene.remembered(thing) for thing in drawn])
                return
            if verb == p.SHUFFLE:
                for at in targets:
                    scene.zone(at).shuffle()
            elif is_done and sources[0] != targets[0]:
                scene.zone(sources[0]).swap(scene.zone(targets[0]))
        self._go_past_step(scene, is_done)

    def finish_step(self, scene: Scene, act: Act, taken: list[Thing]) -> None:
        """Note in `scene` that `act` has been done to the things `taken`, and go past it."""
        memory, cards = self.memory, act.cards
        if cards is not None and cards.how != p.IT and cards.how != p.THIS:
            whose = cards.players or cards.place.whose
            if cards.how != p.ALL and (whose == p.RIVALS or whose == p.ANYONE):
                memory.they = taken[-1].seat if taken else NOBODY
        if cards is None or cards.place.zone or (taken and not cards.players):
            memory.picked = [thing for thing in taken if not thing.is_player()]
        if act.verb != p.ADD and (cards is None or not cards.players):
            memory.many = len(taken)
        self._go_past_step(scene, len(taken) > 0)

    def _go_past_step(self, scene: Scene, is_done: bool) -> None:
        self.memory.did = is_done
        self.memory.steps_done += 1 if is_done else 0
        self.place = self.instruction().next
        set_off(scene)


@final
class Pick(Question):
    """Doing the step that `effect` has got to, with `amount`, to what `seat` picks in `scene`.

    Attributes:
        taken: What it has been done to so far. The list is replaced, never changed.
    """

    def __init__(self, effect: Run, seat: i64, scene: Scene | None, amount: i64) -> None:
        act = effect.memory.program.acts[effect.instruction().step]
        move = i64(0) if scene is None else scene.rules.move_for(_answer_to(act))
        super().__init__(seat, move, NO_ZONE, NO_ACTIONS)
        self.effect: Final = effect
        self.act: Final = act
        self.amount: Final = amount
        self.taken = NO_THINGS
        self.can_take = act.verb == p.GAIN

    def copy(self) -> Task:
        """Return a question that can be answered independently of this one."""
        clone = Pick(self.effect.copy_run(), self.seat, None, self.amount)
        clone.taken = self.taken
        return self.copy_to(clone)

    def take_what_is_settled(self, scene: Scene, cards: Cards) -> None:
        """Do the step in `scene` to those of the `cards` about which there is nothing to ask."""
        how = cards.how
        number: i64 = cards.number or self.amount
        self.most = number if number > 0 and how != p.ALL else i64(ANY_NUMBER)
        is_free = self.act.may or how == p.UP_TO or how == p.ANY
        self.fewest = i64(0) if is_free else self.most
        if how == p.TOP:
            for at in scene.zones_of(cards.place):
                self._take_from_top(scene, at, number)
        elif how == p.ALL or ((how == p.IT or how == p.THIS) and not is_free):
            for thing in [scene.remembered(each) for each in scene.find(cards)]:
                self._take(scene, scene.recalled(thing))
        elif how == p.RANDOM or not self._can_see(scene, cards):
            while self.given < number and (things := self._fitting(scene, cards)):
                self.given += 1
                self._take(scene, things[scene.components.chance.below(len(things))])
        else:
            if how == p.IT or how == p.THIS:
                self.most = len(scene.find(cards))
            while self.given < self.fewest and len(things := self.things(scene)) == 1:
                self.given += 1
                self._take(scene, things[0])
            return
        self.most = self.given

    def _take_from_top(self, scene: Scene, at: i64, number: i64) -> None:
        stays: i64 = 0  # those that the step has left where they were
        for _card in range(number):
            if steps.refill(scene, at) and stays < scene.zone(at).stack.size:
                size = scene.zone(at).stack.size
                self._take(scene, scene.at(at, size - 1 - stays))
                stays += 1 if scene.zone(at).stack.size == size else 0

    def _fitting(self, scene: Scene, cards: Cards) -> list[Thing]:
        taken = [scene.recalled(thing) for thing in self.taken]
        things = scene.find(cards)
        for one in taken:
            things = [thing for thing in things if one is None or not thing.is_same(one)]
        return things

    def _can_see(self, scene: Scene, cards: Cards) -> bool:
        """A seat may search its own deck. From other cards that it cannot see, chance picks."""
        for at in scene.zones_of(cards.place):
            zone = scene.zone(at)
            if at == scene.rules.deck.of(self.seat):
                zone.reveal(to=self.seat)
            if not zone.stack.is_seen_by(self.seat):
                for place in range(zone.stack.size):
                    if not scene.is_known(scene.at(at, place), self.seat):
                        return False
        return True

    def things(self, scene: Scene) -> list[Thing]:
        """Return what the seat can pick in `scene`, with one of any copies that are alike."""
        cards = self.act.cards
        assert cards is not None
        things: list[Thing] = []
        codes: list[int] = []
        for thing in scene.find(cards, self.taken):
            is_there = thing.zone != NO_ZONE or not (cards.how == p.IT or cards.how == p.THIS)
            if is_there and scene.is_known(thing, self.seat) and self._can_take(scene, thing):
                code = self.code_of(scene, thing)
                if code not in codes:
                    codes.append(code)
                    things.append(thing)
        return things

    def _can_take(self, scene: Scene, thing: Thing) -> bool:
        if self.act.verb != p.DAMAGE or thing.is_player():
            return True
        health = scene.rules.columns.get(scene.rules.column_roles.get(p.HEALTH, ""))
        return health is None or health[thing.card] > 0

    def code_of(self, scene: Scene, thing: Thing) -> i64:
        """Return the action by which `thing` is picked in `scene`."""
        setup = scene.components.setup
        if thing.is_player():
            return setup.codes.encode_answer(self.move, [thing.seat])
        if thing.serial != NO_SERIAL:
            return setup.codes.encode_answer(self.move, [scene.copy_of(thing)])
        card = setup.sheet.rows[thing.card]
        cards = self.act.cards
        whose = "" if cards is None else cards.place.whose
        has_owner = thing.seat != NOBODY and (whose == p.RIVALS or whose == p.ANYONE)
        return setup.codes.encode_answer(self.move, [card, thing.seat] if has_owner else [card])

    def answers(self, table: Any) -> vec[i64]:
        """Return the action for each thing that can be picked on `table`."""
        scene = Scene(table, self.effect.memory)
        return vec[i64]([self.code_of(scene, thing) for thing in self.things(scene)])

    def thing_of(self, scene: Scene, action: i64) -> Thing | None:
        """Return what `action` picks in `scene`."""
        for thing in self.things(scene):
            if self.code_of(scene, thing) == action:
                return thing
        return None

    def carry_out(self, table: Any, action: i64) -> bool:
        """Do the step on `table` to what `action` picks."""
        scene = Scene(table, self.effect.memory)
        thing = self.thing_of(scene, action)
        if thing is not None and not self.can_take and scene.components.play.log.full:
            scene.components.play.choices.claim(self.seat, thing.card)  # it is no wish for one
        self._take(scene, thing)
        set_off(scene)
        return True

    def _take(self, scene: Scene, thing: Thing | None) -> None:
        if thing is None:
            return
        if self.act.verb != p.PLAY:
            thing = steps.do_to(scene, self.act, self.seat, thing, self.amount)
        elif thing.zone != NO_ZONE and _may_go_on(scene):
            start = scene.rules.programs[thing.card].on_play
            thing = play(scene, thing, self.seat, [start] * self.act.times, False)
        else:
            return
        if thing is not None:
            self.taken = [*self.taken, scene.remembered(thing)]

    def run(self, table: Any) -> None:
        """Go on with the effect on `table`."""
        scene = Scene(table, self.effect.memory)
        self.effect.finish_step(scene, self.act, self.taken)
        self.effect.go_on(scene)


@final
class Options(Question):
    """The choice or the price that `effect` has got to, which `seat` settles in `scene`.

    An option in which nothing happens is taken by being done. If there is just one other, the
    move for it is `ACCEPT`.
    """

    def __init__(self, effect: Run, seat: i64, scene: Scene | None) -> None:
        instruction = effect.instruction()
        actions, move = vec[i64](), i64(0)
        options = [at for at, start in enumerate(instruction.options) if start != instruction.next]
        if scene is not None:
            setup, this = scene.components.setup, effect.memory.this
            move = scene.rules.move_for(p.ACCEPT if len(options) == 1 else p.CHOOSE)
            for option in options:
                label = instruction.labels[option]
                words: list[Any] = [label if setup.codes.has_word(label) else option + 1]
                if len(options) == 1:
                    words = [] if this is None else [setup.sheet.rows[this.card]]
                actions = append(actions, setup.codes.encode_answer(move, words))
        super().__init__(seat, move, NO_ZONE, actions)
        self.effect: Final = effect
        self.fewest = i64(1) if len(options) == len(instruction.options) else i64(0)
        self.can_take = False
        self.options = [instruction.labels[option] for option in options]
        self._starts: Final = [instruction.options[option] for option in options]
        self._codes = list(actions)
        self._chosen: i64 = instruction.next

    def copy(self) -> Task:
        """Return a question that can be answered independently of this one."""
        clone = Options(self.effect.copy_run(), self.seat, None)
        clone._codes, clone._chosen = self._codes, self._chosen
        return self.copy_to(clone)

    def start_of(self, action: i64) -> i64:
        """Return the place at which the effect goes on after `action`."""
        return self._chosen if is_done(action) else self._starts[self._codes.index(action)]

    def carry_out(self, table: Any, action: i64) -> bool:
        """Note the option that `action` takes on `table`."""
        self._chosen = self.start_of(action)
        return True

    def run(self, table: Any) -> None:
        """Go on with the effect on `table`."""
        self.effect.memory.did, self.effect.place = self.given > 0, self._chosen
        self.effect.run(table)


@final
class Replies(Question):
    """The chance for `seat` to answer `happening` with the card of one of some `listeners`.

    It is the move `move`. Every seat that might hold such a card gets one, so it tells nothing.
    """

    def __init__(
        self, seat: i64, move: i64, happening: Happening, listeners: list[Listener]
    ) -> None:
        super().__init__(seat, move, NO_ZONE, NO_ACTIONS)
        self._happening: Final = happening
        self._listeners: Final = listeners
        self.fewest, self.can_take = 0, False

    def copy(self) -> Task:
        """Return a question that can be answered independently of this one."""
        return self.copy_to(Replies(self.seat, self.move, self._happening, self._listeners))

    def answers(self, table: Any) -> vec[i64]:
        """Return the action for each reply that the seat holds on `table`, and can pay for."""
        actions = vec[i64]()
        for listener in self._listeners:
            scene = _scene_for(table, listener.card, self.seat)
            hand = scene.zone(scene.rules.hand.of(self.seat))
            place = hand.stack.highest_place_of(listener.card)
            if place >= 0 and self._can_pay(scene, listener):
                setup = scene.components.setup
                card = setup.sheet.rows[listener.card]
                actions = append(actions, setup.codes.encode_answer(self.move, [card]))
        return actions

    def _price(self, scene: Scene, listener: Listener) -> i64:
        if listener.event.reply != p.PLAY or not scene.rules.replies_cost:
            return 0
        return scene.value_of(self._in_hand(scene, listener), scene.rules.column_roles[p.COST])

    def _can_pay(self, scene: Scene, listener: Listener) -> bool:
        price = self._price(scene, listener)
        return price <= 0 or price <= scene.counter(scene.rules.replies_cost, self.seat)

    def _in_hand(self, scene: Scene, listener: Listener) -> Thing:
        hand = scene.rules.hand.of(self.seat)
        return scene.at(hand, scene.zone(hand).stack.highest_place_of(listener.card))

    def listener_of(self, table: Any, action: i64) -> Listener:
        """Return the reply that `action` makes on `table`."""
        card = table._components.setup.codes.first_card_of(action)
        return next(listener for listener in self._listeners if listener.card == card)

    def carry_out(self, table: Any, action: i64) -> bool:
        """Make the reply of `action` on `table`."""
        listener = self.listener_of(table, action)
        scene = _scene_for(table, listener.card, self.seat)
        thing, verb = self._in_hand(scene, listener), listener.event.reply
        if (price := self._price(scene, listener)) > 0:
            steps.add(scene, scene.rules.replies_cost, self.seat, -price)
        if verb == p.PLAY:
            starts = [listener.start, scene.memory.program.on_play]
            play(scene, thing, self.seat, starts, False, self._happening)
        else:
            this = steps.do_to(scene, Act(verb), self.seat, thing, 1)
            _trigger(scene, listener, self.seat, this, self._happening)
        set_off(scene)
        return True


def _answer_to(act: Act) -> str:
    cards = act.cards
    is_in_play = cards is not None and cards.place.whose in (p.RIVALS, p.ANYONE)
    if (cards is not None and cards.players) or (act.verb == p.CHOOSE and is_in_play):
        return p.TARGET
    if act.verb == p.CREATE or act.verb == p.LOOK:
        return p.CHOOSE
    return act.verb if act.verb in p.ANSWERS else p.TARGET


def _scene_for(table: Any, card: i64, seat: i64) -> Scene:
    return Scene(table, Memory(table._components.setup.rulebook.programs[card], seat, None))


def _may_go_on(scene: Scene) -> bool:
    agenda = scene.components.agenda
    agenda.rounds += 1
    return agenda.rounds <= MOST_ROUNDS


def play(
    scene: Scene,
    thing: Thing,
    seat: i64,
    starts: list[int],
    at_once: bool,
    answered: Happening | None = None,
) -> Thing:
    """Put a card into play, give the seats the chance to reply, and then play its effect.

    Args:
        scene: Where.
        thing: The card.
        seat: Who plays it.
        starts: The places from which its effect is played, one after another.
        at_once: Whether the effect may begin here and now, if nothing has to come first.
        answered: What it is a reply to, if anything.

    Returns:
        The card where it then lies.
    """
    components = scene.components
    if components.play.log.full and thing.card not in components.play.choices.playing:
        components.play.choices.playing = [thing.card]
    to = scene.rules.played.of(seat) if scene.rules.stays[thing.card] else i64(NO_ZONE)
    to = scene.rules.discards.of(seat) if to == NO_ZONE else to
    if to != thing.zone:
        thing = steps.move(scene, thing, to)
    is_followed = components.play.knowledge.is_followed
    if is_followed and not scene.is_known(thing, (seat + 1) % components.setup.seats):
        steps.show(scene, thing, NOBODY)
    agenda = components.agenda
    tasks = agenda.tasks_added()
    scene.note(p.PLAY, seat, thing, 1)
    set_off(scene)
    at_once = at_once and agenda.tasks_added() == tasks and not agenda.is_held_up()
    if at_once and len(starts) == 1 and starts[0] == DONE:
        return thing
    effect = Run(Memory(scene.rules.programs[thing.card], seat, thing), DONE)
    effect.starts, effect.is_unanswered = starts, True
    if answered is not None:
        _refer_to(effect.memory, answered)
    if at_once:
        effect.run(scene.table)
    else:
        agenda.add(effect)
    return thing


def _answer_the_play(scene: Scene, verb: str, seat: i64) -> bool:
    """Cancel the latest card that waits for replies, or have it leave `seat` alone."""
    for task in scene.components.agenda.waiting():
        if isinstance(task, Run) and task.is_unanswered and task.seat == scene.memory.they:
            if verb == p.IGNORE:
                task.memory.unaffected |= 1 << seat
                return True
            task.starts = []
            its = Scene(scene.table, task.memory)
            for thing in its.referred_to(p.THIS):
                if thing.zone != NO_ZONE and thing.zone == scene.rules.played.of(task.seat):
                    steps.move(its, thing, scene.rules.discards.of(task.seat))
            return True
    return False


def set_off(scene: Scene) -> None:
    """Put on the agenda the triggers and the chances to reply for all that happened in `scene`."""
    if scene.components.setup.codes.counter_zones:
        steps.destroy_the_dead(scene)
    if len(scene.happenings) > 0:
        happenings, scene.happenings = scene.happenings, vec[Happening]()
        for happening in happenings:
            _set_off_for(scene, happening)


def _set_off_for(scene: Scene, happening: Happening) -> None:
    seats = scene.components.setup.seats
    listeners = scene.rules.listeners[happening.verb]
    thing = None if happening.thing is None else scene.recalled(happening.thing)
    kept = None if thing is None else scene.remembered(thing)
    happening = Happening(happening.verb, happening.seat, kept, happening.amount)
    for later in range(seats):
        seat = (happening.seat + later) % seats
        replies: list[Listener] = []
        for listener in listeners:
            cards = listener.event.cards
            if cards is not None and cards.how == p.THIS:
                if later == 0 and thing is not None and thing.card == listener.card:
                    steps.show(scene, thing, NOBODY)
                    _trigger(scene, listener, seat, thing, happening)
            elif listener.event.reply:
                if _is_heard(scene, listener, seat, happening.seat, thing):
                    replies.append(listener)
            else:
                for source in scene.sources_of(listener, seat):
                    is_itself = thing is not None and thing.is_same(source)
                    is_left_out = happening.verb == p.PLAY or (cards is not None and cards.is_other)
                    is_heard = _is_heard(scene, listener, seat, happening.seat, thing, source)
                    if is_heard and not (is_itself and is_left_out):
                        _trigger(scene, listener, seat, source, happening)
        if replies and _may_go_on(scene):
            question = Replies(seat, scene.rules.move_for(p.REPLY), happening, replies)
            if kept is not None and kept.card >= 0:
                question.reason = scene.components.setup.sheet.names[kept.card]
            scene.components.agenda.add(question)


def _is_heard(
    scene: Scene,
    listener: Listener,
    seat: i64,
    actor: i64,
    thing: Thing | None,
    source: Thing | None = None,
) -> bool:
    """Return whether it sets `listener` off for `seat` that `actor` did its verb to `thing`."""
    who, cards = listener.event.who, listener.event.cards
    if (who == p.YOU and actor != seat) or (who == p.RIVALS and not scene.are_rivals(seat, actor)):
        return False
    if cards is None:
        return thing is None or listener.event.verb != p.DAMAGE
    its = Scene(scene.table, Memory(scene.rules.programs[listener.card], seat, source))
    return thing is not None and its.fits(thing, cards)


def _trigger(
    scene: Scene, listener: Listener, seat: i64, this: Thing | None, happening: Happening
) -> None:
    if _may_go_on(scene):
        effect = Run(Memory(scene.rules.programs[listener.card], seat, this), listener.start)
        effect.holds_up = False
        _refer_to(effect.memory, happening)
        scene.components.agenda.add(effect)


def _refer_to(memory: Memory, happening: Happening) -> None:
    memory.they, memory.many = happening.seat, happening.amount
    memory.picked = [] if happening.thing is None else [happening.thing]
