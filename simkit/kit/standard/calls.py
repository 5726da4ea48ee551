"""The standard words as a game's Python uses them. `StandardTable` describes each."""

from typing import TYPE_CHECKING, Any

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.engine.log import NOBODY
from simkit.errors import GameMistake
from simkit.kit import turns
from simkit.kit.agenda import Task
from simkit.kit.copies import Copy
from simkit.kit.parts import PerSeat
from simkit.kit.questions import NO_ZONE
from simkit.kit.standard import phrases as p, playing, steps
from simkit.kit.standard.phrases import Act
from simkit.kit.standard.playing import Run
from simkit.kit.standard.rulebook import Column, Role, Rulebook
from simkit.kit.standard.scene import Memory, Scene, Thing, kind_of_card, player

if TYPE_CHECKING:
    from simkit.kit.table import Table


def _rules(table: "Table") -> Rulebook:
    rules: Rulebook = table._components.setup.rulebook
    return rules


def _seat(table: "Table", seat: int | None) -> i64:
    return table.seat if seat is None else seat


def _number(table: "Table", card: object) -> i64:
    return table._components.setup.sheet.number_of(card)


def _is_in_play(card: Any) -> bool:
    return type(card) is Copy and card.zone is not None


def _scene(table: "Table", seat: i64, text: str = "") -> Scene:
    turns.checked_seat(table, seat)
    return Scene(table, Memory(_rules(table).program_of(text), seat, None))


def _zone_for(role: Role, seat: i64) -> i64:
    at = role.of(seat)
    if at == NO_ZONE:
        raise GameMistake(
            f"this needs a zone called {role.name}. Declare one, or say which stands for it: "
            f'NAMES = {{"{role.name}": "..."}}'
        )
    return at


def _may_set_off(table: "Table", is_heard: bool) -> bool:
    """Return whether anything can come of a step that `is_heard` by an effect, or is not."""
    return is_heard or len(table._components.setup.codes.counter_zones) > 0  # a copy may be dead


def _found(scene: Scene, card: Any, roles: list[Role]) -> Thing:
    """Return `card` in the first of the seat's zones for these `roles` that has it, or nowhere."""
    if _is_in_play(card):
        return scene.at(scene.components.zones.index(card.zone), card.zone.copies.index(card))
    number = scene.components.setup.sheet.number_of(card)
    for role in roles:
        at = role.of(scene.memory.seat)
        if at != NO_ZONE and scene.zone(at).stack.highest_place_of(number) >= 0:
            return scene.at(at, scene.zone(at).stack.highest_place_of(number))
    return kind_of_card(number)


def _needed(scene: Scene, card: i64, role: Role) -> Thing:
    at = _zone_for(role, scene.memory.seat)
    return scene.at(at, scene.zone(at).highest_place(card))


def do(table: "Table", text: str, card: Any, seat: int | None) -> None:
    """Play `text` on `table` for `seat`, with any `card` as "it" and "this"."""
    scene = _scene(table, _seat(table, seat), text)
    if card is not None:
        rules = scene.rules
        thing = _found(scene, card, [rules.hand, rules.played, rules.supply, rules.discards])
        steps.show(scene, thing, NOBODY)
        scene.memory.this, scene.memory.picked = thing, [thing]
    Run(scene.memory, scene.memory.program.on_play).go_on(scene)


def draw(table: "Table", count: i64, seat: i64) -> None:
    """Have `seat` draw `count` cards on `table`."""
    rules, zones = _rules(table), table._components.zones
    deck, hand = _zone_for(rules.deck, turns.checked_seat(table, seat)), _zone_for(rules.hand, seat)
    if _may_set_off(table, rules.hears_draws):
        scene = _scene(table, seat)
        steps.draw(scene, seat, deck, hand, count)
        playing.set_off(scene)
    else:
        discards = zones[rules.discards.of(seat)] if rules.reshuffles else None
        zones[deck].deal(zones[hand], count, discards, False)


def gain(table: "Table", card: Any, seat: int | None) -> None:
    """Have `seat` gain `card`, which may be a copy in play, from the supply of `table`."""
    if _is_in_play(card):
        scene = _scene(table, _seat(table, seat))
        _to_discards(scene, p.GAIN, _found(scene, card, []), scene.memory.seat)
    else:
        gain_card(table, _number(table, card), _seat(table, seat))


def gain_card(table: "Table", card: i64, seat: i64) -> None:
    """Have `seat` gain the `card` of this number from the supply of `table`."""
    scene = _scene(table, seat)
    _to_discards(scene, p.GAIN, _needed(scene, card, scene.rules.supply), seat)


def _to_discards(scene: Scene, verb: str, thing: Thing, seat: i64) -> None:
    discards = _zone_for(scene.rules.discards, seat)
    if thing.zone != discards:
        scene.note(verb, seat, steps.move(scene, thing, discards), 1)
    playing.set_off(scene)


def discard(table: "Table", card: Any, seat: int | None) -> None:
    """Have `seat` discard `card` from its hand on `table`, or from play if it is a copy."""
    if _is_in_play(card):
        scene = _scene(table, _seat(table, seat))
        _discard(scene, _found(scene, card, []))
    else:
        discard_card(table, _number(table, card), _seat(table, seat))


def discard_card(table: "Table", card: i64, seat: i64) -> None:
    """Have `seat` discard the `card` of this number from its hand on `table`."""
    scene = _scene(table, seat)
    _discard(scene, _needed(scene, card, scene.rules.hand))


def _discard(scene: Scene, thing: Thing) -> None:
    _to_discards(scene, p.DISCARD, thing, scene.memory.seat if thing.seat == NOBODY else thing.seat)


def play_card(table: "Table", card: Any, seat: int | None) -> None:
    """Have `seat` play `card` from its hand on `table`, or from where it lies if it is a copy."""
    if _is_in_play(card):
        scene = _scene(table, _seat(table, seat))
        _play(scene, _found(scene, card, []))
    else:
        play_card_number(table, _number(table, card), _seat(table, seat))


def play_card_number(table: "Table", card: i64, seat: i64) -> None:
    """Have `seat` play the `card` of this number from its hand on `table`."""
    scene = _scene(table, seat)
    _play(scene, _needed(scene, card, scene.rules.hand))


def _play(scene: Scene, thing: Thing) -> None:
    if scene.rules.played.of(scene.memory.seat) == NO_ZONE:
        _zone_for(scene.rules.discards, scene.memory.seat)
    playing.play(scene, thing, scene.memory.seat, [scene.rules.programs[thing.card].on_play], True)


def deal_damage(table: "Table", target: Any, amount: int) -> None:
    """Deal `amount` damage to the seat or copy `target` on `table`."""
    is_seat = isinstance(target, int)
    scene = _scene(table, target if is_seat else table.seat)
    if is_seat and p.LIFE not in scene.rules.counter_roles:
        raise GameMistake("damage to a seat needs a counter called life")
    if not is_seat and (type(target) is not Copy or p.DAMAGE not in scene.rules.column_roles):
        raise GameMistake('damage goes to a seat, or to a copy in a zone with counters=["damage"]')
    if amount > 0:
        thing = player(target) if is_seat else _found(scene, target, [])
        steps.do_to(scene, Act(p.DAMAGE), scene.memory.seat, thing, amount)
        playing.set_off(scene)


def fire(table: "Table", verb: str, card: Any, seat: int | None) -> None:
    """Set off on `table` what waits for `seat` to do `verb`, to any `card`."""
    scene = _scene(table, _seat(table, seat))
    roles = [scene.rules.played, scene.rules.hand, scene.rules.supply, scene.rules.discards]
    scene.note(verb, scene.memory.seat, None if card is None else _found(scene, card, roles), 1)
    playing.set_off(scene)


def make_move(table: "Table", action: i64) -> bool:
    """Make the game's own move `action` on `table` if effects wait for it, or else return False.

    The cards that are in play before the move are set off, and have their effects after it.
    """
    components = table._components
    codes, agenda = components.setup.codes, components.agenda
    if not agenda.is_under_way:
        agenda.rounds = 0
    if not _rules(table).moments[codes.move_of(action)]:
        return False
    name, arguments = codes.name_of(action), codes.arguments_of(action, components.zones)
    cards = [each for each in arguments if not (each is None or isinstance(each, (int, str)))]
    scene, turn = _scene(table, table.seat), table.turn
    thing = _found(scene, cards[0], []) if cards else None
    scene.note(name, scene.memory.seat, thing, 1)
    playing.set_off(scene)
    set_off = agenda.waiting()[: agenda.tasks_added()]
    before = [] if thing is None else [zone.stack.count(thing.card) for zone in components.zones]
    getattr(table, name)(*arguments)
    if thing is not None and thing.zone == NO_ZONE:
        _follow(scene, thing, before, table.turn == turn, set_off)
    return True


def _follow(
    scene: Scene, thing: Thing, before: list[int], is_same_turn: bool, tasks: list[Task]
) -> None:
    """Have `tasks` mean by `thing` the copy that a move has put somewhere, or else one in play."""
    seat = scene.memory.seat
    now = _found(scene, scene.components.setup.sheet.rows[thing.card], [scene.rules.played])
    for at, zone in enumerate(scene.components.zones):
        is_in_sight = zone.stack.is_seen_by(seat) and (is_same_turn or not zone.is_hand())
        if is_in_sight and zone.stack.count(thing.card) > before[at]:
            now = scene.at(at, zone.stack.highest_place_of(thing.card))
    for task in tasks:
        if isinstance(task, Run):
            steps.show(scene, now, NOBODY)
            task.memory.picked = [now]
            task.memory.this = now if task.memory.this is thing else task.memory.this


def end_turn(table: "Table", next_seat: i64) -> None:
    """Begin the turn of `next_seat` on `table`, and set off what waits for either turn."""
    seat = turns.whose_turn(table)
    turns.begin_turn(table, next_seat)
    if not _may_set_off(table, _rules(table).hears_turns):
        return
    scene = _scene(table, seat)
    scene.note(p.TURN_END, seat, None, 1)
    steps.end_brief_boosts(scene)
    scene.note(p.TURN_START, table.seat, None, 1)
    playing.set_off(scene)


def value_of(table: "Table", card: Any, column: str, seat: int | None) -> i64:
    """Return the `column` of `card` for `seat` on `table`, as effects have changed it."""
    if type(card) is not Copy:
        return value_of_card(table, _number(table, card), column, _seat(table, seat))
    if column not in card.counters:
        _column(_rules(table), column)
    scene = _scene(table, _seat(table, seat))
    return scene.value_of(_found(scene, card, []), column)


def value_of_card(table: "Table", card: i64, column: str, seat: i64) -> i64:
    """Return the `column` of the `card` of this number for `seat` on `table`, as changed."""
    found = _column(_rules(table), column)
    if not found.auras:
        return found.cells[card]
    return _scene(table, seat).value_in(kind_of_card(card), found)


def _column(rules: Rulebook, name: str) -> Column:
    column = rules.column(name)
    if not column.cells:
        raise GameMistake(f"'{name}' is no column of whole numbers: {', '.join(rules.columns)}")
    return column


def has_effect(table: "Table", card: Any, verb: str) -> bool:
    """Return whether `card` on `table` does anything when `verb` happens to it."""
    return card_has_effect(table, _number(table, card), verb)


def card_has_effect(table: "Table", card: i64, verb: str) -> bool:
    """Return whether the `card` of this number on `table` does anything at `verb`."""
    program = _rules(table).programs[card]
    if verb == p.ON_PLAY:
        return program.can_be_played
    return table._components.setup.declared.standard.verb_of(verb) in program.starts


def points_of(table: "Table", seat: i64, zones: list[Any] | None) -> i64:
    """Return what the cards in `zones`, or else all those of `seat`, score for it on `table`."""
    for given in zones or []:
        if isinstance(given, PerSeat):
            raise given.seat_is_missing()
    scene = _scene(table, seat)
    rules, all_zones = scene.rules, scene.components.zones
    column = rules.column(rules.column_roles.get(p.POINTS, ""))
    cells = column.cells
    points: i64 = 0
    sets = vec[i64]()
    not_its_own = scene.only_looked_at(seat)
    for at, zone in enumerate(all_zones):
        # Compiled, `zone in zones` would ask the zone whether it holds the list.
        is_own = zone.owner == seat and at != not_its_own
        if is_own if zones is None else zones.count(zone) > 0:
            is_plain = not zone.has_counters and not column.auras
            for place in range(zone.stack.size):
                card = zone.stack.card(place)
                if cells:
                    points += (
                        cells[card] if is_plain else scene.value_in(scene.at(at, place), column)
                    )
                if rules.programs[card].scores:
                    points += _scored(scene, scene.at(at, place), p.AT_END)
                    if card not in sets:
                        sets = append(sets, card)
                        points += _scored(scene, scene.at(at, place), p.AS_A_SET)
    return points


def _scored(scene: Scene, thing: Thing, verb: str) -> i64:
    program = scene.rules.programs[thing.card]
    points: i64 = 0
    if verb in program.starts:
        its = Scene(scene.table, Memory(program, scene.memory.seat, thing))
        for act, amount in its.steps_from(program.starts[verb]):
            points += act.sign * amount
    return points


def score(table: "Table", seat: i64) -> i64:
    """Return the points of the cards of `seat` on `table`, and those on its counter."""
    counter = _rules(table).counter_roles.get(p.POINTS)
    scored = i64(0) if counter is None else _scene(table, seat).counter(counter, seat)
    return scored + points_of(table, seat, None)
