"""Broken on purpose: it looks for a move that it has used up, for ever."""

from tiltyard import Turn


def act(turn: Turn) -> object:
    if turn.view["round"] == 0:
        return "pick-1"
    action = None
    while action != "move-3":
        action = turn.rng.choice(turn.legal)
    return action
