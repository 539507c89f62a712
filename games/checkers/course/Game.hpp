#ifndef Game_hpp
#define Game_hpp

#include <type_traits>

#include "Piece.hpp"
// It may be the student's own, which is no business of the layer's.
#ifndef TILTYARD_WITHOUT_PLAYER
#include "Player.hpp"
#endif

namespace ECE141 {

class Player;

enum class Reasons { tbd, forfeit, badmove, eliminated, missedJump, moved2, clockExpired };

class Game {
public:
    // Whether these are signed decides what `row - 1 < kBoardHeight` means.
    typedef std::conditional<TILTYARD_ECE141_2019, int, size_t>::type Count;
    static constexpr Count kBoardWidth = 8, kBoardHeight = 8, kPiecesPerSide = 12, kPiecesPerPlayer = 12;
    static constexpr Count kMaxSteps = 200;

    virtual ~Game() {}

    virtual size_t countAvailablePieces(PieceColor aColor) = 0;
    // These two give null when out of range.
    virtual const Piece* getAvailablePiece(PieceColor aColor, int anIndex) = 0;
    virtual const Tile* getTileAt(const Location& aLocation) = 0;
    // One step or hop, which shows on the board at once.
    virtual bool movePieceTo(const Piece& aPiece, const Location& aLocation) = 0;

    virtual bool validLocation(const Location& aLocation) {
        return aLocation.row >= 0 && aLocation.row < 8 && aLocation.col >= 0 && aLocation.col < 8;
    }

    // Only so that a student's own tests compile: matches are played by tiltyard.
    struct Result {
        operator PieceColor() const { return PieceColor::gold; }
        operator Reasons() const { return Reasons::tbd; }
    };
    static Result run(Player&, Player&, std::ostream&) { throw std::logic_error("Game::run: use tiltyard match"); }
    static Game* create() { throw std::logic_error("Game::create: use tiltyard match"); }
    Game& run(Player&, Player&) { return *create(); }
};

}  // namespace ECE141

#endif
