// A torch bot whose every judgement is a parameter in bot.toml, for `tiltyard tune` to improve.
#include <algorithm>
#include <array>
#include <cmath>

#include "tiltyard.hpp"

using tiltyard::Json;
using tiltyard::Turn;

namespace {

constexpr double kRange = 200, kBlast = 48, kBombSpeed = 3.5, kThrowCost = 0.1;

struct Point {
    double x, y;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator*(double scale) const { return {x * scale, y * scale}; }
    double length() const { return std::sqrt(x * x + y * y); }
    // The same direction at another length. With no direction, to the left.
    Point resized(double to) const { return length() > 0 ? *this * (to / length()) : Point{-to, 0}; }
};

Point point(const Json& list) { return {list[0].as_double(), list[1].as_double()}; }

// Where each foe stood a step ago.
std::array<Point, 3> last_seen;

// The foe within reach that the `prey` parameter prefers, or -1.
int choose_foe(const Turn& turn, Point here) {
    const std::string& prey = turn.params["prey"].as_string();
    int best = -1;
    double least = 1e9;
    for (int foe = 0; foe < 3; ++foe) {
        double distance = (point(turn.view["foe"][foe]) - here).length();
        double energy = turn.view["foe"][foe][2].as_double();
        if (energy < 0 || distance < kBlast || distance > turn.params["reach"].as_double()) continue;
        double rank = prey == "nearest" ? distance : prey == "weakest" ? energy : -energy;
        if (rank < least) {
            best = foe;
            least = rank;
        }
    }
    return best;
}

// Where to throw so as to meet a foe that walks on.
Point aim(const Turn& turn, Point here, int foe) {
    Point there = point(turn.view["foe"][foe]);
    double flight = (there - here).length() / kBombSpeed;
    return there + (there - last_seen[foe]) * (flight * turn.params["foresight"].as_double());
}

// Away from a bomb that will land close by, or else to the sprite's post.
Point destination(const Turn& turn, int sprite, Point here) {
    for (const Json& bomb : turn.view["targets"]) {
        Point away = here - point(bomb);
        if (away.length() < turn.params["dodge"].as_double()) return here + away.resized(100);
    }
    if (sprite >= 3 - turn.params["guards"].as_int()) return point(turn.setup["home"]) + Point{100, 100.0 * sprite - 200};
    Point side = {-1, 0.6 * (sprite - 1)};
    return point(turn.setup["goal"]) + side.resized(turn.params["stand_off"].as_double());
}

Json command(const char* verb, int sprite, Point at) { return Json::list({verb, sprite, at.x, at.y}); }

}  // namespace

Json act(Turn& turn) {
    Json commands = Json::list();
    Point goal = point(turn.setup["goal"]);
    for (int sprite = 0; sprite < 3; ++sprite) {
        Point here = point(turn.view["own"][sprite]);
        double energy = turn.view["own"][sprite][2].as_double();
        if (energy < 0) continue;

        Point to = destination(turn, sprite, here);
        if ((to - point(turn.view["destinations"][sprite])).length() > 5) commands.push_back(command("move", sprite, to));

        int foe = choose_foe(turn, here);
        // A bomb that falls short of the flag still hurts it.
        if (energy > kThrowCost && (goal - here).length() < kRange + kBlast - 1) {
            commands.push_back(command("throw", sprite, goal));
        } else if (foe >= 0 && energy > turn.params["reserve"].as_double()) {
            commands.push_back(command("throw", sprite, aim(turn, here, foe)));
        }
    }
    for (int foe = 0; foe < 3; ++foe) last_seen[foe] = point(turn.view["foe"][foe]);
    return commands;
}
