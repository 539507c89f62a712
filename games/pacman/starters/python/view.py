"""What PacMan and the ghosts see. Places are in tiles, with (0, 0) at the top left."""

from __future__ import annotations

from typing import Any

STEPS = {"N": (0, -1), "W": (-1, 0), "S": (0, 1), "E": (1, 0), "stay": (0, 0)}  # what each adds to x and y
OPPOSITE = {"N": "S", "W": "E", "S": "N", "E": "W"}  # the step that undoes each


class Tile:
    """A place in the maze."""

    def __init__(self, x: int, y: int) -> None:
        self.x = x  # its column, from the left
        self.y = y  # its row, from the top

    def distance(self, other: Tile) -> int:
        """How many steps apart the two would be, with no walls and no wrapping."""
        return abs(self.x - other.x) + abs(self.y - other.y)


class Actor(Tile):
    """PacMan or a ghost, on its tile."""

    def __init__(self, actor: Any) -> None:
        super().__init__(actor["x"], actor["y"])
        self.heading: str = actor["heading"]  # the way of its last step: "N", "W", "S" or "E"
        self.open: list[str] = actor["open"]  # the steps that no wall blocks


class View:
    """The whole maze: View(turn.view, turn.setup)."""

    def __init__(self, view: Any, setup: Any) -> None:
        self.role: str = setup["role"]  # yours: "pacman" or "ghosts"
        self.act: int = view["act"]  # counted from 1
        self.lives: int = view["lives"]  # those that PacMan has left
        self.ghosts_rest: bool = view["ghosts_rest"]  # whether the ghosts stand still in this act
        self.pacman = Actor(view["pacman"])  # where he is, and where he can go
        self.ghosts = [Actor(ghost) for ghost in view["ghosts"]]  # orange, pink, blue and red
        self.steered = [self.ghosts[i] for i in setup["steers"]]  # those that the ghosts' bot moves
        self.board: list[str] = view["board"]  # board[y][x] is a wall "#", a dot "." or empty floor "-"
        self.width: int = setup["width"]  # the maze's columns
        self.height: int = setup["height"]  # the maze's rows

    def dots(self) -> list[Tile]:
        """The tiles that still have a dot."""
        return [Tile(x, y) for y, row in enumerate(self.board) for x, mark in enumerate(row) if mark == "."]

    def next_to(self, tile: Tile, step: str) -> Tile:
        """The tile one step away, which may be a wall. Past an edge lies the opposite edge."""
        dx, dy = STEPS[step]
        return Tile((tile.x + dx) % self.width, (tile.y + dy) % self.height)

    def is_wall(self, tile: Tile) -> bool:
        """Whether nobody can stand there."""
        return self.board[tile.y][tile.x] == "#"
