"""The module ``critter`` of 2022."""

from __future__ import annotations

from . import constants

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .variants import Info2022


class Critter:
    """A species overrides all of these methods but the last."""

    def __init__(self) -> None:
        pass

    def __str__(self) -> str:
        return type(self).__name__

    def get_char(self) -> object:
        """The string that stands for this critter."""

    def get_color(self) -> object:
        """The ``Color`` in which it is drawn."""

    def get_move(self, self_info: Info2022) -> object:
        """One of ``VALID_MOVES``."""

    def fight(self, opp_info: Info2022) -> object:
        """One of ``VALID_ATTACKS``."""

    def recover(self, won: bool, opp_attack: int) -> None:
        """Hear how a fight went."""

    def neighbor_threat(self, self_info: Info2022, direction: int) -> int:
        """How many of the three cells on that side are occupied."""
        if direction not in constants.MAP_DIRECTIONS:
            raise TypeError("neighbor_threat takes NORTH, EAST, SOUTH or WEST")
        return sum(self_info.get_neighbor(cell) != "." for cell in constants.MAP_DIRECTIONS[direction])
