"""The generator of a game's chance."""

from __future__ import annotations

import random

from .. import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any


class Chance(random.Random):
    """Python's ways of drawing, on bits from SHAKE256. Stored replays depend on this stream.

    With Python's own bits, a bot that had seen enough cards could work out the rest.
    """

    def seed(self, a: object = None, version: int = 2) -> None:
        self._key, self._drawn, self.gauss_next = str(a), 0, None

    def getrandbits(self, k: int) -> int:
        # It takes milliseconds to load, which a game without chance need not pay.
        from hashlib import shake_256

        self._drawn += 1
        bits = shake_256(f"{self._key}/{self._drawn}".encode()).digest((k + 7) // 8)
        return int.from_bytes(bits, "big") >> -k % 8

    def random(self) -> float:
        return self.getrandbits(53) / 2**53

    def getstate(self) -> tuple[Any, ...]:
        return self._key, self._drawn, self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._key, self._drawn, self.gauss_next = state

    def __reduce__(self) -> tuple[Any, ...]:
        # Without a seed, older Pythons first ask the system for one.
        return Chance, (0,), self.getstate()
