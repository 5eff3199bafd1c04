"""Plays episodes of the PettingZoo environment: random masked steps against the greedy player. Needs the rl extra."""

from statistics import mean

import casino

env = casino.env(players=2, rules="standard")
env.action_space("player_0").seed(0)
greedy = casino.player("greedy")

leads = []
for seed in range(20):
    env.reset(seed=seed)
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, info = env.last()
        if terminated or truncated:
            if agent == "player_0":
                leads.append(reward)
            env.step(None)
        elif agent == "player_0":
            # A policy goes here. It gets observation["observation"], and must pick a step that the mask allows.
            env.step(env.action_space(agent).sample(observation["action_mask"]))
        else:
            for action in env.actions_of(greedy.choose(env.position.view(1))):
                env.step(action)

print(f"Over {len(leads)} episodes, random steps end with a mean lead of {mean(leads):+.1f} points.")
