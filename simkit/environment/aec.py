"""The PettingZoo environment. No other module imports PettingZoo or Gymnasium."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from simkit.bots.specs import BotSpec, PythonSpec, without_advice
from simkit.engine.log import NOBODY
from simkit.engine.text import position_lines
from simkit.environment.encoding import BOUND, Encoding, Observation
from simkit.environment.episode import Episode
from simkit.errors import BadInput
from simkit.names import printable
from simkit.plan.model import Plan
from simkit.users_code import in_memory

RENDER_MODES = ["ansi", "human"]
LARGEST_SEED = 10**18
MOST_SKIPPED_DEALS = 1000
COMPILED_PARTS = ("_game", "_bots", "_episode")


class GameEnv(AECEnv):  # type: ignore[misc]
    """A game in which each player's seat that has no bot is an agent, such as "player_0".

    Args:
        plan: The game, rules, party and first seed.
        bots: The bot in each seat that has one.
        encoding: What the observations and actions stand for.
        render_mode: One of `RENDER_MODES`, or None.

    Attributes:
        encoding: What the observations and actions stand for.
        deal: The number of the deal that is being played.
    """

    _episode: Episode

    def __init__(
        self, plan: Plan, bots: Mapping[int, BotSpec], encoding: Encoding, render_mode: str | None
    ) -> None:
        super().__init__()
        self._plan, self._specs = plan, bots
        self._set_up()
        [party] = plan.parties
        encoding.check_game(self._game)
        self._outcome = plan.outcome(*party)
        self._seats = {f"player_{seat}": seat for seat in range(party.players) if seat not in bots}
        self._seed = plan.seed
        self.deal = 0
        self.encoding = encoding
        self.render_mode = render_mode
        self.metadata = {
            "name": plan.game,
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = list(self._seats)
        self.observation_spaces = {agent: _observation_space(encoding) for agent in self._seats}
        self.action_spaces = {agent: spaces.Discrete(encoding.slots) for agent in self._seats}

    def __getstate__(self) -> dict[str, Any]:
        """Return what a copy needs. Compiled objects cannot be pickled, so it gets the choices."""
        state = {key: value for key, value in vars(self).items() if key not in COMPILED_PARTS}
        specs = map(without_advice, self._specs.values())
        paths = [spec.path for spec in specs if isinstance(spec, PythonSpec)]
        paths += [self._plan.game_file.path] if self._plan.game_file else []
        choices = self._episode.choices if hasattr(self, "_episode") else None
        return {"attributes": state, "pickles": in_memory.pickles_of(paths), "choices": choices}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Become a copy, by dealing the game again and repeating the choices in `state`."""
        self.__dict__.update(state["attributes"])
        in_memory.receive(state["pickles"])
        self._set_up()
        if state["choices"] is not None:
            self._episode = Episode(self._game, self._bots, self._seed, self.deal, state["choices"])

    def _set_up(self) -> None:
        self._game = self._plan.set_up(0, self._plan.parties[0])
        self._bots = {seat: spec.make(self._game) for seat, spec in self._specs.items()}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of the observations of `agent`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of the slots from which `agent` chooses."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Begin the next deal, or the first deal of a new `seed`, or the deal `options["deal"]`."""
        if seed is not None:
            self._seed, self.deal = _whole_number("seed", seed, least=0), 0
        deal = _whole_number("deal", (options or {}).get("deal", self.deal + 1), least=1)
        self._start_from(deal)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._last_positions = {
            agent: self.encoding.blank()["observation"] for agent in self.agents
        }
        self._show_next()

    def step(self, action: Any) -> None:
        """Take the action in the slot `action`, and play on until an agent has a choice."""
        if self._episode.finished:
            self._was_dead_step(action)
            return
        self._episode.apply(self.encoding.action(self._episode.view, action))
        self._show_next()

    def observe(self, agent: str) -> Observation:
        """Return the decision of `agent`, or if it has none, the position at its last decision."""
        if agent == self.agent_selection and not self._episode.finished:
            return {key: array.copy() for key, array in self._decision.items()}
        # An encoder knows only the seat to act, so a newer position could give away its secrets.
        return self.encoding.blank() | {"observation": self._last_positions[agent].copy()}

    def render(self) -> str | None:
        """Draw the whole table, hidden cards included. The mode "human" prints the text."""
        state = self._episode.state
        scores = [state.score(seat) for seat in range(state.seats)]
        lines = position_lines(self._game, state.observe(NOBODY), scores)
        text = "\n".join(map(printable, lines))
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """Do nothing, as the environment holds no file, window or process."""

    def _start_from(self, first_deal: int) -> None:
        """Begin the first deal in which an agent has a choice. PettingZoo allows no other."""
        for self.deal in range(first_deal, first_deal + MOST_SKIPPED_DEALS):
            self._episode = Episode(self._game, self._bots, self._seed, self.deal)
            if not self._episode.finished:
                return
        raise BadInput(f"no agent had a choice to make in {MOST_SKIPPED_DEALS:,} deals.")

    def _show_next(self) -> None:
        if self._episode.finished:
            self._give_results()
        else:
            self.agent_selection = f"player_{self._episode.state.seat}"
            self._decision = self.encoding.observe(self._episode.view)
            self._last_positions[self.agent_selection] = self._decision["observation"]
        if self.render_mode == "human":
            self.render()

    def _give_results(self) -> None:
        state = self._episode.state
        for agent, seat in self._seats.items():
            self.rewards[agent] = self._episode.reward(seat, self._outcome)
            self.truncations[agent] = bool(state.capped)
            self.terminations[agent] = not state.capped
            self.infos[agent] = {
                "score": state.score(seat),
                "lead": state.lead(seat),
                "rank": state.rank(seat),
            }
        self._accumulate_rewards()


def make_env(
    plan: Plan, bots: Mapping[int, BotSpec], encoding: Encoding, render_mode: str | None
) -> AECEnv:
    """Return a `GameEnv` that says so if it is used before `reset`."""
    return OrderEnforcingWrapper(GameEnv(plan, bots, encoding, render_mode))


def _observation_space(encoding: Encoding) -> spaces.Dict:
    shapes = {key: array.shape for key, array in encoding.blank().items()}
    return spaces.Dict(
        observation=spaces.Box(-BOUND, BOUND, shapes["observation"], np.float32),
        actions=spaces.Box(-BOUND, BOUND, shapes["actions"], np.float32),
        action_mask=spaces.Box(0, 1, shapes["action_mask"], np.int8),
    )


def _whole_number(name: str, number: Any, least: int) -> int:
    if not (isinstance(number, Integral) and least <= int(number) <= LARGEST_SEED):
        raise BadInput(f"{name} must be a whole number from {least} to 10**18, not {number!r}.")
    return int(number)
