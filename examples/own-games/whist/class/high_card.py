"""Always plays its highest card."""

from typing import Any

import tiltyard


def act(turn: tiltyard.Turn) -> Any:
    return max(turn.legal, key=lambda card: "23456789TJQKA".index(card[0]))
