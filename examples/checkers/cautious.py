"""Takes as much as it can, and otherwise avoids landing where it could be jumped."""

from tiltyard import Turn


def act(turn: Turn) -> str:
    move: str = max(turn.legal, key=lambda move: merit(turn, move) + turn.rng.random())
    if is_exposed(turn, move):
        turn.note(f"{move} may lose a piece")
    return move


def merit(turn: Turn, move: str) -> int:
    return 3 * move.count("x") - 2 * is_exposed(turn, move)


def is_exposed(turn: Turn, move: str) -> bool:
    """Whether a rival beside the landing square would have an empty square to jump to."""
    squares = move.replace("x", "-").split("-")
    start = turn.setup["squares"][squares[0]]
    row, column = turn.setup["squares"][squares[-1]]
    if row in (0, 7) or column in (0, 7):
        return False
    board = turn.view["board"]
    # Gold's pawns jump down the board, and blue's up.
    rival, ahead = ("g", 1) if turn.view["color"] == "blue" else ("b", -1)
    for down in (-1, 1):
        for right in (-1, 1):
            jumper = board[row - down][column - right]
            behind = [row + down, column + right]
            can_jump = jumper == rival.upper() or (jumper == rival and down == ahead)
            if can_jump and (behind == start or board[behind[0]][behind[1]] == "."):
                return True
    return False
