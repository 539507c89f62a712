"""Broken on purpose: it forgets that its big move has one use, and the rules attack in its place."""

from tiltyard import Turn


def act(turn: Turn) -> str:
    return "pick-1" if turn.view["round"] == 0 else "move-3"
