"""Trains sb3-contrib's MaskablePPO against the greedy player, and then measures it in the arena.

Needs the rl extra and `pip install sb3-contrib`. The argument is the minutes of CPU time to train for: 10 by default.
"""

import sys
import time

import casino
import numpy as np
import torch
from sb3_contrib import MaskablePPO


def main(minutes: int) -> None:
    torch.set_num_threads(1)
    env = casino.gym_env(opponent="greedy")
    model = MaskablePPO(
        "MlpPolicy", env, gamma=1.0, gae_lambda=0.9, batch_size=256, n_epochs=4, learning_rate=1e-3, seed=0
    )

    started = time.process_time()
    for minute in range(1, minutes + 1):
        while time.process_time() < started + 60 * minute:
            model.learn(model.n_steps, reset_num_timesteps=False)
        lead = np.mean([episode["r"] for episode in model.ep_info_buffer])
        print(f"Minute {minute}: {model.num_timesteps:,} steps, and a mean lead of {lead:+.1f} lately", flush=True)

    def policy(observation: np.ndarray, mask: np.ndarray) -> int:
        return int(model.predict(observation, action_masks=mask, deterministic=True)[0])

    for rival in "random", "greedy":
        result = casino.arena(casino.PolicyPlayer(policy), rival, rounds=1000)
        low, high = result.interval
        print(f"Against {rival}: {result.margin:+.2f} points a round ({low:+.2f} to {high:+.2f})")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)
