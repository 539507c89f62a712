"""Tit-for-tat that forgives one defection in three."""

import tiltyard


def act(turn: tiltyard.Turn) -> str:
    return "D" if turn.view["theirs"].endswith("D") and turn.rng.random() > 1 / 3 else "C"
