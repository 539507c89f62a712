// A checkers bot. It tries each move on a copy of the game, and plays the one that looks best.
#include <algorithm>

#include "view.hpp"

// What one piece is worth. The numbers are in bot.toml.
double worth(const Turn& turn, const Piece& piece) {
    if (piece.is_king) return turn.params["king"].as_double();
    if (piece.advance == 0) return 1 + turn.params["guard"].as_double();
    return 1 + turn.params["advance"].as_double() * piece.advance;
}

// How far ahead we are on the board as it stands.
double lead(const Turn& turn, const Fork& game) {
    View view(game.view(), turn.setup);
    double total = 0;
    for (const Piece& piece : view.theirs) total -= worth(turn, piece);
    for (const Piece& piece : view.mine) {
        total += worth(turn, piece);
        if (piece.is_king) {  // kings that only wander let a won game end in a draw
            int nearest = 7;
            for (const Piece& prey : view.theirs) nearest = std::min(nearest, piece.distance(prey));
            total -= turn.params["chase"].as_double() * nearest;
        }
    }
    return total;
}

// How good the game is for us, in pawns, now that we have moved.
double judge(const Turn& turn, const Fork& game) {
    if (game.over()) return 100 * (game.scores()[turn.seat] - 0.5);  // a win scores 1, a draw 0.5, a loss 0
    int threat = 0;  // expect to lose whatever the rival can take
    for (const Json& reply : game.legal()) threat = std::max(threat, jumps(reply));
    return lead(turn, game) - threat;
}

// Called on each of your turns. Returns one of the moves in turn.legal, such as "9-13".
Json act(Turn& turn) {
    Json best;
    double best_value = -1e9;
    for (const Json& move : turn.legal) {
        Fork game = turn.fork();
        game.step(move);
        double value = judge(turn, game) + 1e-6 * turn.rng.unit();  // chance decides between equal moves
        if (value > best_value) {
            best = move;
            best_value = value;
        }
    }
    turn.note(best.as_string() + " is worth " + std::to_string(best_value));  // shown in the viewer
    return best;
}

// Ideas to try next:
// - Play out the rival's captures in `judge`: losing a piece is fine if you take two back.
// - Value the middle of the board above its edges.
// - Search several moves deep, with minimax and then alpha-beta pruning.
