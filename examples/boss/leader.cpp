// Plays both roles: it aims where its rival will be when the bullet arrives.
#include <algorithm>
#include <cstdlib>

#include "tiltyard.hpp"

using tiltyard::Json;

Json act(tiltyard::Turn& turn) {
    static int last_x = -1;
    const std::string& role = turn.setup["role"].as_string();
    const char* other = role == "rocket" ? "boss" : "rocket";
    int x = turn.view[other]["x"].as_int();
    int speed = last_x < 0 ? 0 : x - last_x;
    last_x = x;

    const Json& build = turn.setup[role];
    int flight = (turn.setup[other]["y"].as_int() - build["bullet_y"].as_int()) / build["bullet_dy"].as_int();
    int gap = std::clamp(x + speed * flight / 2, 0, 399) - turn.view[role]["x"].as_int();
    return Json::object({{"dx", gap}, {"fire", std::abs(gap) < 30}});
}
