import random

import color
import critter

BEATEN_BY = {critter.ROAR: critter.POUNCE, critter.POUNCE: critter.SCRATCH, critter.SCRATCH: critter.ROAR}
FLANKS = {
    critter.NORTH: [critter.NORTHWEST, critter.NORTHEAST],
    critter.SOUTH: [critter.SOUTHWEST, critter.SOUTHEAST],
    critter.EAST: [critter.NORTHEAST, critter.SOUTHEAST],
    critter.WEST: [critter.NORTHWEST, critter.SOUTHWEST],
}


class Chameleon(critter.Critter):
    faced = dict.fromkeys(BEATEN_BY, 0)
    lead = 0

    def __init__(self):
        self.skin = color.GREEN

    def getChar(self):
        return "C"

    def getColor(self):
        return self.skin

    def getMove(self, info):
        return self.flee(info) if Chameleon.lead < 0 else self.hunt(info)

    def flee(self, info):
        def crowd(sides):
            return sum(info.getNeighbor(side) != "." for side in sides)

        danger = {side: 3 * crowd([side]) + crowd(flanks) for side, flanks in FLANKS.items()}
        danger[critter.CENTER] = crowd(FLANKS)
        least = min(danger.values())
        return random.choice([side for side in danger if danger[side] == least])

    def hunt(self, info):
        empty = [side for side in FLANKS if info.getNeighbor(side) == "."]
        prey = [side for side in FLANKS if info.getNeighbor(side) not in (".", "C")]
        return random.choice(prey or empty or [critter.CENTER])

    def fight(self, opponent):
        return BEATEN_BY[max(self.faced, key=self.faced.get)]

    def fightOver(self, won, oppMove, oppColor):
        self.skin = oppColor
        self.faced[oppMove] += 1
        Chameleon.lead += 1 if won else -1
