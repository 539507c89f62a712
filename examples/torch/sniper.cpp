// Two sprites raid the flag. The third guards its own, and throws at where a foe is going to be.
#include <array>
#include <complex>

#include "tiltyard.hpp"

using tiltyard::Json;
using Point = std::complex<double>;

namespace {

constexpr double kRange = 200, kBlast = 48, kBombSpeed = 3.5;
constexpr int kGuard = 2;
std::array<Point, 3> last_seen;

Point point(const Json& list) { return {list[0].as_double(), list[1].as_double()}; }

Json command(const char* verb, int sprite, Point at) { return Json::list({verb, sprite, at.real(), at.imag()}); }

}  // namespace

Json act(tiltyard::Turn& turn) {
    Point home = point(turn.setup["home"]), goal = point(turn.setup["goal"]);
    Json commands = Json::list();
    for (int raider = 0; raider < kGuard; ++raider) {
        commands.push_back(command("move", raider, goal + Point(-150, raider == 0 ? -100 : 100)));
        if (std::abs(goal - point(turn.view["own"][raider])) < kRange) commands.push_back(command("throw", raider, goal));
    }

    Point guard = point(turn.view["own"][kGuard]);
    commands.push_back(command("move", kGuard, home + Point(120, -60)));
    for (int foe = 0; foe < 3; ++foe) {
        Point at = point(turn.view["foe"][foe]), velocity = at - last_seen[foe];
        last_seen[foe] = at;
        Point aim = at + velocity * (std::abs(at - guard) / kBombSpeed);
        bool is_whole = turn.view["foe"][foe][2].as_double() >= 0;
        bool is_safe = std::abs(aim - guard) > kBlast && std::abs(aim - home) > kBlast;
        if (is_whole && is_safe && std::abs(aim - guard) < kRange) commands.push_back(command("throw", kGuard, aim));
    }
    return commands;
}
