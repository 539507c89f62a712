"""What every kind of environment is made of: a match at a time, played by numbers."""

from __future__ import annotations

import ctypes
import gzip
import json
import os
import warnings
from collections.abc import Callable
from operator import index
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle

from .._arrays import Arrays
from ._rules import Stepped, rules

METADATA = {"render_modes": ["ansi", "human"], "render_fps": 10}
OVER = -1
"""In place of the seat that chooses next."""


class _Handle(ctypes.c_void_p):
    # Kept here, since at exit the module's own names may be gone.
    free: Callable[[_Handle], None]

    def __del__(self) -> None:
        self.free(self)


class Table:
    """A game with its options, its stock bot if it has one, and the episode at hand."""

    def __init__(
        self, game: str, options: dict[str, object], opponent: str | None = None, seat: object = None
    ) -> None:
        library = rules()
        self._handle = _Handle(library.tiltyard_env_new())
        self._handle.free = library.tiltyard_env_free
        self._observe, self._step = library.tiltyard_env_observe, library.tiltyard_env_step
        wish = {
            "game": str(game),
            "options": [f"{key}={value}" for key, value in options.items()],
            "opponent": opponent,
            "seat": None if seat is None else str(seat),
        }
        found = self._ask({"open": wish})
        self.game: str = found["game"]
        self.names: list[str] = found["seats"]
        self.learner: int = found["learner"]
        """The first seat that has no stock bot."""
        self.at_once: bool = found["at_once"]
        self.arrays = [Arrays(**sizes) for sizes in found["spaces"]]
        self.seat = OVER
        """The learner that chooses next."""
        self._has_begun = False

    def observation_space(self, seat: int) -> spaces.Space[Any]:
        return spaces.Box(-1, 1, self.arrays[seat].shape, np.float32)

    def action_space(self, seat: int) -> spaces.Space[Any]:
        parts = self.arrays[seat].parts
        return spaces.Discrete(parts[0]) if len(parts) == 1 else spaces.MultiDiscrete(parts)

    def mask_space(self, seat: int) -> spaces.Space[Any]:
        parts = [spaces.Box(0, 1, (count,), np.int8) for count in self.arrays[seat].parts]
        return parts[0] if len(parts) == 1 else spaces.Tuple(parts)

    def reset(self, seed: int | None, rng: np.random.Generator) -> None:
        """Start the match that has this seed, or else one whose seed is drawn."""
        seat = self._ask({"reset": int(rng.integers(2**63)) if seed is None else seed})
        self.seat, self._has_begun = OVER if seat is None else seat, True
        if seat is None:
            reason = self._ask("outcome")[1]
            raise ValueError(f"the match is over before a learner's first turn ({reason}): set other options")

    def observe(self, seat: int, closed: bool = False) -> dict[str, Any]:
        arrays = self.arrays[seat]
        self._observe(self._handle, seat, arrays.pointer)
        return arrays.read(closed)

    def step(self) -> Stepped:
        """Make the choice that the next seat's arrays hold."""
        stepped: Stepped = self._step(self._handle, self.arrays[self.seat].pointer)
        self.seat = stepped.seat
        return stepped

    def result(self, seat: int) -> dict[str, Any]:
        """Return what a seat's last ``info`` holds."""
        scores, reason = self._ask("outcome")
        return {"score": scores[seat], "reason": reason}

    def picture(self) -> str:
        picture: str = self._ask("picture")
        return picture

    def replay(self) -> bytes:
        if self.seat != OVER or not self._has_begun:
            raise RuntimeError("only an episode that has ended has a replay: save it before the next reset")
        return gzip.compress(self._ask("replay").encode(), mtime=0)

    def _ask(self, request: object) -> Any:
        reply = rules().tiltyard_env_ask(self._handle, json.dumps(request).encode()).decode()
        if reply.startswith("!"):
            raise ValueError(reply[1:])
        return json.loads(reply)


class AtTable(EzPickle):
    """The methods that all environments have. A copy or a pickle is a new one with the same arguments."""

    render_mode: str | None

    def _sit(self, table: Table, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f'render_mode is "ansi", "human" or None, not {render_mode!r}')
        self._table, self.render_mode = table, render_mode

    def render(self) -> Any:
        """Return the game's text picture if ``render_mode`` is "ansi", and print it if that is "human"."""
        if self.render_mode == "ansi":
            return self._table.picture()
        if self.render_mode == "human":
            print(self._table.picture())
        else:
            warnings.warn('there is nothing to render: give render_mode="ansi" or "human"', stacklevel=2)
        return None

    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """Write the episode that has just ended as a replay, for ``tiltyard view``."""
        Path(path).write_bytes(self._table.replay())

    def close(self) -> None:
        """Do nothing: an environment holds only memory."""


def checked_seed(seed: Any) -> int | None:
    """Return a seed as a plain integer, if it is one that a match can have."""
    if seed is None:
        return None
    if not isinstance(seed, (int, np.integer)) or not 0 <= index(seed) < 2**64:
        raise ValueError(f"a seed is an integer from 0 to {2**64 - 1}, not {seed!r}")
    return index(seed)


def illegal() -> dict[str, Any]:
    """Warn of an illegal action, and return the ``info`` that tells of it."""
    warnings.warn("an illegal action was penalised as in a match: heed the action mask", stacklevel=3)
    return {"illegal": True}
