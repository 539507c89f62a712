"""The five stock critters, all right."""

import random
from collections import Counter
from typing import Any

import color
from critter import CENTER, EAST, NORTH, POUNCE, ROAR, SCRATCH, SOUTH, WEST, Critter
from critter import NORTHEAST as NE
from critter import NORTHWEST as NW
from critter import SOUTHEAST as SE
from critter import SOUTHWEST as SW

CORNERS = {NORTH: (NW, NE), SOUTH: (SW, SE), EAST: (NE, SE), WEST: (NW, SW)}


class Stone(Critter):
    char, coat, attack, age = "S", color.GRAY, ROAR, 0

    def getChar(self) -> object:
        return self.char

    def getColor(self) -> object:
        return self.coat

    def getMove(self, info: Any) -> object:
        self.age += 1
        return self.heading(info)

    def heading(self, info: Any) -> object:
        return CENTER

    def fight(self, oppInfo: Any) -> object:
        return self.attack


class Mouse(Stone):
    char, attack = "M", SCRATCH

    def __init__(self, coat: Any) -> None:
        self.coat = coat

    def heading(self, info: Any) -> object:
        return (SOUTH, EAST)[self.age % 2]


class Tiger(Stone):
    char, coat = "T", color.ORANGE

    def heading(self, info: Any) -> object:
        self.coat = (color.ORANGE, color.BLACK)[self.age % 2]
        if self.age % 3 == 1:
            self.way = random.choice(list(CORNERS))
        return self.way


class Elephant(Stone):
    char = "E"

    def __init__(self, steps: int) -> None:
        self.lap = [way for way in (SOUTH, WEST, NORTH, EAST) for _ in range(steps)]

    def heading(self, info: Any) -> object:
        return self.lap[(self.age - 1) % len(self.lap)]

    def fight(self, oppInfo: Any) -> object:
        return {"T": ROAR}.get(oppInfo.char, POUNCE)


class Chameleon(Stone):
    char, coat = "C", color.GREEN
    attacks = Counter({ROAR: 0, POUNCE: 0, SCRATCH: 0})
    fights: Counter[bool] = Counter()

    def heading(self, info: Any) -> object:
        near = {way: info.getNeighbor(way) for way in (*CORNERS, NE, NW, SE, SW)}
        if self.fights[False] > self.fights[True]:
            cells = {way: (way, way, way, *CORNERS[way]) for way in CORNERS} | {CENTER: tuple(CORNERS)}
            risks = {way: sum(near[cell] != "." for cell in cells[way]) for way in cells}
        else:
            risks = {way: {".": 1, "Chameleon": 3}.get(near[way], 0) for way in CORNERS} | {CENTER: 2}
        return random.choice([way for way in risks if risks[way] == min(risks.values())])

    def fight(self, oppInfo: Any) -> object:
        self.next_coat = oppInfo.color
        return {ROAR: POUNCE, POUNCE: SCRATCH, SCRATCH: ROAR}[self.attacks.most_common(1)[0][0]]

    def fightOver(self, won: bool, oppFight: int) -> None:
        self.coat = self.next_coat
        self.attacks[oppFight] += 1
        self.fights[won] += 1
