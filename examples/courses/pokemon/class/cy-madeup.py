"""Takes the last."""

from tiltyard import Turn


def act(turn: Turn) -> object:
    return turn.legal[-1]
