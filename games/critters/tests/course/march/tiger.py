import random

import color
import critter


class Tiger(critter.Critter):
    def __init__(self):
        self.moves = 0

    def getChar(self):
        return "T"

    def getColor(self):
        return color.ORANGE if self.moves % 2 == 0 else color.BLACK

    def getMove(self, info):
        if self.moves % 3 == 0:
            self.heading = random.choice([critter.NORTH, critter.SOUTH, critter.EAST, critter.WEST])
        self.moves += 1
        return self.heading

    def fight(self, opponent):
        return critter.ROAR
