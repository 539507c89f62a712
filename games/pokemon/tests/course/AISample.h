// Uses every member of the API, and asserts what the manual says of each.
#ifndef AISAMPLE_H
#define AISAMPLE_H

#include "AIBase.h"
#include "Move.h"
#include "Player.h"
#include "Pokemon.h"

class AISample : public AIBase {
public:
    string getName();
    int chooseInitialPokemon(Player you);
    Move makeMove(Player you, Player opponent);
    void setOpponentMove(Move m);

private:
    Move last;
    Player before{"before"};
    int moves = 0, told = 0;
};

#endif
