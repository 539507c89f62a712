"""A support module."""

import critter

BEST = {"Stone": critter.POUNCE, "Tiger": critter.POUNCE, "Mouse": critter.ROAR, "Elephant": critter.SCRATCH}
