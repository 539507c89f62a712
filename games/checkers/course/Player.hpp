#ifndef Player_hpp
#define Player_hpp

#include "Piece.hpp"

namespace ECE141 {

class Game;

// A player overrides either takeTurn, moves with Game::movePieceTo, and returns false only to give up.
class Player {
public:
    Player();
    virtual ~Player() {}

    virtual bool takeTurn(Game& aGame);
#if !TILTYARD_ECE141_2019
    virtual bool takeTurn(Game& aGame, Orientation aDirection, std::ostream& aLog);
#endif

    const PieceColor color;  // blue for the first, third and so on
    static int pcount;
};

}  // namespace ECE141

#endif
