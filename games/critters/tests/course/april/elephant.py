import color
import critter


class Elephant(critter.Critter):
    def __init__(self, steps):
        self.steps = steps
        self.moves = 0

    def getChar(self):
        return "E"

    def getColor(self):
        return color.GRAY

    def getMove(self, info):
        side = self.moves // self.steps % 4
        self.moves += 1
        return [critter.SOUTH, critter.WEST, critter.NORTH, critter.EAST][side]

    def fight(self, oppInfo):
        return critter.ROAR if oppInfo.char == "T" else critter.POUNCE
