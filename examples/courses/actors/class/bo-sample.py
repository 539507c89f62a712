"""One boss of the four."""

from tiltyard import Turn


def act(turn: Turn) -> object:
    return {"dx": turn.view["rocket"]["x"] - turn.view["boss"]["x"], "fire": True}
