"""Wrong on purpose: it has one colour, and one heading."""

from typing import Any

import color
import critter


class Tiger(critter.Critter):
    def getChar(self) -> object:
        return "T"

    def getColor(self) -> object:
        return color.ORANGE

    def getMove(self, info: Any) -> object:
        return critter.NORTH

    def fight(self, oppInfo: Any) -> object:
        return critter.ROAR
