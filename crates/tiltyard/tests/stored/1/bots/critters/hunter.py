"""A species of critter. It roams, and hunts the species that it knows how to beat."""

import random
from typing import Any

import color
import critter

DIRECTIONS = [critter.NORTH, critter.EAST, critter.SOUTH, critter.WEST]
PREY = ["Stone", "Mouse"]

# Roar beats scratch, scratch beats pounce, and pounce beats roar. A Stone roars, and a Mouse scratches.
BEST_ATTACK = {"S": critter.POUNCE, "M": critter.ROAR}


class Hunter(critter.Critter):
    """Each critter of the species is one object of this class."""

    def __init__(self) -> None:
        super().__init__()
        self.heading = random.choice(DIRECTIONS)

    def getChar(self) -> str:
        """The character that stands for this critter. Its opponents see it too."""
        return "H"

    def getColor(self) -> object:
        """The colour in which it is drawn."""
        return color.RED

    def getMove(self, info: Any) -> object:
        """Where it goes. Moving onto another critter starts a fight, even with one of your own."""
        for direction in DIRECTIONS:
            if info.getNeighbor(direction) in PREY:  # the name of a species, or "." for an empty cell
                return direction
        if random.random() < 0.1:
            self.heading = random.choice(DIRECTIONS)
        return self.heading if info.getNeighbor(self.heading) == "." else critter.CENTER

    def fight(self, oppInfo: Any) -> object:
        """Which attack it uses. The loser dies."""
        if oppInfo.char in BEST_ATTACK:
            return BEST_ATTACK[oppInfo.char]
        return random.choice([critter.ROAR, critter.POUNCE, critter.SCRATCH])


# Ideas to try next:
# - Watch how a Tiger and an Elephant fight, and hunt them too.
# - Learn as you go: define fightOver(self, won, oppFight), and keep counts that all your critters share.
# - An Elephant chooses its attack by your character. Fool it with a disguise.
