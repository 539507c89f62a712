"""Runs east."""

from typing import Any

import color
import critter


class Lemming(critter.Critter):
    def getChar(self) -> object:
        return "L"

    def getColor(self) -> object:
        return color.RED

    def getMove(self, info: Any) -> object:
        return critter.EAST

    def fight(self, oppInfo: Any) -> object:
        return critter.SCRATCH
