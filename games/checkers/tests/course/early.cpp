// For the headers of 2019, in one file, in the C++ of its day. It keeps a colour and a count of its own.
#include "Game.hpp"

using namespace std;
using namespace ECE141;

enum Compass { north, south };
static_assert(Game::kBoardWidth - 9 < 0 && Game::kPiecesPerSide == 12 && Game::kMaxSteps == 200, "they are signed");
int size = Game::kBoardHeight;

void leftOverTest(Player& a, Player& b) { Game::create()->run(a, b); }

class EarlyPlayer : public Player {
public:
    EarlyPlayer() : color(++pcount % 2 ? PieceColor::blue : PieceColor::gold) {}

    bool takeTurn(Game& game) throw(std::logic_error) {
        const Piece* first = game.getAvailablePiece(color, 0);
        Tile copy(*game.getTileAt(first->location));
        Piece imagined(color, copy.location, PieceKind::king);
        if (copy.piece || copy.color != TileColor::dark || imagined.location.row >= size) throw logic_error("2019");
        for (size_t index = 0; index < game.countAvailablePieces(color); index++) {
            const Piece& piece = *game.getAvailablePiece(color, index);
            bool jumped = false;
            while (go(game, piece, 2)) jumped = true;
            if (jumped || go(game, piece, 1)) return true;
        }
        return false;
    }

    const PieceColor color;
    static int pcount;

private:
    bool go(Game& game, const Piece& piece, int length) {
        for (int way = 0; way < 4; way++) {
            int down = way & 1 ? 1 : -1, right = way & 2 ? 1 : -1;
            Location to(piece.location.row + length * down, piece.location.col + length * right);
            if (!game.validLocation(to) || game.getTileAt(to)->piece) continue;
            if (piece.kind == PieceKind::pawn && (down < 0) != (piece.color == PieceColor::blue)) continue;
            const Piece* victim = game.getTileAt(Location(to.row - down, to.col - right))->piece;
            if (length == 1 || (victim && victim->color != color)) return game.movePieceTo(piece, to);
        }
        return false;
    }
};

int EarlyPlayer::pcount = 0;
