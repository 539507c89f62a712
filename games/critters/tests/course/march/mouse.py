import critter


class Mouse(critter.Critter):
    def __init__(self, fur):
        self.fur = fur
        self.moves = 0

    def getChar(self):
        return "M"

    def getColor(self):
        return self.fur

    def getMove(self, info):
        self.moves += 1
        return critter.EAST if self.moves % 2 == 1 else critter.SOUTH

    def fight(self, opponent):
        return critter.SCRATCH
