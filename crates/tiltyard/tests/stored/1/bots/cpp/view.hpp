// What a checkers bot sees. Row 0 is gold's back row, and row 7 is blue's.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include "tiltyard.hpp"

using tiltyard::Fork;
using tiltyard::Json;
using tiltyard::Turn;

struct Square {
    int row;     // 0 to 7, from the top
    int column;  // 0 to 7, from the left

    // How many diagonal steps apart the two are.
    int distance(Square other) const { return std::max(std::abs(row - other.row), std::abs(column - other.column)); }
};

struct Piece : Square {
    bool is_king;  // otherwise it is a pawn
    int advance;   // how many rows it is from its own back row
};

// A position, from your side whoever is to move: View(turn.view, turn.setup).
struct View {
    std::string color;               // your side: "blue" or "gold"
    std::vector<std::string> board;  // board[row][column]: pawns b and g, kings B and G, or '.'
    std::string last;                // the move that led here, or ""
    int moves_to_draw;               // counting both sides' moves
    std::vector<Piece> mine;         // your pieces
    std::vector<Piece> theirs;       // the rival's

    View(const Json& view, const Json& setup) {
        color = setup["color"].as_string();
        if (!view["last"].is_null()) last = view["last"].as_string();
        moves_to_draw = setup["draw_at"].as_int() - view["draw_count"].as_int();
        for (int row = 0; row < 8; ++row) {
            board.push_back(view["board"][row].as_string());
            for (int column = 0; column < 8; ++column) {
                char letter = board[row][column];
                if (letter == '.') continue;
                bool is_blue = letter == 'b' || letter == 'B', is_king = letter == 'B' || letter == 'G';
                std::vector<Piece>& side = is_blue == (color == "blue") ? mine : theirs;
                side.push_back({{row, column}, is_king, is_blue ? 7 - row : row});
            }
        }
    }
};

// How many pieces a move takes: 0 for "9-13", and 2 for "9x18x27".
inline int jumps(const Json& move) {
    return static_cast<int>(std::count(move.as_string().begin(), move.as_string().end(), 'x'));
}

// Each square in a move, from where it starts to where it ends.
inline std::vector<Square> route(const Json& move, const Json& setup) {
    std::vector<Square> squares;
    std::string number;
    for (char letter : move.as_string() + "-") {
        if (letter == '-' || letter == 'x') {
            const Json& place = setup["squares"][number];
            squares.push_back({place[0].as_int(), place[1].as_int()});
            number.clear();
        } else {
            number += letter;
        }
    }
    return squares;
}
