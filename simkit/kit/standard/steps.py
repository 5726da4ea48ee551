"""What each standard verb does to the zones and counters. Nobody is asked anything here."""

from mypy_extensions import i64

from simkit.engine.log import NOBODY
from simkit.kit.questions import NO_ZONE, is_out
from simkit.kit.standard import phrases as p
from simkit.kit.standard.phrases import Act, Place
from simkit.kit.standard.rulebook import EXTRA, THIS_TURN
from simkit.kit.standard.scene import NO_SERIAL, Scene, Thing
from simkit.kit.zones import Zone


def draw(scene: Scene, seat: i64, source: i64, hand: i64, count: i64) -> list[Thing]:
    """Have `seat` draw `count` cards from the zone `source` into `hand`, and return them."""
    drawn: list[Thing] = []
    while len(drawn) < count and refill(scene, source):
        top = scene.zone(source).stack.size - 1
        scene.zone(source).deal(scene.zone(hand), 1, None, False)
        place = top if source == hand else scene.zone(hand).stack.size - 1
        drawn.append(scene.at(hand, place))
        scene.note(p.DRAW, seat, drawn[-1], 1)
    return drawn


def refill(scene: Scene, at: i64) -> bool:
    """Make the zone `at` anew if it is an empty deck, and return whether it then has a card."""
    zone = scene.zone(at)
    if zone.stack.size == 0 and scene.rules.reshuffles:
        seat = scene.memory.seat if zone.owner == NOBODY else zone.owner
        if at == scene.rules.deck.of(seat):
            zone.shuffle_in(scene.zone(scene.rules.discards.of(seat)))
    return zone.stack.size > 0


def add(scene: Scene, name: str, seat: i64, amount: i64) -> i64:
    """Add `amount` to the counter `name` of `seat`. Return the change, as a loss stops at 0."""
    before = scene.counter(name, seat)
    after = max(before + amount, min(before, i64(0)))
    if name in scene.rules.shared_counters:
        scene.table._attributes[name] = after
    else:
        scene.table._attributes[name][seat] = after
    if after != before and scene.rules.listeners:
        verb = f"gain {name}" if amount > 0 else f"lose {name}"
        scene.note(verb, seat, None, max(after - before, before - after))
    is_fatal = amount < 0 and after <= 0 and name == scene.rules.counter_roles.get(p.LIFE)
    if is_fatal and scene.components.setup.knock_outs:
        scene.table.knock_out(seat)
    return after - before


def move(scene: Scene, thing: Thing, to: i64, is_bottom: bool = False) -> Thing:
    """Move the card `thing` to the zone `to`, or out of the game for `NO_ZONE`, and return it."""
    zone = scene.zone(thing.zone)
    copy = scene.copy_of(thing)
    this = scene.memory.this
    now = None if this is None or this.card != thing.card else scene.recalled(this)
    if to == NO_ZONE:
        zone.remove(scene.components.setup.sheet.rows[thing.card] if copy is None else copy)
        moved = Thing(thing.card, NO_ZONE, 0, NO_SERIAL, thing.seat)
    else:
        target = scene.zone(to)
        if _goes_by_place(zone):
            zone.move_at(thing.place, target, bottom=is_bottom)
        elif copy is None:
            zone.move_card(thing.card, target, is_bottom)
        else:
            zone.move(copy, target, bottom=is_bottom)
        moved = scene.at(to, i64(0) if is_bottom else target.stack.size - 1)
    if now is not None and now.is_same(thing):
        scene.memory.this = moved
    return moved


def show(scene: Scene, thing: Thing, to: i64) -> None:
    """Show the card `thing` where it lies to the seat `to`, or to everyone for `NOBODY`."""
    is_followed = scene.components.play.knowledge.is_followed
    if thing.zone == NO_ZONE or thing.serial != NO_SERIAL or not is_followed:
        return
    zone = scene.zone(thing.zone)
    seat = None if to == NOBODY else int(to)
    if _goes_by_place(zone):
        zone.reveal(at=thing.place, to=seat)
    else:
        zone.reveal(scene.components.setup.sheet.rows[thing.card], to=seat)


def _goes_by_place(zone: Zone) -> bool:
    """From a zone such as a deck, everyone sees which place a card is taken from."""
    return zone.ordered and not zone.has_counters and not zone.stack.is_seen_by(max(zone.owner, 0))


def do_to(scene: Scene, act: Act, doer: i64, thing: Thing, amount: i64) -> Thing | None:
    """Have `doer` do `act` with `amount` to `thing`. Return that as it is then, or else None."""
    verb = act.verb
    if thing.is_player():
        _do_to_player(scene, verb, thing.seat, amount)
        return thing
    owner = doer if thing.seat == NOBODY else thing.seat
    if verb == p.CHOOSE:
        scene.memory.named = thing.card if thing.zone == NO_ZONE else scene.memory.named
        show(scene, thing, NOBODY)
        return thing
    if thing.zone == NO_ZONE:
        is_new = verb == p.CREATE or (act.cards is not None and act.cards.place.zone == p.SHEET)
        return _create(scene, act, doer, thing) if is_new else None
    if verb == p.CREATE:
        return _create(scene, act, doer, thing)
    if verb == p.REVEAL or verb == p.LOOK:
        if thing.zone == scene.rules.deck.of(owner) and act.cards and act.cards.how == p.TOP:
            thing = move(scene, thing, _shown_zone(scene, owner))
        scene.memory.viewed = thing.zone
        show(scene, thing, doer if verb == p.LOOK else i64(NOBODY))
        return thing
    if verb == p.DAMAGE or verb == p.HEAL or verb == p.BOOST:
        return _change_copy(scene, act, thing, amount)
    if verb == p.GAIN or verb == p.PUT:
        to = _zone_to(scene, act.to, owner)
        if act.to.zone == p.SHOWN or act.to.zone == scene.rules.zone_roles.get(p.ASIDE):
            scene.memory.viewed = _shown_zone(scene, doer) if act.to.zone == p.SHOWN else to
        if to == NO_ZONE:
            return None
    else:
        to = (scene.rules.trash if verb == p.TRASH else scene.rules.discards).of(owner)
    if to == thing.zone and verb != p.PUT:
        return None
    is_named = act.cards is not None and (act.cards.how == p.IT or act.cards.how == p.THIS)
    is_in_sight = is_named and scene.remembered(thing) is thing
    moved = move(scene, thing, to, act.to.is_bottom)
    if is_in_sight:
        show(scene, moved, NOBODY)
    scene.note(verb, doer if verb == p.GAIN else owner, moved, 1)
    return moved


def _do_to_player(scene: Scene, verb: str, seat: i64, amount: i64) -> None:
    if verb == p.KNOCK_OUT:
        scene.table.knock_out(seat)
    elif verb == p.HEAL:
        add(scene, scene.rules.counter_roles[p.LIFE], seat, amount)
    elif verb == p.DAMAGE and not is_out(scene.table, seat):
        add(scene, scene.rules.counter_roles[p.LIFE], seat, -amount)
        scene.note(p.DAMAGE, seat, None, amount)


def _zone_to(scene: Scene, place: Place, owner: i64) -> i64:
    if place.whose == p.OWNER:
        return scene.rules.zones[place.zone][owner]
    zones = scene.zones_of(place)
    return zones[0] if zones else NO_ZONE


def _shown_zone(scene: Scene, seat: i64) -> i64:
    scene.memory.showing |= 1 << seat
    return scene.rules.zones[p.SHOWN][seat]


def put_shown_cards_back(scene: Scene) -> None:
    """Return to the top of their deck the cards that an effect has shown and left lying."""
    for seat in range(scene.components.setup.seats):
        if scene.memory.showing >> seat & 1 == 1:
            shown = scene.zone(scene.rules.zones[p.SHOWN][seat])
            deck = scene.rules.deck.of(seat)
            home = scene.rules.hand.of(seat) if deck == NO_ZONE else deck
            shown.move_top(scene.zone(home), len(shown))
    scene.memory.showing = 0


def _create(scene: Scene, act: Act, doer: i64, thing: Thing) -> Thing | None:
    to = _zone_to(scene, act.to, doer)
    if to == NO_ZONE:
        return None
    zone = scene.zone(to)
    zone.add(scene.components.setup.sheet.rows[thing.card])
    made = scene.at(to, zone.stack.size - 1)
    made = move(scene, made, to, True) if act.to.is_bottom else made
    scene.note(act.verb, doer, made, 1)
    return made


def _change_copy(scene: Scene, act: Act, thing: Thing, amount: i64) -> Thing | None:
    copy = scene.copy_of(thing)
    if copy is None:
        return None
    counters: dict[str, int] = copy.counters
    name = act.name if act.verb == p.BOOST else scene.rules.column_roles[p.DAMAGE]
    change = -amount if act.verb == p.HEAL else act.sign * amount
    if name in counters and not act.is_brief:
        counters[name] = max(counters[name] + change, 0)
    elif act.verb == p.BOOST:
        name = name + THIS_TURN if act.is_brief else EXTRA + name
        counters[name] = counters.get(name, 0) + change
    if act.verb == p.DAMAGE:
        scene.note(p.DAMAGE, thing.seat, thing, amount)
    return thing


def destroy_the_dead(scene: Scene) -> None:
    """Destroy each copy that has a health, and at least that much damage."""
    health = scene.rules.column(scene.rules.column_roles.get(p.HEALTH, ""))
    if not health.cells:
        return
    damage = scene.rules.column(scene.rules.column_roles.get(p.DAMAGE, ""))
    for at in scene.components.setup.codes.counter_zones:
        for place in range(scene.zone(at).stack.size):
            thing = scene.at(at, place)
            has_health = health.cells[thing.card] > 0
            if has_health and scene.value_in(thing, damage) >= scene.value_in(thing, health):
                owner = scene.memory.seat if thing.seat == NOBODY else thing.seat
                moved = move(scene, thing, scene.rules.discards.of(owner))
                scene.note(p.DESTROY, owner, moved, 1)
                destroy_the_dead(scene)  # others may have lived by its aura
                return


def end_brief_boosts(scene: Scene) -> None:
    """Take from every copy the boosts that end with the turn."""
    for at in scene.components.setup.codes.counter_zones:
        for copy in scene.zone(at).copies:
            for name in [name for name in copy.counters if name.endswith(THIS_TURN)]:
                del copy.counters[name]
    destroy_the_dead(scene)
