// These are weak, so that a student's own Player.cpp can stand in for any of them.
#include "Player.hpp"

namespace ECE141 {

__attribute__((weak)) int Player::pcount = 0;

__attribute__((weak)) Player::Player() : color(++pcount % 2 ? PieceColor::blue : PieceColor::gold) {}

__attribute__((weak)) bool Player::takeTurn(Game&) { return false; }

#if !TILTYARD_ECE141_2019
__attribute__((weak)) bool Player::takeTurn(Game& aGame, Orientation, std::ostream&) { return takeTurn(aGame); }
#endif

}  // namespace ECE141
