"""A checkers bot. It tries each move on a copy of the game, and plays the one that looks best."""

import tiltyard
from view import Piece, View, jumps


def act(turn: tiltyard.Turn) -> str:
    """Called on each of your turns. Returns one of the moves in turn.legal, such as "9-13"."""
    moves: list[str] = list(turn.legal)
    turn.rng.shuffle(moves)  # so that chance decides between equal moves
    values = {move: judge(turn, after(turn.fork(), move)) for move in moves}
    best = max(moves, key=lambda move: values[move])
    turn.note(f"{best} is worth {values[best]:.2f}")  # shown beside this turn in the viewer
    return best


def after(game: tiltyard.Fork, move: str) -> tiltyard.Fork:
    """A copy of the game in which the move has been played."""
    copy = game.clone()
    copy.step(move)
    return copy


def judge(turn: tiltyard.Turn, game: tiltyard.Fork) -> float:
    """How good the game is for us, in pawns, now that we have moved."""
    if game.over:
        return 100 * (game.scores[turn.seat] - 0.5)  # a win scores 1, a draw 0.5 and a loss 0
    # Expect to lose whatever the rival can take.
    return lead(turn, game) - max(jumps(reply) for reply in game.legal)


def lead(turn: tiltyard.Turn, game: tiltyard.Fork) -> float:
    """How far ahead we are on the board as it stands."""
    view = View(game.view, turn.setup)
    total = sum(worth(turn, piece) for piece in view.mine) - sum(worth(turn, piece) for piece in view.theirs)
    for piece in view.mine:
        if piece.is_king:  # kings that only wander let a won game end in a draw
            total -= turn.params["chase"] * min(piece.distance(prey) for prey in view.theirs)
    return total


def worth(turn: tiltyard.Turn, piece: Piece) -> float:
    """What one piece is worth. The numbers are in bot.toml."""
    if piece.is_king:
        return float(turn.params["king"])
    bonus: float = turn.params["guard"] if piece.advance == 0 else turn.params["advance"] * piece.advance
    return 1 + bonus


# Ideas to try next:
# - Play out the rival's captures in `judge`: losing a piece is fine if you take two back.
# - Value the middle of the board above its edges.
# - Search several moves deep, with minimax and then alpha-beta pruning.


if __name__ == "__main__":
    # Run this file from your editor to watch a match. A breakpoint in `act` stops there.
    tiltyard.play("checkers", against="stock:random")
