#ifndef MyPlayer_hpp
#define MyPlayer_hpp

#include "Game.hpp"
#include "Player.hpp"

namespace ECE141 {

// A checkers player. It jumps whenever it can, and otherwise prefers a step to a safe square.
class MyPlayer : public Player {
public:
    bool takeTurn(Game& aGame, Orientation aDirection, std::ostream& aLog) override;
};

}  // namespace ECE141

#endif
