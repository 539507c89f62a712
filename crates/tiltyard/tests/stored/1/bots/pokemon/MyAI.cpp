// A Pokémon AI. It starts with the fastest Pokémon, and hits as hard as it can.
#include "AIBase.h"

class MyAI : public AIBase {
public:
    string getName() override { return "MyAI"; }

    // Called once, before the battle. Returns the index of the Pokémon to start with.
    int chooseInitialPokemon(Player you) override {
        int fastest = 0;
        for (int i = 1; i < you.getNumPokemons(); i++) {
            if (you.getPokemon(i).getSpeed() > you.getPokemon(fastest).getSpeed()) fastest = i;
        }
        return fastest;
    }

    // Called in each round. Returns one of you.getMoves(): an attack, Defend or a change.
    Move makeMove(Player you, Player opponent) override {
        Pokemon target = opponent.getActivePokemon();
        Move best = you.getMoves()[0];
        for (const Move& move : you.getMoves()) {
            if (strength(move, target) > strength(best, target)) best = move;
        }
        return best;
    }

    // Tells you what the opponent chose in the last round. This AI takes no notice.
    void setOpponentMove(Move) override {}

private:
    // A move does double damage to a Pokémon that is weak to its type. Defend and changes have no power.
    static int strength(const Move& move, const Pokemon& target) {
        return target.isWeak(move) ? 2 * move.getPower() : move.getPower();
    }
};

// Ideas to try next:
// - The strongest attack can be used only once. Keep it when a weaker one would finish the target.
// - Change to a Pokémon that the opponent's is weak to.
// - Defend when the opponent is likely to use its strongest attack.
