"""What a team sees, and the commands that it gives.

The field is 1200 wide and 600 high, with (0, 0) at the top left. Whichever side you are, you start on the
left.
"""

from __future__ import annotations

import math
from typing import Any

Command = tuple[str, int, float, float]  # made by move() and throw()


class Point:
    """A place on the field."""

    def __init__(self, x: float, y: float) -> None:
        self.x = x  # from the left
        self.y = y  # from the top

    def distance(self, other: Point) -> float:
        """How far apart the two are."""
        return math.hypot(self.x - other.x, self.y - other.y)

    def towards(self, angle: float, distance: float) -> Point:
        """The point that far away. An angle of 0 is to the right, and one of pi / 2 is down."""
        return Point(self.x + distance * math.cos(angle), self.y + distance * math.sin(angle))


class Sprite(Point):
    """A member of either team, where it stands."""

    def __init__(self, index: int, sprite: list[float]) -> None:
        self.index = index  # 0, 1 or 2
        self.x, self.y, self.energy = sprite  # energy is at most 1; throws and blasts take it
        self.is_broken = self.energy < 0  # then it takes no commands, and crawls home


class View:
    """The whole field: View(turn.view, turn.setup)."""

    def __init__(self, view: Any, setup: Any) -> None:
        self.step: int = view["step"]  # how many steps have gone before
        self.own = [Sprite(i, sprite) for i, sprite in enumerate(view["own"])]  # your three sprites
        self.foes = [Sprite(i, sprite) for i, sprite in enumerate(view["foe"])]  # the rival's three
        self.destinations = [Point(x, y) for x, y in view["destinations"]]  # where yours are bound
        self.bombs = [Point(x, y) for x, y in view["targets"]]  # where each bomb in the air will land
        self.home = Point(*setup["home"])  # your flag
        self.goal = Point(*setup["goal"])  # the rival's flag
        self.home_energy: float = view["flags"][0]  # from 1 down; you lose when it runs out
        self.goal_energy: float = view["flags"][1]  # from 1 down; you win when it runs out
        self._speeds: list[list[float]] = setup["speeds"]

    def speed_at(self, point: Point) -> float:
        """How far a sprite walks in a step there, from 0.2 to 3.5. Off the field, as at its edge."""
        row, column = min(max(int(point.y / 10), 0), 59), min(max(int(point.x / 10), 0), 119)
        return self._speeds[row][column]


def move(sprite: Sprite, to: Point) -> Command:
    """Send a sprite somewhere, in a straight line."""
    return ("move", sprite.index, to.x, to.y)


def throw(sprite: Sprite, at: Point) -> Command:
    """Have a sprite throw a bomb."""
    return ("throw", sprite.index, at.x, at.y)
