"""Sizing up cards and their effects before any game, so that bots can use cards that are new."""

from collections.abc import Callable, Mapping

from simkit.kit.effects.program import (
    CHOICE,
    CONDITION,
    DONE,
    LOOP,
    NO_COUNT,
    STEP,
    TIMES,
    UNTIL,
    Instruction,
)
from simkit.kit.standard import phrases as p
from simkit.kit.standard.advice import TO_HOLD, TO_OWN, TO_PLAY, TO_SPEND, WORTH
from simkit.kit.standard.phrases import Act
from simkit.kit.standard.rulebook import CardProgram, Rulebook
from simkit.kit.standard.sentences import NOT_DONE, WAS_DONE, mentions_others

# What an amount of 1 is usually worth to whoever does it, in coins. A counter that is not here is
# worth 1, and so is a step of the game's own.
WORTHS = {
    p.DRAW: 1.0,
    p.DISCARD: -0.7,
    p.TRASH: 0.3,
    p.GAIN: 1.5,
    p.PLAY: 1.5,
    p.CREATE: 1.5,
    p.DESTROY: 2.5,
    p.DAMAGE: 0.7,
    p.HEAL: 0.3,
    p.KNOCK_OUT: 5.0,
    p.BOOST: 0.5,
    p.PUT: 0.5,
    p.ACTIONS: 0.4,
    "buys": 0.2,
    p.LIFE: 0.3,
    p.POINTS: 1.5,
    p.LOOK: 0.1,
    p.SWAP: 0.1,
}
HARMFUL = (p.DESTROY, p.DAMAGE, p.KNOCK_OUT, p.TRASH, p.DISCARD)
USUAL_COUNT = 2
USUAL_OWNED = 25
POINT_IN_A_DECK = 0.6
PER_COST = 0.5

Weigh = Callable[[Act, float], float]


class Usual:
    """The usual worths in the game of `rules`, whose table sets any of its own in `worths`."""

    def __init__(self, rules: Rulebook, worths: Mapping[str, float]) -> None:
        self._rules = rules
        by_name = {
            name: WORTHS[role] for role, name in rules.counter_roles.items() if role in WORTHS
        }
        self._worths = WORTHS | by_name | dict(worths)

    def size_up(self, program: CardProgram) -> None:
        """Fill in what `program` is usually worth from each place."""
        program.ahead = _ahead(program, self._worth)
        program.harm = _ahead(program, self._harm)
        program.reward = [self._reward(program, each) for each in program.program.instructions]

    def of_cards(self, counters: list[str]) -> dict[str, list[float]]:
        """Return `Rulebook.usual` for a game with these `counters`, once the cards are sized up."""
        rules = self._rules
        programs = list(rules.programs)
        usual = {WORTH: [_total(program, program.ahead) for program in programs]}
        for name in amount_names(counters):
            usual[name] = [_usual_amount(program, name) for program in programs]
        nothing = [0] * len(programs)
        cost, points = (
            rules.columns.get(rules.column_roles.get(role, ""), nothing)
            for role in (p.COST, p.POINTS)
        )
        # A column that is named like a counter, such as coins, is taken to give that.
        paid = [name for name in counters if name in rules.columns]
        paid = [name for name in paid if name not in rules.column_roles.values()]
        actions = usual.get(rules.counter_roles.get(p.ACTIONS, ""), nothing)
        roles = {name: role for role, name in rules.counter_roles.items()}
        spent = [name for name in counters if roles.get(name, name) not in WORTHS]
        usual |= {TO_HOLD: [], TO_OWN: [], TO_PLAY: [], TO_SPEND: []}
        for card, program in enumerate(programs):
            scored = points[card] + sum(_scored(program))
            printed = sum(rules.columns[name][card] for name in paid)
            gives = usual[WORTH][card] + printed
            usual[TO_SPEND].append(printed + sum(max(usual[name][card], 0.0) for name in spent))
            to_hold = max(gives, cost[card] * PER_COST) if gives or not scored else 0.0
            usual[TO_HOLD].append(to_hold)
            usual[TO_OWN].append(to_hold + scored * POINT_IN_A_DECK)
            on_play = program.worth_from(program.on_play)
            is_useful = on_play > 0 or (on_play == 0 and to_hold > 0 and rules.stays[card])
            usual[TO_PLAY].append(1 + to_hold + 100 * min(actions[card], 2) if is_useful else 0.0)
        return usual

    def _worth(self, act: Act, amount: float) -> float:
        """Return what `act` is worth to the card's player, if any others are rivals."""
        cards = act.cards
        name = act.name if act.verb in (p.ADD, p.CALL) else act.verb
        usual = 1.0 if act.verb in (p.ADD, p.CALL) else 0.0
        worth = self._worths.get(p.BOOST if act.verb == p.LAST else name, usual) * act.sign
        worth *= amount * act.times
        if cards is not None:
            whose = cards.players or cards.place.whose
            is_own = whose == act.doer and cards.how != p.IT and cards.place.zone != p.VIEWED
            is_free = act.may or cards.how in (p.UP_TO, p.ANY)
            if act.verb in (p.GAIN, p.CREATE):
                worth = -worth if self._are_all_bad(cards) else worth
            elif act.verb == p.LAST and act.name == self._rules.column_roles.get(p.COST):
                worth = worth if whose == p.RIVALS else -worth
            elif act.verb in (p.BOOST, p.LAST, p.HEAL):
                worth = (
                    abs(worth)
                    if whose == p.ANYONE
                    else worth
                    if is_own or cards.how == p.IT
                    else -worth
                )
            elif act.verb == p.TRASH and is_own:
                worth = worth if is_free else 0.0
            elif act.verb in HARMFUL and cards.place.zone != p.VIEWED:
                worth = (0.0 if is_free else -abs(worth)) if is_own else abs(worth)
            elif act.verb == p.PUT and act.to.zone != self._rules.zone_roles.get(p.HAND):
                worth = (
                    -worth
                    if is_own and cards.place.zone == self._rules.zone_roles.get(p.HAND)
                    else 0.0
                )
            elif act.verb == p.DISCARD:
                worth = 0.0
        return -worth if act.doer == p.THEY else worth

    def _harm(self, act: Act, amount: float) -> float:
        if not mentions_others(act):
            return 0.0
        is_help = act.verb in (p.BOOST, p.HEAL, p.PLAY, p.GAIN) and act.doer == p.YOU
        if is_help and act.cards is not None and act.cards.how == p.IT:
            return -act.sign * amount
        return self._worth(act, amount)

    def _are_all_bad(self, cards: p.Cards) -> bool:
        rules = self._rules
        points = rules.columns.get(rules.column_roles.get(p.POINTS, ""), [])
        words = [word for sort in cards.sorts if not sort.is_not for word in sort.words]
        named = [
            card
            for card in range(len(points))
            if any(rules.is_of_sort(card, word) for word in words)
        ]
        return bool(named) and all(points[card] < 0 for card in named)

    def _reward(self, program: CardProgram, instruction: Instruction) -> float:
        if instruction.next == DONE:
            return 0.0
        following = program.program.instructions[instruction.next]
        if following.count == NO_COUNT:
            return 0.0
        quantity = program.quantities[following.count]
        if following.kind == CONDITION and quantity in (WAS_DONE, NOT_DONE):
            more = program.worth_from(following.options[0]) - program.worth_from(following.next)
            return more if quantity == WAS_DONE else -more
        if following.kind == STEP and (quantity.kind == p.THAT_MANY or quantity.cards.how == p.IT):
            return self._worth(
                program.acts[following.step], float(following.amount) / float(following.every)
            )
        return 0.0


def amount_names(counters: list[str]) -> list[str]:
    """Return the names of the steps whose usual amounts are features, with these `counters`."""
    verbs = [p.DRAW, p.DISCARD, p.TRASH, p.GAIN, p.DAMAGE, p.DESTROY, p.CREATE]
    return list(dict.fromkeys([*verbs, *counters]))


def _usual_amount(program: CardProgram, name: str) -> float:
    def weigh(act: Act, amount: float) -> float:
        is_meant = (act.name if act.verb == p.ADD else act.verb) == name and act.doer == p.YOU
        return act.sign * amount if is_meant else 0.0

    is_used = any(name in (act.name, act.verb) for act in program.acts)
    return _total(program, _ahead(program, weigh)) if is_used else 0.0


def _scoring_starts(program: CardProgram) -> list[int]:
    return [program.starts[verb] for verb in (p.AT_END, p.AS_A_SET) if verb in program.starts]


def _scored(program: CardProgram) -> list[float]:
    points = _ahead(program, lambda act, amount: act.sign * amount) if program.scores else []
    return [points[start] for start in _scoring_starts(program)]


def _total(program: CardProgram, ahead: list[float]) -> float:
    """Return the sum of all parts but those about the score."""
    left_out = [DONE, *_scoring_starts(program)]
    return sum(ahead[start] for start in program.program.starts if start not in left_out)


def _ahead(program: CardProgram, weigh: Weigh) -> list[float]:
    """Return for each place the usual sum of what `weigh` makes of the steps from there on."""
    ahead: list[float] = []
    for instruction in program.program.instructions:  # each leads only to earlier ones
        after, *options = (
            0.0 if place == DONE else ahead[place]
            for place in (instruction.next, *instruction.options)
        )
        if instruction.kind == STEP:
            total = after + weigh(program.acts[instruction.step], _amount(program, instruction))
        elif instruction.kind == LOOP:
            rounds = {TIMES: _amount(program, instruction), UNTIL: USUAL_COUNT}
            total = after + options[0] * rounds.get(instruction.step, 1)
        elif instruction.kind == CONDITION:
            total = (after + options[0]) / 2
        else:
            total = (
                min(options)
                if instruction.kind == CHOICE and instruction.is_theirs
                else max(options)
            )
        ahead.append(total)
    return ahead


def _amount(program: CardProgram, instruction: Instruction) -> float:
    amount = float(instruction.amount or 1)
    if instruction.count != NO_COUNT:
        cards = program.quantities[instruction.count].cards
        is_all = cards.place.zone == p.OWNED and not (cards.sorts or cards.like or cards.limits)
        amount *= (USUAL_OWNED if is_all else USUAL_COUNT) / float(instruction.every)
    if instruction.kind == STEP and (meant := program.acts[instruction.step].cards) is not None:
        is_many = meant.how in (p.ALL, p.ANY) and bool(meant.place.zone)
        amount *= USUAL_COUNT if is_many else meant.number or 1
    return amount
