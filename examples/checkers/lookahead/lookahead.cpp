// Alpha-beta search on material. bot.toml sets how deep.
#include <algorithm>
#include <sstream>

#include "board.hpp"
#include "tiltyard.hpp"

namespace {

char other(char side) { return side == 'b' ? 'g' : 'b'; }

int material(const Board& board, char side) {
    int total = 0;
    for (const std::string& row : board.rows) {
        for (char piece : row) {
            if (piece != '.') total += (std::isupper(piece) ? 3 : 2) * (std::tolower(piece) == side ? 1 : -1);
        }
    }
    return total;
}

// The board's worth to the side that is to move.
int search(const Board& board, char side, int depth, int alpha, int beta) {
    if (depth <= 0) return material(board, side);
    int best = -100 - depth;
    for (const Board& next : board.moves(side)) {
        best = std::max(best, -search(next, other(side), depth - 1, -beta, -std::max(alpha, best)));
        if (best >= beta) break;
    }
    return best;
}

// The board after a move such as "9-13" or "9x18x27".
Board after(Board board, const std::string& move, const tiltyard::Json& squares) {
    std::istringstream route(move);
    int from = 0, to = 0;
    char mark = 0;
    for (route >> from; route >> mark >> to; from = to) {
        const tiltyard::Json &start = squares[std::to_string(from)], &end = squares[std::to_string(to)];
        board = board.hop(start[0].as_int(), start[1].as_int(), end[0].as_int(), end[1].as_int());
    }
    return board;
}

}  // namespace

tiltyard::Json act(tiltyard::Turn& turn) {
    Board board;
    for (int row = 0; row < 8; ++row) board.rows[row] = turn.view["board"][row].as_string();
    char side = turn.view["color"].as_string()[0];
    int depth = turn.params["depth"].as_int();

    tiltyard::Json best;
    double best_worth = -1e9;
    for (const tiltyard::Json& move : turn.legal) {
        Board next = after(board, move.as_string(), turn.setup["squares"]);
        double worth = -search(next, other(side), depth - 1, -1000, 1000) + turn.rng.unit();
        if (worth > best_worth) {
            best = move;
            best_worth = worth;
        }
    }
    return best;
}
