"""The module ``critter`` of 2013: the base class, the directions and the attacks."""

from __future__ import annotations

from .attack import *  # noqa: F403
from .direction import *  # noqa: F403


class Critter:
    """A species overrides these methods."""

    def __init__(self) -> None:
        pass

    def __str__(self) -> str:
        return type(self).__name__

    def getChar(self) -> object:
        """The string that stands for this critter."""

    def getColor(self) -> object:
        """The ``Color`` in which it is drawn."""

    def getMove(self, info: object) -> object:
        """NORTH, SOUTH, EAST, WEST or CENTER."""

    def fight(self, oppInfo: object) -> object:
        """ROAR, POUNCE or SCRATCH."""

    def fightOver(self, won: bool, oppFight: int, oppColor: object = None) -> None:
        """Hear how a fight went. Only the API of March 2013 gives the colour."""
