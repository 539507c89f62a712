"""Making a character and a colour of whatever a critter returns.

Without its display the original never looked at either, so nothing here is a fault.
"""

from __future__ import annotations

from sys import intern

from . import color
from .color import BLACK, Color

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Critters compare colours with `is`, so a colour that has a name is always that very object.
_NAMED = {value: value for value in vars(color).values() if isinstance(value, Color)}


def as_char(value: object) -> str:
    """The string itself, or else a question mark."""
    return intern(str.__str__(value)) if isinstance(value, str) else "?"


def as_color(value: Any) -> Color:
    """The nearest colour to three numbers, or else black."""
    try:
        if type(value) is Color and value in _NAMED:
            return _NAMED[value]
        if not isinstance(value, (tuple, list)):
            return BLACK
        nearest = Color(*[min(max(round(part), 0), 255) for part in value])
    except (TypeError, ValueError, OverflowError):
        return BLACK
    # The critter's own object, if that will do: it is then known at a glance on the next move.
    if type(value) is Color and value == nearest and all(type(part) is int for part in value):
        return value
    return _NAMED.get(nearest, nearest)
