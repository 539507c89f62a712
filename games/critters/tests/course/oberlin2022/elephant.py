import constants
import critter


class Elephant(critter.Critter):
    def __init__(self, steps):
        self.steps = steps
        self.moves = 0

    def get_char(self):
        return "E"

    def get_color(self):
        return constants.GRAY

    def get_move(self, info):
        side = self.moves // self.steps % 4
        self.moves += 1
        return [constants.SOUTH, constants.WEST, constants.NORTH, constants.EAST][side]

    def fight(self, opp_info):
        return constants.ROAR if opp_info.get_char() == "T" else constants.POUNCE
