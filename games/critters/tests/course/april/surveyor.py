"""Uses every member of the API. A failed assertion is a fault, and so fails the test."""

import color
import critter

DIRECTIONS = ["NORTH", "SOUTH", "EAST", "WEST", "CENTER", "NORTHEAST", "NORTHWEST", "SOUTHEAST", "SOUTHWEST"]
assert [getattr(critter, name) for name in DIRECTIONS] == [-2, 4, 3, 19, 11, 27, 102, 99, -31]
assert (critter.ROAR, critter.POUNCE, critter.SCRATCH) == (28, -10, 55)
assert (color.GRAY, color.BLACK, color.ORANGE) == ((128, 128, 128), (0, 0, 0), (255, 165, 0))
assert (color.RED, color.GREEN, color.BLUE) == ((255, 0, 0), (0, 255, 0), (0, 0, 255))
assert (color.PURPLE, color.YELLOW, color.WHITE) == ((186, 85, 211), (255, 255, 0), (255, 255, 255))
assert (color.BROWN, color.PINK) == ((165, 42, 42), (255, 192, 203))
assert color.Color(r=1, g=2, b=3).g == 2 and isinstance(color.getRandomColor(), color.Color)

CHARS = {"Stone": "S", "Mouse": "M", "Tiger": "T", "Elephant": "E", "Chameleon": "C", "Surveyor": "?"}


class Surveyor(critter.Critter):
    def __init__(self):
        super().__init__()
        assert str(self) == "Surveyor"
        assert super().getMove(None) is super().fight(None) is self.getChar() is self.getColor() is None

    def getMove(self, info):
        assert info._fields == ("x", "y", "width", "height", "char", "color", "getNeighbor")
        assert 0 <= info.x < info.width == 60 and 0 <= info.y < info.height == 50
        assert (info.char, info.color) == ("?", color.BLACK)
        assert (
            info.getNeighbor(critter.CENTER) == info.getNeighbor("up") == info.getNeighbor([]) == "Surveyor"
        )
        assert {info.getNeighbor(getattr(critter, name)) for name in DIRECTIONS} <= {".", *CHARS}
        return critter.WEST

    def fight(self, oppInfo):
        assert CHARS[oppInfo.getNeighbor(critter.CENTER)] == oppInfo.char
        assert "Surveyor" in [oppInfo.getNeighbor(getattr(critter, name)) for name in DIRECTIONS[:4]]
        assert isinstance(oppInfo.color, color.Color)
        return critter.POUNCE

    def fightOver(self, won, oppFight):
        super().fightOver(won, oppFight)
        assert won is {critter.ROAR: True, critter.SCRATCH: False, critter.POUNCE: won}[oppFight]
        print("fought")
