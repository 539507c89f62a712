// The board as a player sees it: tiles and pieces that keep their addresses for the whole game.
#pragma once

#include <deque>

#include "Game.hpp"

namespace tiltyard {

using Rows = std::vector<std::string>;
using Route = std::vector<ECE141::Location>;

inline bool operator==(const ECE141::Location& a, const ECE141::Location& b) { return a.row == b.row && a.col == b.col; }

class Board : public ECE141::Game {
public:
    using Location = ECE141::Location;
    using Piece = ECE141::Piece;
    using Color = ECE141::PieceColor;
    using Kind = ECE141::PieceKind;

    Board() {
        for (int cell = 0; cell < 64; cell++) {
            bool is_dark = (cell / 8 + cell % 8) % 2;
            tiles_.emplace_back(is_dark ? ECE141::TileColor::dark : ECE141::TileColor::light, Location(cell / 8, cell % 8));
        }
    }

    size_t countAvailablePieces(Color color) override {
        return std::count_if(pieces_.begin(), pieces_.end(), [&](const Piece& piece) { return is_live(piece, color); });
    }

    const Piece* getAvailablePiece(Color color, int index) override {
        for (const Piece& piece : pieces_) {
            if (is_live(piece, color) && index-- == 0) return &piece;
        }
        return nullptr;
    }

    const ECE141::Tile* getTileAt(const Location& place) override { return validLocation(place) ? &tile(place) : nullptr; }

    // Sets up new pieces. Each side's are in order of rows from the front, and then from the left.
    void set_up(const Rows& rows) {
        for (Piece& piece : pieces_) piece.kind = Kind::captured;
        for (ECE141::Tile& tile : tiles_) tile.piece = nullptr;
        for (Color color : {Color::blue, Color::gold}) {
            for (int cell = 0; cell < 64; cell++) {
                Location place(color == Color::blue ? cell / 8 : 7 - cell / 8, cell % 8);
                for (Kind kind : {Kind::pawn, Kind::king}) {
                    Piece piece(color, &tile(place), kind);
                    if (rows[place.row][place.col] == symbol(&piece)) tile(place).piece = &pieces_.emplace_back(piece);
                }
            }
        }
    }

    bool shows(const Rows& rows) const {
        return std::all_of(tiles_.begin(), tiles_.end(), [&](const ECE141::Tile& tile) {
            return rows[tile.location.row][tile.location.col] == symbol(tile.piece);
        });
    }

    // Shows a move that the referee has allowed, unless no piece stands at its start.
    void follow(const Route& route) {
        for (size_t leg = 1; leg < route.size() && tile(route[leg - 1]).piece; leg++) {
            const Location &from = route[leg - 1], &to = route[leg];
            Piece* piece = tile(from).piece;
            Piece*& victim = tile(Location((from.row + to.row) / 2, (from.col + to.col) / 2)).piece;
            if (std::abs(to.row - from.row) == 2 && victim) {
                victim->kind = Kind::captured;
                victim = nullptr;
            }
            tile(from).piece = nullptr;
            tile(to).piece = piece;
            piece->tile = &tile(to);
            piece->location = to;
            if (to.row == (piece->color == Color::blue ? 0 : 7)) piece->kind = Kind::king;
        }
    }

private:
    static bool is_live(const Piece& piece, Color color) { return piece.color == color && piece.kind != Kind::captured; }

    static char symbol(const Piece* piece) {
        return piece ? "gGbB"[2 * (piece->color == Color::blue) + (piece->kind == Kind::king)] : '.';
    }

    ECE141::Tile& tile(const Location& place) { return tiles_[8 * place.row + place.col]; }

    std::deque<ECE141::Tile> tiles_;
    std::deque<Piece> pieces_;
};

}  // namespace tiltyard
