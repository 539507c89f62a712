import attack
import direction


class Mouse:
    def __init__(self, fur):
        self.fur = fur
        self.moves = 0

    def getChar(self):
        return "M"

    def getColor(self):
        return self.fur

    def getMove(self, info):
        self.moves += 1
        return direction.EAST if self.moves % 2 == 1 else direction.SOUTH

    def fight(self, oppInfo):
        return attack.SCRATCH
