"""An example of a policy that is trained in a PettingZoo environment and comes back as a bot.

Train it: python policy.py fungi
Try it:   simkit compare fungi policy.py:Policy novice
"""

import sys
from pathlib import Path

import numpy as np

import simkit

LEARNING_RATE = 0.05


class Policy:
    """A bot that values an action as a weighted sum of its inputs, and takes the best.

    Args:
        folder: Where `train` has saved its files. By default, that is beside this file.
    """

    def __init__(self, folder: str = str(Path(__file__).parent)) -> None:
        self.encoding = simkit.Encoding.load(Path(folder, "encoding.json"))
        self.weights = np.load(Path(folder, "weights.npy"))

    def choose(self, view: simkit.View) -> int:
        """Return the action in `view` that the weights value most."""
        observation = self.encoding.observe(view)
        slots = np.flatnonzero(observation["action_mask"])
        values = observation["actions"][slots] @ self.weights
        return self.encoding.action(view, slots[values.argmax()])


def train(game: str, games: int = 2000, folder: Path = Path(__file__).parent) -> None:
    """Learn the weights in so many `games` of `game` by self-play, and save them in `folder`.

    The method is REINFORCE: after a game, the choices of an agent that did better than usual become
    more likely, and those of one that did worse become less so.
    """
    env = simkit.pettingzoo_env(game)
    generator = np.random.default_rng(1)
    weights = np.zeros(len(env.encoding.action_inputs))
    usual_reward = 0.5
    for _ in range(games):
        env.reset()
        gradients = {agent: np.zeros_like(weights) for agent in env.agents}
        for agent in env.agent_iter():
            observation, reward, terminated, truncated, _ = env.last()
            if terminated or truncated:
                weights += LEARNING_RATE * (reward - usual_reward) * gradients[agent]
                usual_reward += 0.01 * (reward - usual_reward)
                env.step(None)
                continue
            slots = np.flatnonzero(observation["action_mask"])
            rows = observation["actions"][slots]
            values = rows @ weights
            odds = np.exp(values - values.max())
            chances = odds / odds.sum()
            choice = generator.choice(len(slots), p=chances)
            gradients[agent] += rows[choice] - chances @ rows
            env.step(slots[choice])
    env.encoding.save(folder / "encoding.json")
    np.save(folder / "weights.npy", weights)


if __name__ == "__main__":
    train(sys.argv[1])
