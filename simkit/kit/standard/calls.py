"""The standard words as a game's Python uses them. `StandardTable` describes each."""

from typing import Any

from mypy_extensions import i64

from simkit.engine.log import NOBODY
from simkit.errors import GameMistake
from simkit.kit.agenda import Task
from simkit.kit.components import Components
from simkit.kit.copies import Copy
from simkit.kit.parts import PerSeat
from simkit.kit.questions import NO_ZONE
from simkit.kit.standard import phrases as p, playing, steps
from simkit.kit.standard.phrases import Act, Place
from simkit.kit.standard.playing import Run
from simkit.kit.standard.rulebook import Rulebook
from simkit.kit.standard.scene import Memory, Scene, Thing, kind_of_card, player


def _rules(table: Any) -> Rulebook:
    components: Components = table._components
    rules: Rulebook = components.setup.rulebook
    return rules


def _scene(table: Any, seat: int | None, text: str = "") -> Scene:
    if seat is not None and not 0 <= seat < table.seats:
        raise GameMistake(f"there is no seat {seat!r}: seats go from 0 to {table.seats - 1}")
    program = _rules(table).program_of(text)
    return Scene(table, Memory(program, table.seat if seat is None else seat, None))


def _zone_for(scene: Scene, role: str) -> i64:
    at = scene.zone_for(role, scene.memory.seat)
    if at == NO_ZONE:
        raise GameMistake(
            f"this needs a zone called {role}. Declare one, or say which stands for it: "
            f'NAMES = {{"{role}": "..."}}'
        )
    return at


def _found(scene: Scene, card: Any, roles: list[str]) -> Thing:
    """Return `card` in the first of the seat's zones for these `roles` that has it, or nowhere."""
    if type(card) is Copy and card.zone is not None:
        return scene.at(scene.components.zones.index(card.zone), card.zone.copies.index(card))
    number = scene.components.setup.sheet.number_of(card)
    for role in roles:
        at = scene.zone_for(role, scene.memory.seat)
        if at != NO_ZONE and scene.zone(at).stack.highest_place_of(number) >= 0:
            return scene.at(at, scene.zone(at).stack.highest_place_of(number))
    return kind_of_card(number)


def _needed(scene: Scene, card: Any, role: str) -> Thing:
    thing = _found(scene, card, [role])
    if thing.zone == NO_ZONE:
        zone = scene.zone(_zone_for(scene, role))
        raise GameMistake(f"there is no {card} in {zone}. Test that first, with: card in zone")
    return thing


def do(table: Any, text: str, card: Any, seat: int | None) -> None:
    """Play `text` on `table` for `seat`, with any `card` as "it" and "this"."""
    scene = _scene(table, seat, text)
    if card is not None:
        thing = _found(scene, card, [p.HAND, p.PLAYED, p.SUPPLY, p.DISCARDS])
        steps.show(scene, thing, NOBODY)
        scene.memory.this, scene.memory.picked = thing, [thing]
    Run(scene.memory, scene.memory.program.on_play).go_on(scene)


def draw(table: Any, count: int, seat: int | None) -> None:
    """Have `seat` draw `count` cards on `table`."""
    scene = _scene(table, seat)
    steps.draw(scene, scene.memory.seat, _zone_for(scene, p.DECK), _zone_for(scene, p.HAND), count)
    playing.set_off(scene)


def gain(table: Any, card: Any, seat: int | None) -> None:
    """Have `seat` gain `card` from the supply of `table`."""
    scene = _scene(table, seat)
    act = Act(p.GAIN, to=Place(scene.zone(_zone_for(scene, p.DISCARDS)).name))
    steps.do_to(scene, act, scene.memory.seat, _needed(scene, card, p.SUPPLY), 1)
    playing.set_off(scene)


def discard(table: Any, card: Any, seat: int | None) -> None:
    """Have `seat` discard `card` from its hand on `table`."""
    scene = _scene(table, seat)
    _zone_for(scene, p.DISCARDS)
    steps.do_to(scene, Act(p.DISCARD), scene.memory.seat, _needed(scene, card, p.HAND), 1)
    playing.set_off(scene)


def play_card(table: Any, card: Any, seat: int | None) -> None:
    """Have `seat` play `card` from its hand on `table`."""
    scene = _scene(table, seat)
    thing = _needed(scene, card, p.HAND)
    if scene.zone_for(p.PLAYED, scene.memory.seat) == NO_ZONE:
        _zone_for(scene, p.DISCARDS)
    playing.play(scene, thing, scene.memory.seat, [scene.rules.programs[thing.card].on_play], True)


def deal_damage(table: Any, target: Any, amount: int) -> None:
    """Deal `amount` damage to the seat or copy `target` on `table`."""
    is_seat = isinstance(target, int)
    scene = _scene(table, target if is_seat else None)
    if is_seat and p.LIFE not in scene.rules.counter_roles:
        raise GameMistake("damage to a seat needs a counter called life")
    if not is_seat and (type(target) is not Copy or p.DAMAGE not in scene.rules.column_roles):
        raise GameMistake('damage goes to a seat, or to a copy in a zone with counters=["damage"]')
    if amount > 0:
        thing = player(target) if is_seat else _found(scene, target, [])
        steps.do_to(scene, Act(p.DAMAGE), scene.memory.seat, thing, amount)
        playing.set_off(scene)


def fire(table: Any, verb: str, card: Any, seat: int | None) -> None:
    """Set off on `table` what waits for `seat` to do `verb`, to any `card`."""
    scene = _scene(table, seat)
    roles = [p.PLAYED, p.HAND, p.SUPPLY, p.DISCARDS]
    scene.note(verb, scene.memory.seat, None if card is None else _found(scene, card, roles), 1)
    playing.set_off(scene)


def make_move(table: Any, action: i64) -> bool:
    """Make the game's own move `action` on `table` if effects wait for it, or else return False.

    The cards that are in play before the move are set off, and have their effects after it.
    """
    components: Components = table._components
    codes, agenda = components.setup.codes, components.agenda
    if not agenda.is_under_way:
        agenda.rounds = 0
    if not _rules(table).moments[codes.move_of(action)]:
        return False
    name, arguments = codes.name_of(action), codes.arguments_of(action, components.zones)
    cards = [each for each in arguments if not (each is None or isinstance(each, (int, str)))]
    scene, turn = _scene(table, None), table.turn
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
    now = _found(scene, scene.components.setup.sheet.rows[thing.card], [p.PLAYED])
    for at, zone in enumerate(scene.components.zones):
        is_in_sight = zone.stack.is_seen_by(seat) and (is_same_turn or not zone.is_hand())
        if is_in_sight and zone.stack.count(thing.card) > before[at]:
            now = scene.at(at, zone.stack.highest_place_of(thing.card))
    for task in tasks:
        if isinstance(task, Run):
            steps.show(scene, now, NOBODY)
            task.memory.picked = [now]
            task.memory.this = now if task.memory.this is thing else task.memory.this


def end_turn(table: Any, seat: int) -> None:
    """Set off what waits for the end of the turn of `seat` on `table`, and for the next turn."""
    scene = _scene(table, seat)
    scene.note(p.TURN_END, seat, None, 1)
    steps.end_brief_boosts(scene)
    scene.note(p.TURN_START, table.seat, None, 1)
    playing.set_off(scene)


def value_of(table: Any, card: Any, column: str, seat: int | None) -> int:
    """Return the `column` of `card` for `seat` on `table`, as effects have changed it."""
    rules = _rules(table)
    if column not in rules.columns and not (type(card) is Copy and column in card.counters):
        raise GameMistake(f"'{column}' is no column of whole numbers: {', '.join(rules.columns)}")
    if type(card) is not Copy and column not in rules.auras:
        components: Components = table._components
        return rules.columns[column][components.setup.sheet.number_of(card)]
    scene = _scene(table, seat)
    return scene.value_of(_found(scene, card, []), column)


def has_effect(table: Any, card: Any, verb: str) -> bool:
    """Return whether `card` on `table` does anything when `verb` happens to it."""
    components: Components = table._components
    return verb in _rules(table).programs[components.setup.sheet.number_of(card)].starts


def points_of(table: Any, seat: int, zones: list[Any] | None) -> int:
    """Return what the cards in `zones`, or else all those of `seat`, score for it on `table`."""
    for given in zones or []:
        if isinstance(given, PerSeat):
            raise given.seat_is_missing()
    scene = _scene(table, seat)
    rules, all_zones = scene.rules, scene.components.zones
    column = rules.column_roles.get(p.POINTS, "")
    cells = rules.columns.get(column)
    points: i64 = 0
    sets: set[int] = set()
    for at, zone in enumerate(all_zones):
        # Compiled, `zone in zones` would ask the zone whether it holds the list.
        if zone.owner == seat if zones is None else zones.count(zone) > 0:
            is_plain = not zone.has_counters and column not in rules.auras
            for place in range(zone.stack.size):
                card = zone.stack.card(place)
                if cells is not None:
                    points += (
                        cells[card] if is_plain else scene.value_of(scene.at(at, place), column)
                    )
                if rules.programs[card].scores:
                    points += _scored(scene, scene.at(at, place), p.AT_END)
                    if card not in sets:
                        sets.add(card)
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


def score(table: Any, seat: int) -> int:
    """Return the points of the cards of `seat` on `table`, and those on its counter."""
    counter = _rules(table).counter_roles.get(p.POINTS)
    scored = 0 if counter is None else _scene(table, seat).counter(counter, seat)
    return scored + points_of(table, seat, None)
