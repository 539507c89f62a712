"""Imagines deals that fit what it has seen, and plays the card that takes most tricks in them."""

from typing import Any

import tiltyard


def act(turn: tiltyard.Turn) -> Any:
    tricks = dict.fromkeys(turn.legal, 0.0)
    for _ in range(12):
        deal = turn.fork()
        for card in turn.legal:
            fork = deal.clone()
            fork.step(card)
            tricks[card] += fork.play_out()[turn.seat]
    return max(turn.legal, key=lambda card: tricks[card])
