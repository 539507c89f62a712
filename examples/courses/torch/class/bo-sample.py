"""Walks straight at the flag, and throws at it."""

from tiltyard import Turn


def act(turn: Turn) -> object:
    return [[verb, sprite, *turn.setup["goal"]] for sprite in range(3) for verb in ("move", "throw")]
