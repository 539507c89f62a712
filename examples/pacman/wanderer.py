"""Plays both roles: everyone wanders, and never turns back."""

from typing import Any

from tiltyard import Turn

BACK = {"N": "S", "S": "N", "W": "E", "E": "W"}


def act(turn: Turn) -> object:
    if turn.setup["role"] == "pacman":
        return wander(turn, turn.view["pacman"])
    return [wander(turn, turn.view["ghosts"][ghost]) for ghost in turn.setup["steers"]]


def wander(turn: Turn, actor: dict[str, Any]) -> str:
    onward: list[str] = [step for step in actor["open"] if step != BACK.get(actor["heading"])]
    return turn.rng.choice(onward or actor["open"] or ["stay"])
