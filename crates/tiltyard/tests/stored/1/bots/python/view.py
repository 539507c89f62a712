"""What a checkers bot sees. Row 0 is gold's back row, and row 7 is blue's."""

from __future__ import annotations

from typing import Any


class Piece:
    """A pawn or a king."""

    def __init__(self, row: int, column: int, letter: str) -> None:
        self.row = row  # 0 to 7, from the top
        self.column = column  # 0 to 7, from the left
        self.is_king = letter in "BG"  # otherwise it is a pawn
        self.advance = 7 - row if letter in "bB" else row  # how many rows it is from its own back row

    def distance(self, other: Piece) -> int:
        """How many diagonal steps apart the two are."""
        return max(abs(self.row - other.row), abs(self.column - other.column))


class View:
    """A position, from your side whoever is to move: View(turn.view, turn.setup)."""

    def __init__(self, view: Any, setup: Any) -> None:
        self.color: str = setup["color"]  # your side: "blue" or "gold"
        self.board: list[str] = view["board"]  # board[row][column]: pawns b and g, kings B and G, or "."
        self.last: str | None = view["last"]  # the move that led here, if any
        self.moves_to_draw: int = setup["draw_at"] - view["draw_count"]  # counting both sides' moves
        self.mine: list[Piece] = []  # your pieces
        self.theirs: list[Piece] = []  # the rival's

        my_letters = "bB" if self.color == "blue" else "gG"
        for row, letters in enumerate(self.board):
            for column, letter in enumerate(letters):
                if letter != ".":
                    side = self.mine if letter in my_letters else self.theirs
                    side.append(Piece(row, column, letter))


def jumps(move: str) -> int:
    """How many pieces a move takes: 0 for "9-13", and 2 for "9x18x27"."""
    return move.count("x")


def route(move: str, setup: Any) -> list[tuple[int, int]]:
    """The row and column of each square in a move, from where it starts to where it ends."""
    places = [setup["squares"][number] for number in move.replace("x", "-").split("-")]
    return [(row, column) for row, column in places]
