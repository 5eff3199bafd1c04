"""Trains a small masked policy on the vector environment, and enters it in the arena. Needs the rl extra."""

import casino
import numpy as np

ENVS = 256


class Preferences:
    """One number for each action, whatever the observation: the least that a policy can be."""

    def __init__(self, actions: int) -> None:
        self.logits, self.rng = np.zeros(actions), np.random.default_rng(0)

    def __call__(self, observation: np.ndarray, mask: np.ndarray) -> int:
        return int(self.draw(self.chances(mask)))

    def chances(self, masks: np.ndarray) -> np.ndarray:
        weights = np.exp(self.logits - self.logits.max()) * masks
        return weights / weights.sum(axis=-1, keepdims=True)

    def draw(self, chances: np.ndarray) -> np.ndarray:
        return (chances / self.rng.exponential(size=chances.shape)).argmax(axis=-1)


def train(updates: int) -> Preferences:
    """REINFORCE, on one episode from each environment for each update."""
    envs = casino.vector_env(ENVS, opponent="greedy")
    policy = Preferences(envs.single_action_space.n)
    for update in range(updates):
        envs.reset(seed=update * ENVS)
        gradients, leads, playing = np.zeros((ENVS, len(policy.logits))), np.zeros(ENVS), np.ones(ENVS, bool)
        while playing.any():
            chances = policy.chances(envs.action_masks())
            actions = policy.draw(chances)
            _, rewards, terminations, _, _ = envs.step(actions)
            gradients += playing[:, None] * (np.eye(len(policy.logits))[actions] - chances)
            leads += playing * rewards
            playing &= ~terminations
        policy.logits += (leads - leads.mean()) @ gradients / ENVS
    return policy


if __name__ == "__main__":
    for name, policy in [("Untrained", train(0)), ("Trained", train(15))]:
        result = casino.arena(casino.PolicyPlayer(policy), "random", rounds=200)
        print(f"{name}, against random: {result.margin:+.1f} points a round")
