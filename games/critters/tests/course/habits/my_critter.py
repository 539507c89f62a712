"""Has the habits of real critter files, and asserts that each one works."""

import random

import color
import critter
import notes  # noqa: F401
import tactics

print("drew", random.random())
TIGER = "Tiger"


class SampleS:
    living = []
    met = {}

    def __init__(me):
        SampleS.living.append(me)
        me.flipped = False
        me.worn = color.RED

    def wander():
        return random.choice([critter.NORTH, critter.SOUTH, critter.EAST, critter.WEST])

    def getChar(me):
        return random.choice(["T", "ab", "", "\N{CRAB}"])

    def getColor(me):
        me.flipped = not me.flipped
        me.shown = me.worn if me.flipped else color.BLUE
        return me.shown

    def getMove(me, where):
        assert me in SampleS.living and set(vars(me)) <= {"flipped", "worn", "shown", "foe"}
        assert where[0] == where.x and where[5] is me.shown or where[5] == me.shown == me.worn
        return SampleS.wander()

    def fight(me, them):
        print("{fighting}", them[4])
        me.foe = them.getNeighbor(critter.CENTER)
        assert (me.foe is TIGER) == (me.foe == "Tiger")
        assert me.foe != "Stone" or them.color is color.GRAY
        assert me.foe in (*tactics.BEST, "Chameleon", "SampleS")
        SampleS.met[them.color] = SampleS.met.get(them.color, 0) + 1
        me.worn = them.color
        return tactics.BEST.get(me.foe, critter.ROAR)

    def fightOver(me, victory, move):
        assert vars(me).pop("foe") != "Stone" or victory is True and move is critter.ROAR
        if victory is False:
            SampleS.living.remove(me)
            print("left", len(SampleS.living))
