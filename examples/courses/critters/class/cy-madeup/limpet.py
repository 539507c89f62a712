"""Sits and pounces."""

from typing import Any

import color
import critter


class Limpet(critter.Critter):
    def getChar(self) -> object:
        return "O"

    def getColor(self) -> object:
        return color.BLACK

    def getMove(self, info: Any) -> object:
        return critter.CENTER

    def fight(self, oppInfo: Any) -> object:
        return critter.POUNCE
