"""A checkers bot that plays as its small neural network says. train.py makes its weights.npz."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from tiltyard import Turn

Array = NDArray[np.float32]

weights: dict[str, Array] = {}


def think(weights: dict[str, Array], boards: Array, masks: NDArray[np.int8]) -> tuple[Array, Array]:
    """Return the hidden layer and a score for each action, for one flat observation or for rows of them."""
    hidden = np.maximum(boards @ weights["hidden"], 0)
    return hidden, np.where(masks, hidden @ weights["policy"], -np.inf)


def on_start(turn: Turn) -> None:
    weights.update(np.load("weights.npz"))


def act(turn: Turn) -> object:
    # A fork gives the same arrays as the environment did, and takes the same numbers for actions.
    game = turn.fork()
    seen = game.observe()
    _, scores = think(weights, seen["observation"].ravel(), seen["action_mask"])
    return game.decode(scores.argmax())
