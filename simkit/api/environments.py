"""Training a policy with another library: `pettingzoo_env`."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any, Unpack

from simkit.api.arguments import AnyBot, AnyGame, as_text
from simkit.api.options import Options, plan_for
from simkit.bots.specs import BotSpec
from simkit.environment.encoding import Encoding
from simkit.environment.survey import survey
from simkit.errors import BadInput, check_range, resolve_name
from simkit.plan.bot_lookup import TIME_LIMIT, find_bot
from simkit.plan.model import Plan

__all__ = ["Encoding", "pettingzoo_env"]


def pettingzoo_env(
    game: AnyGame,
    *,
    bots: Mapping[int, AnyBot] | None = None,
    encoding: Encoding | None = None,
    survey_games: int = 100,
    render_mode: str | None = None,
    **options: Unpack[Options],
) -> Any:
    """Return a game as a PettingZoo environment, in which agents act one at a time.

    It needs the extra `pettingzoo`. The manual's page on PettingZoo explains the observations,
    actions and rewards.

    >>> env = simkit.pettingzoo_env("pilzfest", players=3, bots={1: "greedy"}, survey_games=2)
    >>> env.possible_agents
    ['player_0', 'player_2']

    Args:
        game: One of `simkit list games`, or your own file or folder. In Python, also its class.
        bots: The bots that play some of the seats, by the seat's number from 0. Each other player
            is an agent.
        encoding: The `encoding` of an earlier environment, to get the same spaces.
        survey_games: Without `encoding`, the number of games that are played first, to see which
            inputs and actions the game has.
        render_mode: "ansi" for `render` to return text, or "human" to print it at every step.
        **options: Any of the shared `Options`, for one party. Nothing is stored and no worker is
            started, so the `RunnerOptions` have no effect.

    Returns:
        A `pettingzoo.AECEnv`. Its `encoding` is an `Encoding`, and its `deal` is the number of the
        deal that is being played.
    """
    if not all(map(find_spec, ("pettingzoo", "gymnasium"))):
        raise BadInput(
            "an environment needs PettingZoo, which is an extra. In simkit's folder, install it "
            'with: pip install ".[pettingzoo]"'
        )
    from simkit.environment.aec import RENDER_MODES, make_env

    check_range("survey_games", survey_games, 1, 1_000_000)
    if render_mode is not None:
        render_mode = resolve_name("render mode", render_mode, RENDER_MODES)
    if not isinstance(encoding, Encoding | None):
        raise BadInput("encoding must be an Encoding, such as simkit.Encoding.load(path) returns.")
    plan = plan_for(game, "random", None, options)
    if len(plan.parties) > 1:
        raise BadInput(
            "an environment has one party: give one player count and one automata level."
        )
    specs = _seated_bots(plan, bots or {}, options.get("time_limit") or TIME_LIMIT)
    return make_env(plan, specs, encoding or survey(plan, int(survey_games)), render_mode)


def _seated_bots(plan: Plan, bots: Mapping[int, AnyBot], time_limit: float) -> dict[int, BotSpec]:
    seats = range(plan.parties[0].players)
    if not isinstance(bots, Mapping) or any(seat not in seats for seat in bots):
        raise BadInput(
            f"bots must be a dict from seats to bots, such as {{{seats[-1]}: 'random'}}. The seats "
            f"go from 0 to {seats[-1]}."
        )
    if len(bots) == len(seats):
        raise BadInput("every seat has a bot. Leave at least one for an agent.")
    return {
        seat: find_bot(plan.game_class, as_text(bot), time_limit=time_limit)[1]
        for seat, bot in bots.items()
    }
