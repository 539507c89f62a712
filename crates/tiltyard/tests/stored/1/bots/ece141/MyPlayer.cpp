#include "MyPlayer.hpp"

#include <cstdlib>
#include <vector>

namespace ECE141 {

// The piece on a square, or null if it is empty or off the board.
static const Piece* pieceAt(Game& aGame, int aRow, int aCol) {
    const Tile* theTile = aGame.getTileAt(Location(aRow, aCol));
    return theTile ? theTile->getPiece() : nullptr;
}

// Where a piece can land: by a step if aReach is 1, or by a jump if it is 2.
static std::vector<Location> landings(Game& aGame, const Piece& aPiece, int aReach) {
    std::vector<Location> theLandings;
    Location theStart = aPiece.getLocation();
    int theForward = aPiece.hasColor(PieceColor::blue) ? -1 : 1;  // blue starts at the bottom
    for (int theDown : {-1, 1}) {
        if (theDown != theForward && aPiece.getKind() != PieceKind::king) continue;
        for (int theRight : {-1, 1}) {
            Location theEnd(theStart.row + aReach * theDown, theStart.col + aReach * theRight);
            if (!aGame.validLocation(theEnd) || pieceAt(aGame, theEnd.row, theEnd.col)) continue;
            const Piece* theVictim = pieceAt(aGame, theStart.row + theDown, theStart.col + theRight);
            if (aReach == 1 || (theVictim && !theVictim->hasColor(aPiece.getColor()))) theLandings.push_back(theEnd);
        }
    }
    return theLandings;
}

// Whether a rival stands on a square that touches this one.
static bool isBesideRival(Game& aGame, Location aSquare, PieceColor aColor) {
    for (int theDown : {-1, 1}) {
        for (int theRight : {-1, 1}) {
            const Piece* theOther = pieceAt(aGame, aSquare.row + theDown, aSquare.col + theRight);
            if (theOther && !theOther->hasColor(aColor)) return true;
        }
    }
    return false;
}

// Called on each of your turns. It moves one piece, and returns false only to give up.
bool MyPlayer::takeTurn(Game& aGame, Orientation, std::ostream&) {
    const Piece* theBest = nullptr;
    Location theBestEnd(0, 0);
    int theBestScore = -1;
    for (int i = 0; i < static_cast<int>(aGame.countAvailablePieces(color)); i++) {
        const Piece* thePiece = aGame.getAvailablePiece(color, i);
        if (!landings(aGame, *thePiece, 2).empty()) {
            // A piece that has jumped must go on jumping while it can.
            do {
                aGame.movePieceTo(*thePiece, landings(aGame, *thePiece, 2).front());
            } while (!landings(aGame, *thePiece, 2).empty());
            return true;
        }
        for (Location theEnd : landings(aGame, *thePiece, 1)) {
            int theScore = std::rand() % 10;  // chance decides between equal steps
            if (!isBesideRival(aGame, theEnd, color)) theScore += 100;
            if (theScore > theBestScore) {
                theBest = thePiece;
                theBestEnd = theEnd;
                theBestScore = theScore;
            }
        }
    }
    return theBest && aGame.movePieceTo(*theBest, theBestEnd);
}

}  // namespace ECE141

// Ideas to try next:
// - Compare the jumps, and take the one that captures most.
// - A square beside a rival is safe if the rival has nowhere to land. And rescue a piece that is in danger.
// - Copy the board into an array of your own, and search several moves deep.
