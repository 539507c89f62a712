"""What a ship sees, and how it acts. Places are in pixels, with (0, 0) at the top left."""

from __future__ import annotations

from typing import Any


class Bullet:
    """A bullet in flight. It flies straight up or down."""

    def __init__(self, x: int, y: int, dy: int) -> None:
        self.x = x  # from the left
        self.y = y  # from the top
        self.dy = dy  # what each act adds to y


class Ship:
    """The rocket or the boss."""

    def __init__(self, state: Any, build: Any) -> None:
        self.x: int = state["x"]  # its middle, from the left
        self.y: int = build["y"]  # its middle, from the top; this never changes
        self.max_step: int = build["max_step"]  # the farthest that it moves in an act
        self.hit_x: int = build["hit_x"]  # a bullet hits if it is within this of x...
        self.hit_y: int = build["hit_y"]  # ...and within this of y
        self.health: int = state["health"]  # it is destroyed at 0
        self.tank: int = state["tank"]  # what it has to pay for shots with
        self.shot_cost: int = build["shot_cost"]  # what a shot takes from the tank
        self.cooldown: int = state["cooldown"]  # the acts until it can fire
        self.shield: int = state["shield"]  # the acts until it can be damaged
        self.bullet_dy: int = build["bullet_dy"]  # what each act adds to the y of its bullets
        # Those that it has fired.
        self.bullets = [Bullet(bullet["x"], bullet["y"], self.bullet_dy) for bullet in state["bullets"]]


class View:
    """The whole world, from your side: View(turn.view, turn.setup)."""

    def __init__(self, view: Any, setup: Any) -> None:
        self.role: str = setup["role"]  # "rocket", at the bottom, or "boss", at the top
        other = "boss" if self.role == "rocket" else "rocket"
        self.me = Ship(view[self.role], setup[self.role])  # your ship
        self.rival = Ship(view[other], setup[other])  # the other one
        self.act: int = view["act"]  # counted from 1
        self.acts: int = setup["acts"]  # the most that a match lasts
        self.width: int = setup["width"]  # a ship's x is from 0 to width - 1


def action(dx: int, fire: bool) -> dict[str, object]:
    """Move by dx, which is negative for left, and perhaps fire."""
    return {"dx": dx, "fire": fire}
