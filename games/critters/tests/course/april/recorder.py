"""Prints every call that it gets, and checks every neighbour against where its fellows are."""

import critter

OFFSETS = {
    critter.NORTH: (0, -1),
    critter.NORTHEAST: (1, -1),
    critter.EAST: (1, 0),
    critter.SOUTHEAST: (1, 1),
    critter.SOUTH: (0, 1),
    critter.SOUTHWEST: (-1, 1),
    critter.WEST: (-1, 0),
    critter.NORTHWEST: (-1, -1),
}


class Recorder(critter.Critter):
    made = 0
    cells = {}

    def __init__(self):
        self.number = Recorder.made
        self.moves = 0
        Recorder.made += 1

    def getChar(self):
        print("char", self.number)

    def getColor(self):
        print("color", self.number)

    def getMove(self, info):
        print("move", self.number)
        self.moves += 1
        self.cells[self] = info.x, info.y
        if self.moves == 2:
            for side, (east, south) in OFFSETS.items():
                cell = (info.x + east) % info.width, (info.y + south) % info.height
                assert info.getNeighbor(side) == ("Recorder" if cell in self.cells.values() else ".")
        return critter.CENTER if self.moves < 3 else critter.EAST

    def fight(self, oppInfo):
        print("fight", self.number)
        return critter.ROAR

    def fightOver(self, won, oppFight):
        print("over", self.number)
