"""Plays each column to the end a few times at random, on forks, and takes the one that does best."""

from typing import Any

import tiltyard


def act(turn: tiltyard.Turn) -> Any:
    def worth(column: int) -> float:
        fork = turn.fork()
        fork.step(column)
        return sum(fork.clone().play_out()[turn.seat] for _ in range(12))

    return max(turn.legal, key=worth)
