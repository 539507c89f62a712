"""A Torch the Flag bot. All three sprites march on the rival's flag, and throw at foes on the way."""

from __future__ import annotations

import math

import tiltyard
from view import Command, Point, Sprite, View, move, throw

RANGE = 200  # the farthest that a bomb flies
BLAST = 48  # it hurts everyone this close to where it lands, even the thrower
COST = 0.1  # the energy that a throw takes


def act(turn: tiltyard.Turn) -> list[Command]:
    """Called at each step. Returns any number of commands."""
    view = View(turn.view, turn.setup)
    commands = []
    for sprite in view.own:
        # Each has a post on an arc round the flag. The parameters are in bot.toml.
        angle = math.pi - (sprite.index - 1) * turn.params["spread"]
        post = view.goal.towards(angle, turn.params["stand_off"])
        if not sprite.is_broken and view.destinations[sprite.index].distance(post) > 1:
            commands.append(move(sprite, post))  # it walks on until it is sent elsewhere
            turn.note(f"sprite {sprite.index} sets out")  # shown beside this turn in the viewer

        target = choose_target(turn, view, sprite)
        if target is not None:
            commands.append(throw(sprite, target))  # ignored if its last throw was too recent
            turn.draw_line(sprite.x, sprite.y, target.x, target.y)  # drawn in the viewer
    return commands


def choose_target(turn: tiltyard.Turn, view: View, sprite: Sprite) -> Point | None:
    """The flag if it is in range, or else a foe if there is energy to spare."""
    if sprite.energy > COST and sprite.distance(view.goal) < RANGE:
        return view.goal
    if sprite.energy > turn.params["reserve"]:
        for foe in view.foes:
            if not foe.is_broken and BLAST < sprite.distance(foe) < RANGE:
                return foe
    return None


# Ideas to try next:
# - Dodge: view.bombs says where each bomb in the air will land.
# - Go round the swamps: view.speed_at(point) gives the speed of the ground.
# - Leave one sprite to guard view.home.


if __name__ == "__main__":
    # Run this file from your editor to watch a match. A breakpoint in `act` stops there.
    tiltyard.play("torch", against="stock:random")
