"""A seat's observation, mask and choice, as the rules write and read them, for forks and environments."""

from __future__ import annotations

import ctypes
from itertools import accumulate
from operator import index

import numpy as np

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any


class _Layout(ctypes.Structure):
    """``Arrays`` in crates/sim/src/learning.rs."""

    _fields_ = (
        ("numbers", ctypes.c_void_p),
        ("number_count", ctypes.c_size_t),
        ("mask", ctypes.c_void_p),
        ("mask_count", ctypes.c_size_t),
        ("choice", ctypes.c_void_p),
        ("choice_count", ctypes.c_size_t),
    )


class Arrays:
    """Room for an observation of this shape, and for an action whose parts have this many choices each."""

    def __init__(self, observation: list[int], action: list[int]) -> None:
        self.shape, self.parts = tuple(observation), action
        self._numbers = np.zeros(observation, np.float32)
        self._mask = np.zeros(sum(action), np.int8)
        self._spans = [slice(end - count, end) for count, end in zip(action, accumulate(action))]
        self.choice = (ctypes.c_size_t * len(action))()
        numbers, mask = (self._numbers.ctypes.data, self._numbers.size), (self._mask.ctypes.data, sum(action))
        self.pointer = ctypes.byref(_Layout(*numbers, *mask, ctypes.addressof(self.choice), len(action)))

    def read(self, closed: bool = False) -> dict[str, Any]:
        """Copy what the rules last wrote. Several parts get a mask each, as Gymnasium's ``sample`` wants."""
        mask = np.zeros_like(self._mask) if closed else self._mask.copy()
        return {
            "observation": self._numbers.copy(),
            "action_mask": mask if len(self.parts) == 1 else tuple(mask[span] for span in self._spans),
        }

    def choose(self, action: Any) -> None:
        """Write an action, or raise ``ValueError`` if it is not in the action space."""
        parts = self.parts
        try:
            if len(parts) == 1:
                if 0 <= (number := index(action)) < parts[0]:
                    self.choice[0] = number
                    return
            elif len(action) == len(parts):
                numbers = [index(action[part]) for part in range(len(parts))]
                if all(0 <= number < count for number, count in zip(numbers, parts)):
                    self.choice[:] = [*numbers]
                    return
        except (TypeError, KeyError):
            pass
        due = f"an integer from 0 to {parts[0] - 1}"
        if len(parts) > 1:
            due = f"{len(parts)} integers, from 0 to {[count - 1 for count in parts]}"
        raise ValueError(f"{action!r} is not in the action space: an action is {due}")
