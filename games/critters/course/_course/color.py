"""The course's colours, of every year."""

import random
from collections import namedtuple

Color = namedtuple("Color", ["r", "g", "b"])

BLACK = Color(0, 0, 0)
BLUE = Color(0, 0, 255)
BROWN = Color(165, 42, 42)
GRAY = Color(128, 128, 128)
GREEN = Color(0, 255, 0)
ORANGE = Color(255, 165, 0)
PINK = Color(255, 192, 203)
PURPLE = Color(186, 85, 211)
RED = Color(255, 0, 0)
WHITE = Color(255, 255, 255)
YELLOW = Color(255, 255, 0)


def getRandomColor() -> Color:
    """Any colour, each as likely as the next."""
    return Color(*(random.randrange(256) for _ in Color._fields))
