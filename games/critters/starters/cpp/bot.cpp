// A species of critter. It roams, and hunts the species that it knows how to beat.
#include <map>

#include "view.hpp"

// Roar beats scratch, scratch beats pounce, and pounce beats roar. A Stone roars, and a Mouse scratches.
const std::map<std::string, std::string> kBestAttack = {{"Stone", "pounce"}, {"Mouse", "roar"}};

// One bot steers the whole species, so it remembers each critter's heading by that critter's number.
std::map<int, std::string> headings;

// Where one critter goes. Moving onto another critter starts a fight, even with one of your own.
std::string move(Turn& turn, const View& view) {
    for (const std::string& direction : kDirections) {
        if (!view.neighbors.count(direction)) continue;
        const Other& other = view.neighbors.at(direction);
        if (other.seat == turn.seat) continue;
        double boldness = turn.params["boldness"].as_double();  // see bot.toml
        if (kBestAttack.count(other.species) || turn.rng.unit() < boldness) {
            turn.note("attacking " + other.species);  // these two show in the viewer
            turn.draw_point(view.x, view.y, "red");
            return direction;
        }
    }

    std::string& heading = headings[view.critter];
    if (heading.empty() || turn.rng.unit() < turn.params["turning"].as_double()) {
        heading = turn.rng.choice(kDirections);
    }
    return view.neighbors.count(heading) ? "center" : heading;  // wait until the way is clear
}

// Called whenever one of your critters has to move, to fight, or to show itself to an attacker.
Json act(Turn& turn) {
    View view(turn.view, turn.setup);
    if (view.call == "move") return move(turn, view);
    if (view.call == "fight") {
        if (kBestAttack.count(view.opponent.species)) return kBestAttack.at(view.opponent.species);
        return turn.rng.choice(turn.legal);
    }
    return with_look("show", "!", 255, 0, 0);  // the call is "look"
}

// Ideas to try next:
// - Watch how a Tiger and an Elephant fight, and add them to kBestAttack.
// - Learn as you go: define on_tell(turn), whose view has the attack that each opponent used.
// - An Elephant chooses its attack by your character. Fool it with a disguise.
