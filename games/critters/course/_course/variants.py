"""What differs from year to year: the names of the methods, and what they are given."""

from __future__ import annotations

from collections import namedtuple
from sys import intern

from . import direction
from .color import Color
from .looks import as_color

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Json = dict[str, Any]

CritterInfo = namedtuple("CritterInfo", ["x", "y", "width", "height", "char", "color", "getNeighbor"])
MarchInfo = namedtuple("MarchInfo", ["x", "y", "width", "height", "getNeighbor"])

_COMPASS = {
    value: name.lower() for name, value in vars(direction).items() if name.isupper() and name != "CENTER"
}
# A named tuple's own constructor is written in Python, and would be paid for on every move.
_make = tuple.__new__


class April2013:
    """The handout's API. Carleton's differs only in the modules that hold the constants."""

    get_char, get_color, get_move, fight_over = "getChar", "getColor", "getMove", "fightOver"

    def __init__(self, setup: Json, names: list[str]) -> None:
        self.width, self.height = setup["width"], setup["height"]
        self.names = [intern(name) for name in names]

    def info(self, place: Json, species: int, char: str, color: Color) -> object:
        """The description of a critter."""
        look_round = self.look_round(place["neighbors"], self.names[species])
        return _make(CritterInfo, (place["x"], place["y"], self.width, self.height, char, color, look_round))

    def opponent(self, seen: Json) -> object:
        """The argument of ``fight``."""
        return self.info(seen, seen["species"], intern(seen["char"]), as_color(seen["color"]))

    def result(self, won: bool, attack: int, seen: Json) -> tuple[object, ...]:
        """The arguments of ``fightOver``."""
        return won, attack

    def label(self, neighbor: Json) -> str:
        """What ``getNeighbor`` calls a critter."""
        name: str = self.names[neighbor["species"]]
        return name

    def look_round(self, neighbors: Json, itself: str) -> Callable[[object], str]:
        """The function ``getNeighbor`` for a cell."""

        def getNeighbor(direction: Any) -> str:
            try:
                side = _COMPASS[direction]
            except (KeyError, TypeError):
                return itself
            return self.label(neighbors[side]) if side in neighbors else "."

        return getNeighbor


class March2013(April2013):
    """Critters know each other only by their characters."""

    def info(self, place: Json, species: int, char: str, color: Color) -> object:
        look_round = self.look_round(place["neighbors"], char)
        return _make(MarchInfo, (place["x"], place["y"], self.width, self.height, look_round))

    def opponent(self, seen: Json) -> object:
        return self.label(seen)

    def result(self, won: bool, attack: int, seen: Json) -> tuple[object, ...]:
        return won, attack, as_color(seen["color"])

    def label(self, neighbor: Json) -> str:
        return intern(neighbor["char"])


class Oberlin2022(April2013):
    """Names are in snake case, and a description has methods in place of fields."""

    get_char, get_color, get_move, fight_over = "get_char", "get_color", "get_move", "recover"

    def info(self, place: Json, species: int, char: str, color: Color) -> object:
        return Info2022(self, place, char, color)


class Info2022:
    """The description of a critter."""

    __slots__ = ("_world", "_place", "_char", "_color")

    def __init__(self, world: Oberlin2022, place: Json, char: str, color: Color) -> None:
        self._world, self._place, self._char, self._color = world, place, char, color

    def get_pos(self) -> tuple[int, int]:
        """Its x and y."""
        return self._place["x"], self._place["y"]

    def get_dimensions(self) -> tuple[int, int]:
        """The world's width and height."""
        return self._world.width, self._world.height

    def get_char(self) -> str:
        """The character that it shows."""
        return self._char

    def get_color(self) -> Color:
        """The colour that it shows."""
        return self._color

    def get_neighbor(self, direction: int) -> str:
        """The class name of the critter on that side of it, or a full stop."""
        if direction not in _COMPASS:
            raise ValueError("get_neighbor takes one of VALID_DIRECTIONS, and CENTER is not among them")
        neighbor = self._place["neighbors"].get(_COMPASS[direction])
        return self._world.label(neighbor) if neighbor else "."
