"""A frame as shapes."""

from __future__ import annotations

from .. import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable


class Drawing:
    """Shapes on a field of any size, with x to the right and y down. Later ones cover earlier ones.

    A colour is any that CSS knows, such as ``"gold"`` or ``"#204080"``, or a seat's number for that seat's.
    """

    def __init__(self, width: float, height: float, color: str | int = "#171b2b") -> None:
        if not (width > 0 and height > 0):
            raise ValueError(f"a drawing's width and height are above 0, not {width} and {height}")
        self._size = _numbers(width, height)
        self._shapes: list[list[object]] = []
        self._ground = _ink(color)

    def rect(
        self, x: float, y: float, width: float, height: float, color: str | int, radius: float = 0
    ) -> None:
        """Fill a rectangle from its top left corner. ``radius`` rounds its corners."""
        self._add("rect", color, _numbers(x, y, width, height, radius))

    def circle(self, x: float, y: float, radius: float, color: str | int) -> None:
        """Fill a circle round a point."""
        self._add("circle", color, _numbers(x, y, radius))

    def line(self, x1: float, y1: float, x2: float, y2: float, width: float, color: str | int) -> None:
        """Join two points."""
        self._add("line", color, _numbers(x1, y1, x2, y2, width))

    def polygon(self, corners: Iterable[tuple[float, float]], color: str | int) -> None:
        """Fill the shape that has these corners."""
        self._add("polygon", color, [number for x, y in corners for number in _numbers(x, y)])

    def text(self, x: float, y: float, words: object, size: float, color: str | int = "white") -> None:
        """Write one line, ``size`` high and centred on a point."""
        self._add("text", color, _numbers(x, y, size), str(words))

    def _add(self, kind: str, color: str | int, numbers: list[float], *words: str) -> None:
        self._shapes.append([kind, _ink(color), numbers, *words])

    def _plain(self) -> dict[str, object]:
        return {"size": self._size, "ground": self._ground, "shapes": self._shapes}


def _numbers(*values: float) -> list[float]:
    for value in values:
        if isinstance(value, str) or not abs(value) < 1e9:
            raise ValueError(f"{value!r} stands where a shape needs a number")
    return [round(float(value), 4) for value in values]


def _ink(color: str | int) -> str | int:
    if not isinstance(color, (str, int)):
        raise TypeError(f"a colour is a name such as 'gold', or a seat's number, not {color!r}")
    return color
