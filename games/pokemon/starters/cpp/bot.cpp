// A Pokémon bot. It gets out of a bad match-up, and otherwise hits as hard as it needs to.
#include <algorithm>

#include "view.hpp"

// Called in each round. Returns one of the actions in turn.legal, such as "move-2".
Json act(Turn& turn) {
    View view(turn.view, turn.setup);
    if (view.round == 0) return pick(view.you.named(turn.params["first"].as_string()));  // set in bot.toml

    const Pokemon& mine = view.you.active();
    const Pokemon& theirs = view.rival.active();
    // A Pokémon that leaves is still hit in this round, so only a healthy one tries.
    if (mine.weak_to == theirs.type && mine.hp >= turn.params["retreat_hp"].as_int()) {
        for (const Pokemon& other : view.you.pokemon) {
            if (other.type == theirs.weak_to && is_legal(turn.legal, change(other))) {
                turn.note(other.name + " will do better");  // shown beside this turn in the viewer
                return change(other);
            }
        }
    }

    std::string best;
    int best_worth = -1000;
    for (const Json& legal : turn.legal) {
        const std::string& action = legal.as_string();
        // Damage beyond the rival's last HP is wasted.
        int worth = std::min(view.damage(mine, theirs, action), theirs.hp);
        // Each Pokémon can use move-3 only once, so it is kept for when it makes a difference.
        if (action == "move-3") worth -= turn.params["thrift"].as_int();
        if (worth > best_worth) {
            best = action;
            best_worth = worth;
        }
    }
    return best;
}

// Ideas to try next:
// - Defend, with "move-4", when the rival is likely to use its one move-3.
// - Compare speeds: a Pokémon that faints first never attacks.
// - Play random battles after each action in turn.fork(), and choose the action that wins most.
