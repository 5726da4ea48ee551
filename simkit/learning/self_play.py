"""What a worker does in training: play a few games with the net, and record its decisions."""

from contextlib import suppress
from functools import lru_cache, partial
from math import ceil
from typing import Literal, NamedTuple

from simkit.bots.learned import Evaluator
from simkit.bots.learner import Learner, Recording
from simkit.bots.net import Net
from simkit.bots.orders import Follow, Order, TryOut
from simkit.bots.time_limit import run_with_time_limits
from simkit.engine.chance import Chance, deal_chance
from simkit.engine.game import Game
from simkit.engine.log import Log
from simkit.engine.match import NO_BAN
from simkit.engine.party import Party
from simkit.engine.simulator import Simulator
from simkit.engine.view import Bot
from simkit.errors import Fault
from simkit.learning.edited_cards import with_random_edits
from simkit.learning.experience import Ending, Experience, Tallies
from simkit.runner.job import Job, worker_for
from simkit.runner.trials import capped_at
from simkit.runner.worker import Worker
from simkit.users_code.loading import describe_error

TRACE = 0.85  # the lambda with which decisions are judged, as `Learner` explains
UNNAMED_SHARE = 0.15  # of the cards, in games with edited cards
CHANCES_TAKEN = (1, 1, 1, 2, 3)  # of an action that is tried out, as some pay only in numbers
WHOLE_GAME = 2**60  # decisions
LESSON_STREAM = 1000  # apart from those of the seats

Lesson = Literal["free", "imitate", "follow", "try"]


class Session(NamedTuple):
    """Some training games that one worker plays.

    Attributes:
        net: The net that plays.
        party: Who is at the table.
        seed: The seed of the deals.
        deals: The numbers of the deals.
        game_length: About how many decisions a game has.
        most_steps: Where a game is capped, if sooner than by its rules.
        lesson: Whether the net plays `free`, or will `imitate` a teacher throughout. Or one seat
            will `follow` the teacher for a while, or `try` an action out.
        teacher: The name of that teacher in the plan, if there is one.
        rival: The name in the plan of the bot that plays the other sides, or None for self-play.
        ban_share: The share of the games in which one seat may not use some card.
        edits: A number that decides how cards are edited and some names hidden, if they are.
        new_effects: Whether those edits are made-up effects, and not changed numbers.
    """

    net: Net
    party: Party
    seed: int
    deals: range
    game_length: float
    most_steps: int | None
    lesson: Lesson = "free"
    teacher: str | None = None
    rival: str | None = None
    ban_share: float = 0.0
    edits: int | None = None
    new_effects: bool = False


class _SpoiltByEdits(Exception):
    """A game with edited cards has not ended, as when its money has become worthless."""


def play_session(job: Job, session: Session) -> Experience:
    """Play the games of `session` under the plan of `job`, and return the net's decisions.

    Raises:
        Fault: A user's game or bot failed.
    """
    with worker_for(job) as worker:
        unedited = partial(_play, worker, session._replace(edits=None))
        if not job.has_users_code:
            with suppress(_SpoiltByEdits):
                return _play(worker, session)
            return unedited()
        if session.edits is not None:
            # A user's rules may rely on their cards as they are.
            with suppress(Exception):
                return run_with_time_limits(partial(_play, worker, session))
        try:
            worker.game(0, session.party)  # only a game that exists is compiled
            return worker.compiled_rules.play(partial(run_with_time_limits, unedited))
        except Exception as error:
            problem = error if isinstance(error, Fault) else f"the game {describe_error(error)}"
            raise Fault(f"{problem}, in a training game. `simkit check` may say more.") from None


def _play(worker: Worker, session: Session) -> Experience:
    if session.edits is None:
        game, make_bot = worker.game(0, session.party), worker.bot
        evaluator = _evaluator_of(game)
    else:
        edits = session.edits, session.new_effects
        game, evaluator = _edited(worker, session.party, session.seed, *edits)
        make_bot = worker.make_bot
    evaluator.use(session.net)
    _take_missed(evaluator)  # those of a session that was broken off
    recording = Recording()
    learner = Learner(evaluator, recording, TRACE, imitates=session.lesson == "imitate")
    teacher = make_bot(session.teacher, game) if session.teacher else None
    rival = make_bot(session.rival, game) if session.rival else learner
    outcome = worker.plan.outcome(*session.party)
    side_of_seat = outcome.teams or range(outcome.players)
    chance = deal_chance(session.seed, session.deals.start).fork(LESSON_STREAM)
    capped = capped_at(session.most_steps, game)
    cards = len(game.cards()) if session.ban_share else 0
    line_ups = [
        [learner if side == own else rival for side in side_of_seat] for own in range(outcome.sides)
    ]
    simulators = [Simulator(capped, bots, []) for bots in line_ups]
    endings = []
    stay = worker.plan.deals_for_each_side(outcome.players)
    for deal in session.deals:
        own = ceil(deal / stay) % len(simulators)
        seats = [seat for seat, side in enumerate(side_of_seat) if side == own]
        learner.orders = _orders(session, teacher, seats, chance)
        simulator, log = simulators[own], Log(full=False)
        if cards and chance.fraction() < session.ban_share:
            bans = [NO_BAN] * worker.plan.most_seats
            bans[chance.below(outcome.players)] = chance.below(cards)
            simulator = Simulator(capped, line_ups[own], bans)
        state = simulator.play(session.seed, deal, deal, log)
        if state.capped and session.edits is not None:
            raise _SpoiltByEdits
        learner.finish_game(state)
        points = [evaluator.points(state, seat) for seat in range(outcome.players)]
        endings.append(Ending(points, outcome.win_share(state, seats[0]) * outcome.sides, log.step))
    return Experience.of(recording, endings, _take_missed(evaluator))


def _take_missed(evaluator: Evaluator) -> tuple[Tallies, Tallies]:
    return evaluator.encoder.position.take_missed(), evaluator.encoder.action.take_missed()


def _orders(
    session: Session, teacher: Bot | None, seats: list[int], chance: Chance
) -> dict[int, Order]:
    """Return the orders for one game. Unless it is imitated, only one of the `seats` gets any."""
    players = session.party.players
    seat, decisions = seats[chance.below(len(seats))], session.game_length / players
    if teacher is None:
        return {seat: _try_out(decisions, chance)} if session.lesson == "try" else {}
    # A teacher knows how to use a card that it would not take, and the net would not find that out.
    taught = chance.fraction() * decisions
    if session.lesson == "follow":
        return {seat: Follow(teacher, 1 + int(taught), _try_out(taught / 2, chance))}
    orders: dict[int, Order] = dict.fromkeys(range(players), Follow(teacher, WHOLE_GAME, Order()))
    return orders | {seat: Follow(teacher, WHOLE_GAME, _try_out(taught / 2, chance))}


def _try_out(decisions: float, chance: Chance) -> TryOut:
    """Mostly early among so many `decisions`, as early choices shape the whole game."""
    moment = int(chance.fraction() * chance.fraction() * (decisions + 1))
    return TryOut(moment, CHANCES_TAKEN[chance.below(len(CHANCES_TAKEN))])


@lru_cache(maxsize=8)
def _edited(
    worker: Worker, party: Party, seed: int, edits: int, new_effects: bool
) -> tuple[Game, Evaluator]:
    chance = deal_chance(seed, edits).split()
    game = with_random_edits(worker.plan.game_class, worker.plan.base, party, chance, new_effects)
    evaluator = Evaluator(game)
    is_named = evaluator.encoder.cards.is_named
    for card in range(len(is_named)):
        is_named[card] = chance.fraction() >= UNNAMED_SHARE
    return game, evaluator


_evaluator_of = lru_cache(maxsize=64)(Evaluator)
