import color
import critter


class Stone(critter.Critter):
    def getChar(self):
        return "S"

    def getColor(self):
        return color.GRAY

    def getMove(self, info):
        return critter.CENTER

    def fight(self, opponent):
        return critter.ROAR
