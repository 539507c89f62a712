// These are weak, so that a student's own Player.cpp can stand in for any of them.
#include "Player.hpp"

// MinGW's linker cannot reach a weak definition from another file. There the first of two is taken instead.
#ifdef _WIN32
#define REPLACEABLE
#else
#define REPLACEABLE __attribute__((weak))
#endif

namespace ECE141 {

REPLACEABLE int Player::pcount = 0;

REPLACEABLE Player::Player() : color(++pcount % 2 ? PieceColor::blue : PieceColor::gold) {}

REPLACEABLE bool Player::takeTurn(Game&) { return false; }

#if !TILTYARD_ECE141_2019
REPLACEABLE bool Player::takeTurn(Game& aGame, Orientation, std::ostream&) { return takeTurn(aGame); }
#endif

}  // namespace ECE141
