import random

import constants
import critter

BEATEN_BY = {
    constants.ROAR: constants.POUNCE,
    constants.POUNCE: constants.SCRATCH,
    constants.SCRATCH: constants.ROAR,
}
FLANKS = {
    constants.NORTH: [constants.NORTHWEST, constants.NORTHEAST],
    constants.SOUTH: [constants.SOUTHWEST, constants.SOUTHEAST],
    constants.EAST: [constants.NORTHEAST, constants.SOUTHEAST],
    constants.WEST: [constants.NORTHWEST, constants.SOUTHWEST],
}


class Chameleon(critter.Critter):
    faced = dict.fromkeys(BEATEN_BY, 0)
    lead = 0

    def __init__(self):
        self.skin = constants.GREEN

    def get_char(self):
        return "C"

    def get_color(self):
        return self.skin

    def get_move(self, info):
        return self.flee(info) if Chameleon.lead < 0 else self.hunt(info)

    def flee(self, info):
        def crowd(sides):
            return sum(info.get_neighbor(side) != "." for side in sides)

        danger = {side: 3 * crowd([side]) + crowd(flanks) for side, flanks in FLANKS.items()}
        danger[constants.CENTER] = crowd(FLANKS)
        least = min(danger.values())
        return random.choice([side for side in danger if danger[side] == least])

    def hunt(self, info):
        empty = [side for side in FLANKS if info.get_neighbor(side) == "."]
        prey = [side for side in FLANKS if info.get_neighbor(side) not in (".", "Chameleon")]
        return random.choice(prey or empty or [constants.CENTER])

    def fight(self, opp_info):
        self.seen = opp_info.get_color()
        return BEATEN_BY[max(self.faced, key=self.faced.get)]

    def recover(self, won, opp_attack):
        self.skin = self.seen
        self.faced[opp_attack] += 1
        Chameleon.lead += 1 if won else -1
