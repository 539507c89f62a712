"""Takes the second move if it can."""

from tiltyard import Turn


def act(turn: Turn) -> object:
    return "move-2" if "move-2" in turn.legal else turn.legal[0]
