"""Plays both roles: everyone wanders, and never turns back."""

from typing import Any

from tiltyard import Turn

BACK = {"N": "S", "S": "N", "W": "E", "E": "W"}


def act(turn: Turn) -> object:
    if turn.setup["role"] == "pacman":
        return wander(turn, turn.view["pacman"])
    return [wander(turn, turn.view["ghosts"][ghost]) for ghost in turn.setup["steers"]]


def wander(turn: Turn, actor: dict[str, Any]) -> str:
    steps: list[str] = actor["open"] or ["stay"]
    return turn.rng.choice([step for step in steps if step != BACK.get(actor["heading"])] or steps)
