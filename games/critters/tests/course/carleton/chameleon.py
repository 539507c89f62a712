import random

import attack
import color
import direction

BEATEN_BY = {attack.ROAR: attack.POUNCE, attack.POUNCE: attack.SCRATCH, attack.SCRATCH: attack.ROAR}
FLANKS = {
    direction.NORTH: [direction.NORTHWEST, direction.NORTHEAST],
    direction.SOUTH: [direction.SOUTHWEST, direction.SOUTHEAST],
    direction.EAST: [direction.NORTHEAST, direction.SOUTHEAST],
    direction.WEST: [direction.NORTHWEST, direction.SOUTHWEST],
}


class Chameleon:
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
        danger[direction.CENTER] = crowd(FLANKS)
        least = min(danger.values())
        return random.choice([side for side in danger if danger[side] == least])

    def hunt(self, info):
        empty = [side for side in FLANKS if info.getNeighbor(side) == "."]
        prey = [side for side in FLANKS if info.getNeighbor(side) not in (".", "Chameleon")]
        return random.choice(prey or empty or [direction.CENTER])

    def fight(self, oppInfo):
        self.seen = oppInfo.color
        return BEATEN_BY[max(self.faced, key=self.faced.get)]

    def fightOver(self, won, oppFight):
        self.skin = self.seen
        self.faced[oppFight] += 1
        Chameleon.lead += 1 if won else -1
