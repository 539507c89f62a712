import random

import constants
import critter


class Tiger(critter.Critter):
    def __init__(self):
        self.moves = 0

    def get_char(self):
        return "T"

    def get_color(self):
        return constants.ORANGE if self.moves % 2 == 0 else constants.BLACK

    def get_move(self, info):
        if self.moves % 3 == 0:
            self.heading = random.choice([constants.NORTH, constants.SOUTH, constants.EAST, constants.WEST])
        self.moves += 1
        return self.heading

    def fight(self, opp_info):
        return constants.ROAR
