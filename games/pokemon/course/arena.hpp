// Pokémon Arena's classes. Whichever of the course's headers a bot includes, it gets this one.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>
#include <vector>

// As in the handout's samples.
using namespace std;

namespace tiltyard {
struct Arena;
}

class Move {
public:
    string getName() const { return name_; }
    int getType() const { return type_; }
    int getPower() const { return power_; }
    int getUsesLeft() const { return uses_left_; }
    bool isAttack() const { return power_ > 0; }
    bool isDefend() const { return action_ == "move-4"; }
    bool isChange() const { return change_index_ >= 0; }
    // The Pokémon that it brings in, or -1.
    int getChangeIndex() const { return change_index_; }

private:
    friend struct tiltyard::Arena;
    string name_ = "nothing", action_;
    int type_ = 0, power_ = 0, uses_left_ = 0, change_index_ = -1;
};

class Pokemon {
public:
    enum { NON, FIRE, WATER, GRASS };

    string getName() const { return name_; }
    int getType() const { return type_; }
    int getHp() const { return hp_; }
    int getMaxHp() const { return max_hp_; }
    int getAttack() const { return attack_; }
    int getDefense() const { return defense_; }
    int getSpeed() const { return speed_; }
    bool isAlive() const { return hp_ > 0; }
    // Whether this one takes double damage from the other's type.
    bool isWeak(const Pokemon& other) const { return other.type_ == weak_to_; }
    bool isWeak(const Move& move) const { return move.isAttack() && move.getType() == weak_to_; }
    // From 0 to 3, whether or not it has a use left.
    Move getMove(int index) const { return moves_.at(index); }

private:
    friend struct tiltyard::Arena;
    string name_;
    int type_ = NON, weak_to_ = -1, hp_ = 0, max_hp_ = 0, attack_ = 0, defense_ = 0, speed_ = 0;
    vector<Move> moves_;
};

class Player {
public:
    // A player as at the start of a battle.
    Player(string name = "");

    string getName() const { return name_; }
    int getNumPokemons() const { return static_cast<int>(team_.size()); }
    int countLivePokemons() const {
        return static_cast<int>(count_if(team_.begin(), team_.end(), [](const Pokemon& one) { return one.isAlive(); }));
    }
    Pokemon getPokemon(int index) const { return team_.at(index); }
    Pokemon getActivePokemon() const { return team_.at(active_); }
    int getActiveIndex() const { return active_; }
    int getChangesLeft() const { return changes_left_; }
    // What can be chosen now: moves, and then changes.
    vector<Move> getMoves() const { return moves_; }

private:
    friend struct tiltyard::Arena;
    string name_;
    vector<Pokemon> team_;
    vector<Move> moves_;
    int active_ = 0, changes_left_ = 0;
};

class AIBase {
public:
    virtual ~AIBase() {}
    virtual string getName() = 0;
    virtual int chooseInitialPokemon(Player you) = 0;
    virtual Move makeMove(Player you, Player opponent) = 0;
    virtual void setOpponentMove(Move m) = 0;
};
