"""Print the CPU seconds of a step in checkers, and in connect four with and without its wrappers."""

import json
import random
import time
from typing import Any

from pettingzoo.classic.connect_four import connect_four
from tiltyard import envs


def seconds_a_step(env: Any) -> float:
    steps, start = 0, time.process_time()
    while steps < 10_000:
        env.reset()
        for _ in env.agent_iter():
            seen, _, over, _, _ = env.last()
            env.step(None if over else random.choice(seen["action_mask"].nonzero()[0].tolist()))
            steps += not over
    return (time.process_time() - start) / steps


racers = envs.aec("checkers"), connect_four.env(), connect_four.raw_env()
rounds = [[seconds_a_step(env) for env in racers] for _ in range(5)]
print(json.dumps([min(times) for times in zip(*rounds)]))
