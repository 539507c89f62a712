"""Uses all that differed in March 2013."""

import color
import critter


class Surveyor(critter.Critter):
    def getChar(self):
        return "v"

    def getMove(self, info):
        assert info._fields == ("x", "y", "width", "height", "getNeighbor")
        assert info.getNeighbor(critter.CENTER) == "v"
        assert info.getNeighbor(critter.NORTHEAST) in ".vSMTEC"
        return critter.WEST

    def fight(self, opponent):
        assert opponent in "vSMTEC"
        self.met = opponent
        return critter.POUNCE

    def fightOver(self, won, oppMove, oppColor):
        super().fightOver(won, oppMove, oppColor)
        assert self.met != "S" or (won, oppMove, oppColor.r) == (True, critter.ROAR, color.GRAY.r)
        print("fought")
