"""Stands still, and knows how each stock critter fights."""

from typing import Any

import color
import critter


class Heron(critter.Critter):
    def getChar(self) -> object:
        return "H"

    def getColor(self) -> object:
        return color.BLUE

    def getMove(self, info: Any) -> object:
        return critter.CENTER

    def fight(self, oppInfo: Any) -> object:
        return {"M": critter.ROAR, "E": critter.SCRATCH}.get(oppInfo.char, critter.POUNCE)
