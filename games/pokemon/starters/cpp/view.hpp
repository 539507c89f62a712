// What a Pokémon bot sees, and how it names its actions.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "tiltyard.hpp"

using tiltyard::Json;
using tiltyard::Turn;

// One member of a team.
struct Pokemon {
    int index;              // its place in the team, 0 to 2
    std::string name;       // "Bulbasaur", "Charmander" or "Squirtle"
    std::string type;       // "grass", "fire" or "water"
    std::string weak_to;    // the type that does it double damage
    int speed;              // the faster Pokémon attacks first
    int max_hp;             // its HP at the start
    int hp;                 // it has fainted at 0
    std::vector<int> uses;  // the uses left of "move-1" to "move-4"

    Pokemon(int place, const Json& state, const Json& species) {
        index = place;
        name = species["name"].as_string();
        type = species["type"].as_string();
        weak_to = species["weak_to"].as_string();
        speed = species["speed"].as_int();
        max_hp = species["hp"].as_int();
        hp = state["hp"].as_int();
        for (const Json& left : state["uses"]) uses.push_back(left.as_int());
    }
};

// One player's side of the battle.
struct Team {
    std::vector<Pokemon> pokemon;  // all three, whether or not they have fainted
    int active_index = 0;          // the one on the field; in round 0, just the first
    int changes_left;              // how many more times it may change Pokémon
    std::string last;              // its last action; "" in round 0

    Team(const Json& team, const Json& setup) {
        for (int i = 0; i < 3; ++i) pokemon.emplace_back(i, team["pokemon"][i], setup["pokemon"][i]);
        if (!team["active"].is_null()) active_index = team["active"].as_int();
        changes_left = team["changes_left"].as_int();
        if (!team["last"].is_null()) last = team["last"].as_string();
    }

    // The Pokémon on the field.
    const Pokemon& active() const { return pokemon[active_index]; }

    // The Pokémon with this name.
    const Pokemon& named(const std::string& name) const {
        for (const Pokemon& member : pokemon) {
            if (member.name == name) return member;
        }
        throw std::invalid_argument("no Pokémon is named " + name);
    }
};

// The battle as it stands: View(turn.view, turn.setup).
struct View {
    int round;   // in round 0 each player picks a first Pokémon
    Team you;    // the side that is choosing
    Team rival;  // the other side

    View(const Json& view, const Json& setup)
        : round(view["round"].as_int()), you(view["you"], setup), rival(view["rival"], setup), setup_(&setup) {}

    // The HP that an action would take from the target: 0 unless it is an attack.
    int damage(const Pokemon& attacker, const Pokemon& target, const std::string& action, bool defended = false) const {
        const Json& attacks = (*setup_)[defended ? "damage_defended" : "damage"][attacker.index][target.index];
        return attacks.has(action) ? attacks[action].as_int() : 0;
    }

private:
    const Json* setup_;
};

// The action that starts the battle with this Pokémon.
inline std::string pick(const Pokemon& pokemon) { return "pick-" + std::to_string(pokemon.index); }

// The action that brings this Pokémon onto the field.
inline std::string change(const Pokemon& pokemon) { return "change-" + std::to_string(pokemon.index); }

// Whether the action is among those of turn.legal.
inline bool is_legal(const Json& legal, const Json& action) {
    return std::find(legal.begin(), legal.end(), action) != legal.end();
}
