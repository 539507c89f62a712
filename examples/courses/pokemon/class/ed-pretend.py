"""Goes down the menu."""

from tiltyard import Turn


def act(turn: Turn) -> object:
    return turn.legal[turn.number % len(turn.legal)]
