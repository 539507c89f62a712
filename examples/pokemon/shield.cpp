// Defends when that turns a knock-out into a scratch, and otherwise uses its strongest attack.
#include "tiltyard.hpp"

using tiltyard::Json;

Json act(tiltyard::Turn& turn) {
    if (turn.view["round"] == 0) return turn.rng.choice(turn.legal);
    const Json &you = turn.view["you"], &rival = turn.view["rival"];
    int mine = you["active"].as_int(), theirs = rival["active"].as_int();

    int health = you["pokemon"][mine]["hp"].as_int();
    bool in_danger = rival["pokemon"][theirs]["uses"][2].as_int() > 0 &&
                     turn.setup["damage"][theirs][mine]["move-3"].as_int() >= health &&
                     turn.setup["damage_defended"][theirs][mine]["move-3"].as_int() < health;

    const Json& damage = turn.setup["damage"][mine][theirs];
    std::string best;
    for (const Json& choice : turn.legal) {
        const std::string& action = choice.as_string();
        if (in_danger && action == "move-4") return action;
        if (damage.has(action) && (best.empty() || damage[action].as_int() > damage[best].as_int())) best = action;
    }
    return best;
}
