"""Right."""

from typing import Any

import color
import critter


class Stone(critter.Critter):
    def getChar(self) -> object:
        return "S"

    def getColor(self) -> object:
        return color.GRAY

    def getMove(self, info: Any) -> object:
        return critter.CENTER

    def fight(self, oppInfo: Any) -> object:
        return critter.ROAR
