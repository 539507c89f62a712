"""A bot for both roles. PacMan heads for the nearest dot, and the ghosts head for PacMan."""

import tiltyard
from view import OPPOSITE, Actor, Tile, View


def act(turn: tiltyard.Turn) -> object:
    """Called in each act. Returns PacMan's step, such as "N", or a list with a step for each ghost."""
    view = View(turn.view, turn.setup)
    if turn.number == 0:
        turn.note(f"playing {view.role}")  # shown beside this turn in the viewer

    if view.role == "ghosts":
        return [steer(turn, view, ghost, view.pacman, dangers=[]) for ghost in view.steered]

    dot = min(view.dots(), key=view.pacman.distance)
    turn.draw_point(dot.x, dot.y, "lime")  # drawn in the viewer
    return steer(turn, view, view.pacman, dot, dangers=view.ghosts)


def steer(turn: tiltyard.Turn, view: View, actor: Actor, target: Tile, dangers: list[Actor]) -> str:
    """The actor's best step towards the target. It looks only one tile ahead, so walls can fool it."""

    def cost(step: str) -> float:
        tile = view.next_to(actor, step)
        # A little chance keeps it from going round and round. The parameters are in bot.toml.
        total: float = tile.distance(target) + turn.params["whim"] * turn.rng.random()
        if step == OPPOSITE[actor.heading]:
            total += turn.params["turning_back"]
        for ghost in dangers:
            if tile.distance(ghost) <= turn.params["caution"]:
                total += 100
        return total

    return min(actor.open, key=cost)


# Ideas to try next:
# - Measure distances through the maze, by breadth-first search.
# - As PacMan, go only for dots that you can reach before any ghost.
# - As the ghosts, surround him: send some to the tiles ahead of him.


if __name__ == "__main__":
    # Run this file from your editor to watch a match. A breakpoint in `act` stops there.
    tiltyard.play("pacman", against="stock:random")
