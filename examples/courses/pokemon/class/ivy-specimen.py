"""Takes the move in the middle."""

from tiltyard import Turn


def act(turn: Turn) -> object:
    return turn.legal[len(turn.legal) // 2]
