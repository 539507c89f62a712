#include "AISample.h"

#include <cassert>

string AISample::getName() { return "Sample <Trainer>"; }

int AISample::chooseInitialPokemon(Player you) {
    assert(you.getName() == getName() && you.getNumPokemons() == 3 && you.countLivePokemons() == 3);
    assert(before.getName() == "before" && before.getChangesLeft() == you.getChangesLeft());
    Pokemon grass = you.getPokemon(0), fire = you.getPokemon(1), water = you.getPokemon(2);
    assert(grass.getType() == Pokemon::GRASS && fire.getType() == Pokemon::FIRE && water.getType() == Pokemon::WATER);
    assert(fire.getName() == "Charmander" && fire.getHp() == 123 && fire.getMaxHp() == 123 && fire.isAlive());
    assert(fire.getAttack() == 82 && fire.getDefense() == 73 && fire.getSpeed() == 94);
    assert(grass.isWeak(fire) && !fire.isWeak(grass) && fire.isWeak(water.getMove(1)) && !fire.isWeak(water.getMove(0)));
    Move ember = fire.getMove(1), defend = fire.getMove(3);
    assert(ember.getName() == "Ember" && ember.getType() == Pokemon::FIRE && ember.getPower() == 84 && ember.isAttack());
    assert(fire.getMove(0).getType() == Pokemon::NON && defend.isDefend() && !defend.isAttack() && !defend.isChange());
    return rand() % 3;
}

Move AISample::makeMove(Player you, Player opponent) {
    assert(told == moves++);
    // What it was told must explain what has become of its rival.
    if (told > 0) {
        Pokemon was = before.getActivePokemon(), is = opponent.getPokemon(before.getActiveIndex());
        if (last.isChange() && is.isAlive()) assert(opponent.getActiveIndex() == last.getChangeIndex());
        for (int slot = 0; slot < 4 && is.isAlive(); slot++) {
            assert(was.getMove(slot).getUsesLeft() - is.getMove(slot).getUsesLeft() == (was.getMove(slot).getName() == last.getName()));
        }
    }
    before = opponent;
    vector<Move> choices = you.getMoves();
    cout << choices.size() << endl;
    return choices[rand() % choices.size()];
}

void AISample::setOpponentMove(Move m) {
    last = m;
    told++;
}
