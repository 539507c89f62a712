import random

import attack
import color
import direction


class Tiger:
    def __init__(self):
        self.moves = 0

    def getChar(self):
        return "T"

    def getColor(self):
        return color.ORANGE if self.moves % 2 == 0 else color.BLACK

    def getMove(self, info):
        if self.moves % 3 == 0:
            self.heading = random.choice([direction.NORTH, direction.SOUTH, direction.EAST, direction.WEST])
        self.moves += 1
        return self.heading

    def fight(self, oppInfo):
        return attack.ROAR
