"""Takes the first move on the menu."""

from tiltyard import Turn


def act(turn: Turn) -> object:
    return turn.legal[0]
