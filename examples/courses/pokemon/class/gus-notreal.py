"""Broken on purpose: it crashes."""

from tiltyard import Turn


def act(turn: Turn) -> object:
    return turn.legal[99]
