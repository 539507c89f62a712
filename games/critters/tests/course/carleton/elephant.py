import attack
import color
import direction


class Elephant:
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
        return [direction.SOUTH, direction.WEST, direction.NORTH, direction.EAST][side]

    def fight(self, oppInfo):
        return attack.ROAR if oppInfo.char == "T" else attack.POUNCE
