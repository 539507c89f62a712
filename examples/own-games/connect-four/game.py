"""Turns, with nothing hidden and no chance."""

from __future__ import annotations

from typing import Any

from tiltyard import Turn
from tiltyard.game import Drawing, Game, option, stock


class ConnectFour(Game):
    """Drop discs into columns, and be the first with four in a line."""

    seats = ("red", "yellow")
    width = option(7, "Columns", least=4, most=20)
    height = option(6, "Rows", least=4, most=20)

    def start(self, seats: int) -> None:
        self.columns = [""] * self.width
        self.mover = 0
        self.line: list[tuple[int, int]] = []

    def asked(self) -> list[int]:
        return [] if self.line or sum(map(len, self.columns)) == self.width * self.height else [self.mover]

    def view(self, seat: int) -> Any:
        """Each column from the bottom up, with R and Y for the discs."""
        return {"columns": self.columns, "disc": "RY"[seat]}

    def legal(self, seat: int) -> list[int]:
        return [x for x, column in enumerate(self.columns) if len(column) < self.height]

    def apply(self, actions: dict[int, Any]) -> None:
        x, disc = actions[self.mover], "RY"[self.mover]
        self.line = line_through(self.columns, x, disc)
        self.columns[x] += disc
        self.mover = 1 - self.mover

    def scores(self) -> list[float]:
        return [self.mover, 1 - self.mover] if self.line else [0.5, 0.5]

    def ending(self) -> str:
        return "four in a line" if self.line else "the board is full"

    def picture(self) -> str:
        rows = zip(*(column.ljust(self.height, ".")[::-1] for column in self.columns))
        return "\n".join(" ".join(row) for row in [*rows, [str(x % 10) for x in range(self.width)]])

    def draw(self) -> Drawing:
        drawing = Drawing(self.width + 1, self.height + 1.2)
        drawing.rect(0.4, 0.4, self.width + 0.2, self.height + 0.2, "#2456c8", radius=0.3)
        colors = {"R": "#e8483c", "Y": "#ffd23c", ".": "#171b2b"}
        for x, column in enumerate(self.columns):
            drawing.text(x + 1, self.height + 0.9, x, 0.35)
            for y, disc in enumerate(column.ljust(self.height, ".")):
                drawing.circle(x + 1, self.height - y, 0.42, colors[disc])
        for x, y in self.line:
            drawing.circle(x + 1, self.height - y, 0.14, "#171b2b")
        return drawing

    def imagine(self, seat: int, view: Any) -> None:
        self.columns, self.mover = view["columns"], seat


def line_through(columns: list[str], x: int, disc: str) -> list[tuple[int, int]]:
    """The line of four or more that this disc would make in column x, if any."""
    y = len(columns[x])
    for across, up in (0, 1), (1, 0), (1, 1), (1, -1):
        line = [(x, y)]
        for dx, dy in (across, up), (-across, -up):
            i, j = x + dx, y + dy
            while 0 <= i < len(columns) and 0 <= j < len(columns[i]) and columns[i][j] == disc:
                line.append((i, j))
                i, j = i + dx, j + dy
        if len(line) >= 4:
            return line
    return []


@stock
def careful(turn: Turn) -> Any:
    """Wins if it can, and otherwise blocks if it must."""
    for disc in "RY"[turn.seat], "YR"[turn.seat]:
        for x in turn.legal:
            if line_through(turn.view["columns"], x, disc):
                return x
    return turn.rng.choice(turn.legal)
