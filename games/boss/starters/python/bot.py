"""A bot for both ships, the rocket and the boss. It follows its rival, shoots, and sidesteps bullets."""

import tiltyard
from view import Bullet, View, action


def act(turn: tiltyard.Turn) -> object:
    """Called in each act. Returns how far to move, and whether to fire."""
    view = View(turn.view, turn.setup)
    if turn.number == 0:
        turn.note(f"flying the {view.role}")  # shown beside this turn in the viewer

    gap = view.rival.x - view.me.x
    fire = abs(gap) <= turn.params["aim"]  # the parameters are in bot.toml

    for bullet in view.rival.bullets:
        if is_threat(turn, view, bullet):
            turn.draw_line(bullet.x, bullet.y, bullet.x, view.me.y, "red")  # drawn in the viewer
            away = 1 if view.me.x > bullet.x else -1
            return action(away * view.me.max_step, fire)

    return action(gap, fire)  # a step that is too long is shortened


def is_threat(turn: tiltyard.Turn, view: View, bullet: Bullet) -> bool:
    """Whether a bullet will arrive soon, and too close for comfort."""
    acts_away = (view.me.y - bullet.y) / bullet.dy  # below 0 once it has passed the middle of our ship
    is_soon: bool = -3 <= acts_away <= turn.params["alarm"]
    is_close: bool = abs(bullet.x - view.me.x) <= view.me.hit_x + turn.params["margin"]
    return is_soon and is_close


# Ideas to try next:
# - Weigh all the bullets, and the walls, before you choose a way to dodge.
# - A bullet is slow to arrive: aim at where the rival is going to be.
# - The boss is wider and slower than the rocket. Give each role its own parameters.


if __name__ == "__main__":
    # Run this file from your editor to watch a match. A breakpoint in `act` stops there.
    tiltyard.play("boss", against="stock:random")
