"""Finds the quickest way into range of the flag, and follows it with the whole team."""

import heapq
import math

from tiltyard import Turn

Cell = tuple[int, int]
CELL = 10  # the size of a cell of the terrain
RANGE = 200
way_on: dict[Cell, Cell] = {}  # each cell's next on the quickest way


def centre(cell: Cell) -> tuple[float, float]:
    return CELL * (cell[0] + 0.5), CELL * (cell[1] + 0.5)


def on_start(turn: Turn) -> None:
    """Dijkstra's algorithm, outward from every cell that is in range."""
    speeds = turn.setup["speeds"]
    cells = {(column, row) for column in range(120) for row in range(60)}
    posts = [cell for cell in cells if math.dist(centre(cell), turn.setup["goal"]) < RANGE - CELL]
    queue = sorted((0.0, post, post) for post in posts)
    while queue:
        ticks, cell, after = heapq.heappop(queue)
        if cell in way_on:
            continue
        way_on[cell] = after
        for near in ((cell[0] + right, cell[1] + down) for right in (-1, 0, 1) for down in (-1, 0, 1)):
            if near in cells and near not in way_on:
                crossing = CELL * math.dist(cell, near) / speeds[near[1]][near[0]]
                heapq.heappush(queue, (ticks + crossing, near, cell))


def act(turn: Turn) -> list[object]:
    goal = turn.setup["goal"]
    commands: list[object] = []
    for sprite, (x, y, _energy) in enumerate(turn.view["own"]):
        if math.dist((x, y), goal) < RANGE:
            # Standing still, it rests whenever it is too tired to throw.
            commands += [["move", sprite, x, y], ["throw", sprite, *goal]]
        else:
            to_x, to_y = centre(way_on[int(x / CELL), int(y / CELL)])
            # Each aims a different way past the cell, since destinations that crowd are shifted.
            past = 5 * (sprite + 1)
            commands.append(["move", sprite, x + past * (to_x - x), y + past * (to_y - y)])
    return commands
