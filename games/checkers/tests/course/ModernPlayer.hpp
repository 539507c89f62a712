// For the headers of 2020 and 2021. It uses every member, and asserts all that a player can rely on.
#ifndef ModernPlayer_hpp
#define ModernPlayer_hpp

#include <map>

#include "Player.hpp"

namespace ECE141 {

class ModernPlayer : public Player {
private:
    bool takeTurn(Game& aGame, Orientation aDirection, std::ostream& aLog) override;
    void checkStart(Game& aGame);
    void checkBoard(Game& aGame);
    bool hop(Game& aGame, const Piece& aPiece, int aLength);

    // Every piece in the order first seen, and where it last stood.
    std::vector<const Piece*> known;
    std::map<const Piece*, int> lastSquare;
};

}  // namespace ECE141

#endif
