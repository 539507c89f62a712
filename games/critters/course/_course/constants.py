"""The module ``constants`` of 2022."""

from . import attack as _attack
from . import direction as _to
from .attack import *  # noqa: F403
from .color import *  # noqa: F403
from .direction import *  # noqa: F403

VALID_ATTACKS = (_attack.ROAR, _attack.POUNCE, _attack.SCRATCH)
VALID_MOVES = (_to.NORTH, _to.EAST, _to.SOUTH, _to.WEST, _to.CENTER)
VALID_DIRECTIONS = (
    _to.NORTHWEST,
    _to.NORTH,
    _to.NORTHEAST,
    _to.EAST,
    _to.SOUTHEAST,
    _to.SOUTH,
    _to.SOUTHWEST,
    _to.WEST,
)
MAP_DIRECTIONS = {
    _to.NORTH: [_to.NORTHWEST, _to.NORTH, _to.NORTHEAST],
    _to.EAST: [_to.NORTHEAST, _to.EAST, _to.SOUTHEAST],
    _to.SOUTH: [_to.SOUTHEAST, _to.SOUTH, _to.SOUTHWEST],
    _to.WEST: [_to.SOUTHWEST, _to.WEST, _to.NORTHWEST],
}
