"""Uses all that differed at Carleton."""

import color
from attack import POUNCE, ROAR, SCRATCH
from direction import CENTER, EAST, NORTH, NORTHEAST, NORTHWEST, SOUTH, SOUTHEAST, SOUTHWEST, WEST

assert len({CENTER, EAST, NORTH, NORTHEAST, NORTHWEST, SOUTH, SOUTHEAST, SOUTHWEST, WEST}) == 9


class Surveyor:
    def getColor(self):
        return color.PURPLE

    def getMove(self, info):
        assert info.color is color.PURPLE and info.getNeighbor(CENTER) == "Surveyor"
        return WEST

    def fight(self, oppInfo):
        assert (oppInfo.char == "T") == (oppInfo.getNeighbor(CENTER) == "Tiger")
        return POUNCE

    def fightOver(self, won, oppFight):
        assert oppFight in (ROAR, POUNCE, SCRATCH)
        print("fought")
