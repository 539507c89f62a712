#include "ModernPlayer.hpp"

#include <cassert>

#include "Game.hpp"

namespace ECE141 {

static_assert(std::is_same<decltype(Game::kBoardHeight), const size_t>::value && Game::kPiecesPerPlayer == 12, "");
static_assert(north == 0 && east == 1 && south == 2 && west == 3 && int(Reasons::clockExpired) == 6, "");
static_assert(int(PieceColor::gold) == 0 && int(PieceKind::captured) == 2 && int(TileColor::dark) == 1, "");
static_assert(INT_MAX > 0 && sizeof(std::runtime_error) > 0, "neither header is included here");

Reasons leftOverTest() {
    ModernPlayer first, second;
    return Game::run(first, second, std::cout);
}

static int square(const Piece& aPiece) { return 8 * aPiece.getLocation().row + aPiece.getLocation().col; }

void ModernPlayer::checkStart(Game& aGame) {
    assert(pcount == (color == PieceColor::blue ? 1 : 2));
    for (PieceColor side : {PieceColor::blue, PieceColor::gold}) {
        for (int index = 0; index < 12; index++) {
            if (const Piece* piece = aGame.getAvailablePiece(side, index)) known.push_back(piece);
        }
    }
    printf("first squares %d %d\n", square(*known[4]), square(*aGame.getAvailablePiece(PieceColor::gold, 4)));

    Tile own(TileColor::dark, Location(2, 1));
    Piece imagined(color, &own), copy(imagined), nowhere(color, nullptr, PieceKind::king);
    Tile taken(TileColor::dark, Location(own.getLocation()), &imagined);
    assert(square(copy) == 17 && nowhere.getLocation().row == -1 && Tile(taken).getPiece() == &imagined);
    assert(!aGame.getTileAt(Location(-1, 0)) && !aGame.getTileAt(Location(0, 8)) && !aGame.getAvailablePiece(color, -1));
    assert(aGame.getTileAt(Location(0, 0))->getColor() == TileColor::light);
}

void ModernPlayer::checkBoard(Game& aGame) {
    std::map<PieceColor, int> live;
    for (const Piece* piece : known) {
        const Tile* tile = aGame.getTileAt(piece->getLocation());
        if (piece->getKind() == PieceKind::captured) {
            assert(tile->getPiece() != piece && (!lastSquare.count(piece) || lastSquare[piece] == square(*piece)));
        } else {
            assert(tile->getPiece() == piece && piece->getTile() == tile && tile->getColor() == TileColor::dark);
            assert(aGame.getAvailablePiece(piece->getColor(), live[piece->getColor()]++) == piece);
        }
        lastSquare[piece] = square(*piece);
    }
    for (PieceColor side : {PieceColor::blue, PieceColor::gold}) {
        assert(aGame.countAvailablePieces(side) == size_t(live[side]) && !aGame.getAvailablePiece(side, live[side]));
    }
}

bool ModernPlayer::hop(Game& aGame, const Piece& aPiece, int aLength) {
    for (int way = 0, turn = rand() % 4; way < 4; way++) {
        int down = (way + turn) & 1 ? 1 : -1, right = (way + turn) & 2 ? 1 : -1;
        Location from = aPiece.getLocation(), to = from;
        to = Location(from.row + aLength * down, from.col + aLength * right);
        const Tile *target = aGame.getTileAt(to), *next = aGame.getTileAt(Location(from.row + down, from.col + right));
        bool isForward = aPiece.getKind() == PieceKind::king || (down < 0) == aPiece.hasColor(PieceColor::blue);
        if (!target || target->getPiece() || !isForward) continue;
        if (aLength == 2 && (!next->getPiece() || next->getPiece()->hasColor(color))) continue;
        aGame.movePieceTo(aPiece, to);
        assert(target->getPiece() == &aPiece && (aLength == 1 || !next->getPiece()));
        assert(to.row != (color == PieceColor::blue ? 0 : 7) || aPiece.getKind() == PieceKind::king);
        return true;
    }
    return false;
}

bool ModernPlayer::takeTurn(Game& aGame, Orientation aDirection, std::ostream& aLog) {
    assert(aDirection == north);
    if (known.empty()) {
        checkStart(aGame);
        aLog << "to the log\n";
        std::cout << "{to cout}" << std::endl;
    }
    checkBoard(aGame);
    const Piece& first = *aGame.getAvailablePiece(color, 0);
    assert(!aGame.movePieceTo(first, first.getLocation()));
    // The first piece that can move does, even if another could jump.
    for (int index = 0, start = rand() % 12; index < 12; index++) {
        const Piece* piece = aGame.getAvailablePiece(color, (index + start) % 12);
        int jumps = 0;
        while (piece && hop(aGame, *piece, 2)) jumps++;
        if (piece && (jumps || hop(aGame, *piece, 1))) {
            checkBoard(aGame);
            return true;
        }
    }
    return false;
}

}  // namespace ECE141
