// A checkers board for looking ahead. It is as simple as can be, not fast.
#pragma once

#include <array>
#include <cctype>
#include <cstdlib>
#include <string>
#include <vector>

struct Board {
    std::array<std::string, 8> rows;

    char at(int row, int column) const {
        return row < 0 || row > 7 || column < 0 || column > 7 ? '#' : rows[row][column];
    }

    // The board after one step or one jump.
    Board hop(int row, int column, int to_row, int to_column) const {
        Board next = *this;
        char piece = at(row, column);
        bool crowned = to_row == (piece == 'b' ? 0 : 7);
        next.rows[row][column] = '.';
        if (std::abs(to_row - row) == 2) next.rows[(row + to_row) / 2][(column + to_column) / 2] = '.';
        next.rows[to_row][to_column] = crowned ? static_cast<char>(std::toupper(piece)) : piece;
        return next;
    }

    // Every board that a side ('b' or 'g') can reach in one move.
    std::vector<Board> moves(char side) const {
        std::vector<Board> steps, captures;
        for (int square = 0; square < 64; ++square) {
            int row = square / 8, column = square % 8;
            if (std::tolower(at(row, column)) != side) continue;
            add_captures(row, column, captures);
            for (auto [down, right] : directions(at(row, column))) {
                if (at(row + down, column + right) == '.') steps.push_back(hop(row, column, row + down, column + right));
            }
        }
        return captures.empty() ? steps : captures;
    }

private:
    static std::vector<std::array<int, 2>> directions(char piece) {
        if (piece == 'b') return {{-1, -1}, {-1, 1}};
        if (piece == 'g') return {{1, -1}, {1, 1}};
        return {{-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
    }

    // Adds the end of every capture by one piece, and says whether there was any.
    bool add_captures(int row, int column, std::vector<Board>& out) const {
        char piece = at(row, column), rival = std::tolower(piece) == 'b' ? 'g' : 'b';
        bool found = false;
        for (auto [down, right] : directions(piece)) {
            int to_row = row + 2 * down, to_column = column + 2 * right;
            if (std::tolower(at(row + down, column + right)) != rival || at(to_row, to_column) != '.') continue;
            Board next = hop(row, column, to_row, to_column);
            bool crowned = next.at(to_row, to_column) != piece;
            if (crowned || !next.add_captures(to_row, to_column, out)) out.push_back(next);
            found = true;
        }
        return found;
    }
};
