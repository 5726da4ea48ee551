"""What a worker does in training: play a few games with the net, and record its decisions."""

from contextlib import suppress
from functools import lru_cache, partial
from math import ceil
from typing import NamedTuple

from pydantic import ValidationError

from simkit.bots.learned import Evaluator
from simkit.bots.learner import Learner, Recording
from simkit.bots.net import Net
from simkit.bots.time_limit import run_with_time_limits
from simkit.engine.chance import Chance, deal_chance
from simkit.engine.game import Game
from simkit.engine.log import Log
from simkit.engine.party import Party
from simkit.engine.rule_set import CARDS, Row, RuleSet
from simkit.engine.simulator import Simulator
from simkit.errors import BadInput, Fault
from simkit.learning.experience import Experience
from simkit.runner.job import Job, worker_for
from simkit.runner.worker import Worker
from simkit.users_code.loading import describe_error

TRACE = 0.85  # the lambda with which decisions are judged, as `Learner` explains
UNNAMED_SHARE = 0.15  # of the cards, in games with edited cards
EDITED_SHARE = 0.3  # of the cards, likewise
STEPS = (-2, -1, -1, 1, 1, 2)


class Session(NamedTuple):
    """Some training games that one worker plays.

    Attributes:
        net: The net that plays.
        party: Who is at the table.
        seed: The seed of the deals.
        deals: The numbers of the deals.
        teacher: The name in the plan of a bot to imitate, or None.
        rival: The name in the plan of the bot that plays the other sides, or None for self-play.
        edits_cards: Whether the cards are edited at random, and some of their names hidden.
    """

    net: Net
    party: Party
    seed: int
    deals: range
    teacher: str | None
    rival: str | None
    edits_cards: bool


def play_session(job: Job, session: Session) -> Experience:
    """Play the games of `session` under the plan of `job`, and return the net's decisions.

    Raises:
        Fault: A user's game or bot failed.
    """
    with worker_for(job) as worker:
        if not job.has_users_code:
            return _play(worker, session)
        if session.edits_cards:
            # A user's rules may rely on their cards as they are.
            with suppress(Exception):
                return run_with_time_limits(partial(_play, worker, session))
        try:
            play = partial(_play, worker, session._replace(edits_cards=False))
            return worker.compiled_rules.play(partial(run_with_time_limits, play))
        except Exception as error:
            problem = error if isinstance(error, Fault) else f"the game {describe_error(error)}"
            raise Fault(f"{problem}, in a training game. `simkit check` may say more.") from None


def _play(worker: Worker, session: Session) -> Experience:
    game, evaluator = _set_up(worker, session)
    make_bot = worker.make_bot if session.edits_cards else worker.bot
    teacher = make_bot(session.teacher, game) if session.teacher else None
    recording = Recording()
    learner = Learner(evaluator, recording, teacher, TRACE)
    rival = make_bot(session.rival, game) if session.rival else learner
    outcome = worker.plan.outcome(*session.party)
    side_of_seat = outcome.teams or range(outcome.players)
    simulators = [
        Simulator(game, [learner if side == own else rival for side in side_of_seat], [])
        for own in range(outcome.sides)
    ]
    final_points = []
    stay = worker.plan.deals_for_each_side(outcome.players)
    for deal in session.deals:
        simulator = simulators[ceil(deal / stay) % len(simulators)]
        state = simulator.play(session.seed, deal, deal, Log(full=False))
        learner.finish_game(state)
        final_points += [evaluator.points(state, seat) for seat in range(outcome.players)]
    encoder = evaluator.encoder
    missed = encoder.position.take_missed(), encoder.action.take_missed()
    return Experience.of(recording, final_points, missed)


def _set_up(worker: Worker, session: Session) -> tuple[Game, Evaluator]:
    if not session.edits_cards:
        game = worker.game(0, session.party)
        evaluator = _evaluator_of(game)
    else:
        plan = worker.plan
        chance = deal_chance(session.seed, session.deals.start).split()
        game = _with_random_edits(plan.game_class, plan.base, session.party, chance)
        evaluator = Evaluator(game)
        is_named = evaluator.encoder.cards.is_named
        for card in range(len(is_named)):
            is_named[card] = chance.fraction() >= UNNAMED_SHARE
    evaluator.use(session.net)
    return game, evaluator


def _with_random_edits(game: type[Game], rule_set: RuleSet, party: Party, chance: Chance) -> Game:
    """Set up `game` with one number of some cards a little higher or lower, unless it refuses.

    From such games a net learns what a card's values do.
    """
    rows = rule_set.sheets.get(CARDS, ())
    levers = [lever.column for lever in game.levers.get(CARDS, ())]
    edited = [
        _edit(row, levers, chance) if chance.fraction() < EDITED_SHARE else row for row in rows
    ]
    if rows:
        with suppress(BadInput):
            sheets = {**rule_set.sheets, CARDS: edited}
            return game(RuleSet(rule_set.values, sheets, rule_set.added), party)
    return game(rule_set, party)


def _edit(row: Row, levers: list[str], chance: Chance) -> Row:
    """Change one of the `levers` of `row`, or any number if there are none. A 0 is left alone."""
    cells = row.model_dump()
    numbers = [column for column in cells if type(cells[column]) is int and column != "count"]
    columns = [column for column in levers or numbers if column in numbers and cells[column]]
    if not columns:
        return row
    column = columns[chance.below(len(columns))]
    cells[column] = max(cells[column] + STEPS[chance.below(len(STEPS))], 0)
    try:
        return type(row).model_validate(cells)
    except ValidationError:
        return row


_evaluator_of = lru_cache(maxsize=64)(Evaluator)
