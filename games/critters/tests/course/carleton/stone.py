import attack
import color
import direction


class Stone:
    def getChar(self):
        return "S"

    def getColor(self):
        return color.GRAY

    def getMove(self, info):
        return direction.CENTER

    def fight(self, oppInfo):
        return attack.ROAR
