// The board's parts, in every edition at once: 2019's fields beside the later getters.
#ifndef Piece_hpp
#define Piece_hpp

// Players rely on the course's headers, or on their own compiler's, to bring these.
#include <stdio.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "edition.hpp"

namespace ECE141 {

enum class PieceKind { pawn, king, captured };
enum class PieceColor { gold, blue };
enum class TileColor { light, dark };

struct Location {
    Location(int aRow, int aCol) : row(aRow), col(aCol) {}

    int row;
    int col;
};

class Piece;

struct Tile {
    Tile(TileColor aColor, Location aLocation, Piece* aPiece = nullptr)
        : color(aColor), location(aLocation), piece(aPiece) {}
    Tile(const Tile& other)
        : color(other.color), location(other.location), piece(TILTYARD_ECE141_2019 ? nullptr : other.piece) {}
    Tile& operator=(const Tile&) = default;

    const Piece* getPiece() const { return piece; }
    Location getLocation() const { return location; }
    TileColor getColor() const { return color; }

    TileColor color;
    Location location;
    Piece* piece;  // null if it is empty
};

class Piece {
public:
    Piece(PieceColor aColor, Tile* aTile, PieceKind aKind = PieceKind::pawn)
        : color(aColor), kind(aKind), location(aTile ? aTile->location : Location(-1, -1)), tile(aTile) {}
    Piece(PieceColor aColor, Location aLocation, PieceKind aKind = PieceKind::pawn)
        : color(aColor), kind(aKind), location(aLocation), tile(nullptr) {}

    Location getLocation() const { return location; }
    const Tile* getTile() const { return tile; }
    PieceKind getKind() const { return kind; }
    PieceColor getColor() const { return color; }
    bool hasColor(PieceColor aColor) const { return color == aColor; }

    PieceColor color;
    PieceKind kind;
    Location location;  // a captured piece keeps its last
    Tile* tile;
};

#if !TILTYARD_ECE141_2019
enum Orientation { north, east, south, west };
#endif

}  // namespace ECE141

#endif
