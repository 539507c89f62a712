"""Uses all that differed in 2022."""

import constants as c
import critter

assert c.VALID_MOVES == (c.NORTH, c.EAST, c.SOUTH, c.WEST, c.CENTER) == (-2, 3, 4, 19, 11)
assert c.VALID_DIRECTIONS == (102, -2, 27, 3, 99, 4, -31, 19)
assert c.VALID_ATTACKS == (c.ROAR, c.POUNCE, c.SCRATCH) == (28, -10, 55)
assert c.MAP_DIRECTIONS == {-2: [102, -2, 27], 3: [27, 3, 99], 4: [99, 4, -31], 19: [-31, 19, 102]}
assert c.BROWN == c.Color(165, 42, 42)


def raises(kind, function, *arguments):
    try:
        function(*arguments)
    except kind:
        return True
    return False


class Surveyor(critter.Critter):
    def get_char(self):
        return "v"

    def get_color(self):
        return c.PINK

    def get_move(self, self_info):
        x, y = self_info.get_pos()
        assert 0 <= x < 60 and 0 <= y < 50 and self_info.get_dimensions() == (60, 50)
        assert (self_info.get_char(), self_info.get_color(), str(self)) == ("v", c.PINK, "Surveyor")
        assert raises(ValueError, self_info.get_neighbor, c.CENTER)
        assert raises(TypeError, self.neighbor_threat, self_info, c.NORTHEAST)
        west = [self_info.get_neighbor(side) for side in (c.NORTHWEST, c.WEST, c.SOUTHWEST)]
        assert self.neighbor_threat(self_info, c.WEST) == 3 - west.count(".")
        return c.WEST

    def fight(self, opp_info):
        assert "Surveyor" in [opp_info.get_neighbor(side) for side in c.VALID_MOVES[:4]]
        assert opp_info.get_char() != "S" or opp_info.get_color() is c.GRAY
        return c.POUNCE

    def recover(self, won, opp_attack):
        assert won is {c.ROAR: True, c.SCRATCH: False, c.POUNCE: won}[opp_attack]
        print("fought")
