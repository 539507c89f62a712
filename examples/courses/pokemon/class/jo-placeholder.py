"""Takes one of the first two."""

from tiltyard import Turn


def act(turn: Turn) -> object:
    return turn.rng.choice(turn.legal[:2])
