// How the student's class is made and called. It goes before all their source.
#pragma once

#include "Piece.hpp"

namespace ECE141 {
class Game;
}

namespace tiltyard {

// These two are defined beside the student's class. A gold player is the second to be made, so
// that a class which keeps a count and a colour of its own knows it too.
void make_players(int count);
bool take_turn(ECE141::Game& game);

// A student may have their own Player, with either form of takeTurn.
#if !TILTYARD_ECE141_2019
template <class Player>
auto call(Player& player, ECE141::Game& game, int) -> decltype(player.takeTurn(game, ECE141::north, std::cout)) {
    return player.takeTurn(game, ECE141::north, std::cout);
}
#endif

template <class Player>
bool call(Player& player, ECE141::Game& game, long) {
    return player.takeTurn(game);
}

}  // namespace tiltyard
