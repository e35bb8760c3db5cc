"""Learn a weight for each feature of an option, by REINFORCE: `python reinforce.py OUT.npy`."""

import sys

import numpy as np

from sixgun.agents.judge import observation_labels
from sixgun.arena.rl import env

rng = np.random.default_rng(0)
weights = np.zeros(len(observation_labels()["options"]))
names = ["arena-1v1", "arena-2v2"]
games = [env(name, opponents={"south": "random"}, fixed_shape=True) for name in names]
for fight in range(300):
    game, gradient = games[fight % 2], np.zeros_like(weights)
    game.reset(seed=fight)
    for _agent in game.agent_iter():
        seen, reward, terminated, truncated, _ = game.last()
        if terminated or truncated:
            break
        rows = seen["options"][seen["action_mask"] == 1]
        chances = np.exp(rows @ weights)
        chances /= chances.sum()
        action = rng.choice(len(rows), p=chances)
        gradient += rows[action] - chances @ rows
        game.step(action)
    weights += 0.02 * reward * gradient

np.save(sys.argv[1], weights)
