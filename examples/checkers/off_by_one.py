"""Broken on purpose: it crashes when it has only one legal move."""

from tiltyard import Turn


def act(turn: Turn) -> object:
    return turn.legal[1]
