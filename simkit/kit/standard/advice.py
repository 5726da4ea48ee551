"""What a player would usually answer to an effect, for bots whose scripts do not say.

A value is a rough worth in coins or cards drawn, and being done is worth 0. It rests only on what
the seat can see.
"""

from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import i64

from simkit.engine.log import NOBODY
from simkit.kit.components import Components
from simkit.kit.effects.program import DONE
from simkit.kit.standard import phrases as p
from simkit.kit.standard.playing import Options, Pick, Replies, Run
from simkit.kit.standard.rulebook import Rulebook
from simkit.kit.standard.scene import Scene, Thing

if TYPE_CHECKING:
    from simkit.kit.table import Table

# The keys of `Rulebook.usual` that are no step's.
WORTH: Final = "(worth)"  # of a card's effect
TO_HOLD: Final = "(to hold)"  # of having the card in the hand
TO_OWN: Final = "(to own)"  # of having it at all
TO_SPEND: Final = "(to spend)"  # the coins and the like that it gives
TO_PLAY: Final = "(to play)"  # how soon to play it, or 0 for not at all

ORDINARY: Final = 1.1  # a card that is worth less than this only takes the place of a better one
LEAST_DECK: Final = 7.0  # what a deck needs to give in all, to go on getting cards
SLIGHT: Final = 0.05
DECISIVE: Final = 100.0


def usual_choice(table: "Table", action: i64) -> float:
    """Return how good the legal `action` on `table` usually is."""
    components = table._components
    rules: Rulebook = components.setup.rulebook
    question = components.agenda.asking
    if isinstance(question, Pick):
        scene = Scene(table, question.effect.memory)
        thing = question.thing_of(scene, action)
        return 0.0 if thing is None else _of_pick(scene, question, thing)
    if isinstance(question, Options):
        return _of_option(table, question, action)
    if isinstance(question, Replies):
        return _of_reply(table, rules, question, action)
    codes = components.setup.codes
    card = codes.first_card_of(action)
    if card < 0:
        return 0.0
    if codes.name_of(action) == p.PLAY:
        return rules.usual[TO_PLAY][card]
    if question is not None and card not in codes.cards_played_by(action):
        return -SLIGHT - rules.usual[TO_HOLD][card] if not codes.counter_zones else 0.0
    return 0.0


def _of_option(table: Any, question: Options, action: i64) -> float:
    effect = question.effect
    program, start = effect.memory.program, question.start_of(action)
    worth = program.worth_from(start)
    if question.fewest == 0:
        worth += program.reward[effect.place] - program.worth_from(effect.instruction().next)
    is_own = not Scene(table, effect.memory).are_rivals(question.seat, effect.seat)
    return (worth if is_own else -worth) + SLIGHT / 10


def _of_reply(table: Any, rules: Rulebook, question: Replies, action: i64) -> float:
    """A reply that stops a card is worth what that card would have done."""
    listener = question.listener_of(table, action)
    program = rules.programs[listener.card]
    worth = program.worth_from(listener.start)
    verbs = [act.verb for act in program.acts]
    components: Components = table._components
    for task in components.agenda.waiting():
        if isinstance(task, Run) and task.is_unanswered:
            this, played = task.memory.this, task.memory.program
            if p.CANCEL in verbs and this is not None:
                worth += rules.usual[TO_HOLD][this.card]
            elif p.IGNORE in verbs and played.on_play != DONE:
                worth += played.harm[played.on_play]
            break
    return worth + SLIGHT if listener.event.reply == p.REVEAL else worth - ORDINARY


def _of_pick(scene: Scene, pick: Pick, thing: Thing) -> float:
    program, place = scene.memory.program, pick.effect.place
    is_own_effect = not scene.are_rivals(pick.seat, scene.memory.seat)
    reward = program.reward[place] if is_own_effect else -program.reward[place]
    is_rivals = thing.seat != NOBODY and scene.are_rivals(pick.seat, thing.seat)
    if pick.act.verb == p.CHOOSE:
        following = pick.effect.instruction().next
        harm = SLIGHT + (0.0 if following == DONE else program.harm[following])
        size = 1.0 if thing.is_player() else SLIGHT + max(scene.rules.usual[TO_OWN][thing.card], 0)
        return reward + (harm if is_rivals else -harm) * size
    if pick.act.verb == p.GAIN or pick.act.verb == p.CREATE:
        return reward + scene.rules.usual[TO_OWN][thing.card] - ORDINARY
    if pick.act.verb == p.PLAY:
        return reward + SLIGHT + scene.rules.usual[TO_HOLD][thing.card]
    loss = _loss_to_owner(scene, pick, thing)
    return reward + (loss if is_rivals else -loss)


def _loss_to_owner(scene: Scene, pick: Pick, thing: Thing) -> float:
    """Return what it costs the owner of `thing`, or that player, if it is picked."""
    act, rules = pick.act, scene.rules
    if thing.is_player():
        if act.verb != p.DAMAGE:
            return -SLIGHT if act.verb == p.HEAL else DECISIVE
        life = scene.counter(rules.counter_roles[p.LIFE], thing.seat)
        return DECISIVE if life <= pick.amount else float(pick.amount) * (0.3 + 1.0 / float(life))
    to_own, to_hold = rules.usual[TO_OWN][thing.card], _to_hold(scene, pick.seat, thing)
    if act.verb == p.DAMAGE or act.verb == p.HEAL:
        damage = scene.value_of(thing, rules.column_roles[p.DAMAGE])
        if act.verb == p.HEAL:
            return -0.5 * float(min(damage, pick.amount))
        health = scene.value_of(thing, rules.column_roles.get(p.HEALTH, ""))
        return 1.0 + to_own if damage + pick.amount >= health else 0.2 * float(pick.amount)
    if act.verb == p.BOOST:
        return -float(act.sign) * (1.0 + SLIGHT * to_own)
    if act.verb == p.REVEAL or act.verb == p.LOOK:
        return SLIGHT
    owner = pick.seat if thing.seat == NOBODY else thing.seat
    if act.verb == p.DESTROY or (thing.zone == scene.rules.played.of(owner) and thing.serial):
        return SLIGHT + to_own
    if act.verb == p.TRASH:
        gives = rules.usual[TO_SPEND][thing.card]
        is_needed = (
            owner == pick.seat and gives > 0 and _to_spend(scene, owner) - gives < LEAST_DECK
        )
        return to_own if is_needed else to_own - ORDINARY
    is_in_hand = thing.zone == scene.rules.hand.of(owner)
    is_kept = act.verb == p.PUT and act.to.zone != p.SHOWN and not act.to.is_bottom
    if is_kept and not is_in_hand and act.to.zone != rules.zone_roles.get(p.DISCARDS):
        is_last = act.cards is not None and act.cards.how == p.IN_ORDER  # the last lies on top
        return to_hold if is_last else ORDINARY - SLIGHT - to_hold
    return SLIGHT + to_hold if is_in_hand and act.to.zone != p.SHOWN else to_hold - ORDINARY


def _to_hold(scene: Scene, seat: i64, thing: Thing) -> float:
    """A card in the hand that needs an action is of no use to a seat that has none left."""
    rules = scene.rules
    actions = rules.counter_roles.get(p.ACTIONS)
    if actions is not None and rules.programs[thing.card].on_play != DONE:
        is_in_turn = seat == scene.components.agenda.turn_seat
        if is_in_turn and thing.zone == scene.rules.hand.of(seat):
            return rules.usual[TO_HOLD][thing.card] * (1.0 if scene.counter(actions, seat) else 0.1)
    return rules.usual[TO_HOLD][thing.card]


def _to_spend(scene: Scene, seat: i64) -> float:
    components = scene.components
    stacks = [zone.stack for zone in components.zones if zone.owner == seat]
    worth = 0.0
    for card in components.play.knowledge.known_cards(stacks, seat):
        worth += scene.rules.usual[TO_SPEND][card]
    return worth
