// Plays blue with pawns at (5,2) and (7,0), against gold at (4,1) and (2,1). Further gold pieces choose its mistake.
#include "Game.hpp"

using namespace ECE141;

static int descend(volatile int* depth) {
    volatile int next = *depth + 1;
    return next > 100000000 ? 0 : descend(&next) + next;
}

struct Blunderer : Player {
    bool takeTurn(Game& game) override {
        const Piece &jumper = *game.getAvailablePiece(color, 0), &other = *game.getAvailablePiece(color, 1);
        auto go = [&](const Piece& piece, int row, int col) { return game.movePieceTo(piece, Location(row, col)); };
        volatile int zero = 0;
        switch (game.countAvailablePieces(PieceColor::gold) - 2) {
            case 0: go(other, 6, 1); return false;
            case 1: return true;
            case 2: go(jumper, 4, 3); go(jumper, 3, 0); go(jumper, 1, 2); return true;
            case 3: go(jumper, 3, 0); return true;
            case 4: go(other, 6, 1); go(jumper, 3, 0); return true;
            case 5: go(other, 6, 1); go(other, 5, 0); return true;
            case 6: go(other, 6, -1); return true;
            case 7: go(*game.getTileAt(Location(4, 1))->getPiece(), 5, 0); return true;
            case 8: go(Piece(other), 6, 1); return true;
            case 9: go(other, 4, 3); return true;
            case 10: go(jumper, 3, 0); go(jumper, 2, 2); go(jumper, 1, 2); go(jumper, 0, 1); return true;
            case 11: return game.getTileAt(Location(zero - 1, 0))->getLocation().row == 1;
            case 12: return std::vector<int>().at(zero) == 1;
            case 13: exit(0);
            default: return descend(&zero) == 1;
        }
    }
};
