"""Making an encoding from the inputs and actions that come up in some fixed games."""

from simkit.bots.random import RandomBot
from simkit.engine.game import Game
from simkit.engine.general_encoder import GeneralEncoder
from simkit.engine.inputs import Inputs
from simkit.engine.log import Log
from simkit.engine.simulator import Simulator
from simkit.engine.view import Bot, View
from simkit.environment.encoding import Encoding, ScaledInputs
from simkit.errors import BadInput
from simkit.learning.experience import with_new_inputs
from simkit.plan.bot_lookup import best_script, find_bot
from simkit.plan.model import Plan

SEED = 0
MOST_NAMED_SLOTS = 128  # each slot adds a row to every observation
FEWEST_SPARE_SLOTS = 8


class Surveyor(Bot):
    """Notes what comes up in the decisions of `game`, and leaves the choices to another bot.

    Attributes:
        bot: The bot that chooses.
        encoder: It has no columns, so it tallies every input as missed.
        actions: The legal actions so far in words, until there are too many to name.
        most_legal: The most legal actions of any decision.
    """

    def __init__(self, game: Game) -> None:
        self.bot: Bot = RandomBot()
        self.encoder = game.make_encoder() or GeneralEncoder(game)
        self.actions: set[str] = set()
        self.most_legal = 0

    def start_game(self) -> None:
        """Have the other bot forget the last game."""
        self.bot.start_game()

    def choose(self, view: View) -> int:
        """Note the decision in `view`, and return the other bot's choice."""
        view.encode(self.encoder)
        self.most_legal = max(self.most_legal, view.legal.size)
        if len(self.actions) <= MOST_NAMED_SLOTS:
            self.actions.update(str(view.describe(action)) for action in view.actions)
        return self.bot.choose(view)


def survey(plan: Plan, games: int) -> Encoding:
    """Play so many fixed `games` with the rules and party of `plan`, and return their encoding.

    Half are played at random, and half by the game's best script, which reaches positions that
    chance does not.

    Raises:
        BadInput: No player ever had a choice.
    """
    [party] = plan.parties
    game = plan.set_up(0, party)
    _, spec = find_bot(plan.game_class, best_script(plan.game_class))
    script = spec.make(game)
    surveyor = Surveyor(game)
    simulator = Simulator(game, [surveyor] * party.players, [])
    for deal in range(games):
        surveyor.bot = RandomBot() if deal % 2 else script
        simulator.play(SEED, deal, deal, Log(full=False))
    if not surveyor.most_legal:
        raise BadInput(f"no player had a choice to make in {games} games of {game.title}.")
    has_few_actions = len(surveyor.actions) <= MOST_NAMED_SLOTS
    spare_slots = surveyor.most_legal if has_few_actions else 2 * surveyor.most_legal
    return Encoding(
        game=game.name,
        position_inputs=_scaled_inputs(surveyor.encoder.position),
        action_inputs=_scaled_inputs(surveyor.encoder.action),
        named_slots=tuple(sorted(surveyor.actions)) if has_few_actions else (),
        spare_slots=max(spare_slots, FEWEST_SPARE_SLOTS),
    )


def _scaled_inputs(inputs: Inputs) -> ScaledInputs:
    return tuple(sorted(with_new_inputs({}, inputs.take_missed(), fewest_sightings=1).items()))
