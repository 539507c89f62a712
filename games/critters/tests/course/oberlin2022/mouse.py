import constants
import critter


class Mouse(critter.Critter):
    def __init__(self, fur):
        self.fur = fur
        self.moves = 0

    def get_char(self):
        return "M"

    def get_color(self):
        return self.fur

    def get_move(self, info):
        self.moves += 1
        return constants.EAST if self.moves % 2 == 1 else constants.SOUTH

    def fight(self, opp_info):
        return constants.SCRATCH
