"""A bot that plays at random. Make it better."""

from typing import Any

import tiltyard


def act(turn: tiltyard.Turn) -> Any:
    """Called on each of your turns. Returns one of the actions in turn.legal."""
    turn.note(turn.view)  # what you see, shown beside this turn in the viewer
    return turn.rng.choice(turn.legal)
