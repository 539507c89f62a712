import constants
import critter


class Stone(critter.Critter):
    def get_char(self):
        return "S"

    def get_color(self):
        return constants.GRAY

    def get_move(self, info):
        return constants.CENTER

    def fight(self, opp_info):
        return constants.ROAR
