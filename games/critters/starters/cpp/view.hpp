// What a critter sees. The world wraps round; east is x + 1, and south is y + 1.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tiltyard.hpp"

using tiltyard::Json;
using tiltyard::Turn;

// A critter moves one of these ways, or stays with "center".
inline const std::vector<std::string> kDirections = {"north", "east", "south", "west"};

// Another critter, which may be one of your own.
struct Other {
    int seat = -1;          // the seat of its species; yours is turn.seat
    std::string species;    // the name of its species, such as "Tiger"
    std::string character;  // what it last showed, which may be a disguise
    std::string attack;     // what it used, in the "result" of a fight; otherwise ""

    Other() = default;
    Other(const Json& other, const Json& setup) {
        seat = other["species"].as_int();
        species = setup["species"][seat].as_string();
        character = other["char"].as_string();
        if (other.has("attack")) attack = other["attack"].as_string();
    }
};

// One call to one of your critters: View(turn.view, turn.setup).
struct View {
    std::string call;                        // "move", "fight" or "look"; in on_tell, "result"
    int round;                               // every living critter moves once in a round
    int critter;                             // which of yours it is; it keeps its number for life
    int x, y;                                // its column from the left, and its row from the top
    int width, height;                       // the world's columns and rows
    std::map<std::string, Other> neighbors;  // those round it, under "north", "northeast" and so on
    Other opponent;                          // whom it is fighting, in a "fight" or a "result"
    bool won;                                // in a "result", whether it won

    View(const Json& view, const Json& setup) {
        call = view["call"].as_string();
        round = view["round"].as_int();
        critter = view["critter"].as_int();
        x = view["x"].as_int();
        y = view["y"].as_int();
        width = setup["width"].as_int();
        height = setup["height"].as_int();
        const Json& around = view["neighbors"];
        for (const std::string& way : around.keys()) neighbors[way] = Other(around[way], setup);
        if (view.has("opponent")) opponent = Other(view["opponent"], setup);
        won = view.has("won") && view["won"].as_bool();
    }
};

// An action that also changes the critter's character and its colour, whose parts are 0 to 255.
inline Json with_look(const std::string& action, const std::string& character, int red, int green, int blue) {
    return Json::object({{"do", action}, {"char", character}, {"color", Json::list({red, green, blue})}});
}
