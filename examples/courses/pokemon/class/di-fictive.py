"""Takes any."""

from tiltyard import Turn


def act(turn: Turn) -> object:
    return turn.rng.choice(turn.legal)
