// A torch bot whose every judgement is a parameter in bot.toml, for `tiltyard tune` to improve.
#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <tuple>
#include <vector>

#include "tiltyard.hpp"

using tiltyard::Json;
using tiltyard::Turn;

namespace {

constexpr double kRange = 200, kBlast = 48, kThrowCost = 0.1;
constexpr int kColumns = 120, kRows = 60, kCell = 10;

struct Point {
    double x, y;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    double length() const { return std::sqrt(x * x + y * y); }
    // The same direction at another length. With no direction, to the left.
    Point resized(double to) const { return length() > 0 ? Point{x * to / length(), y * to / length()} : Point{-to, 0}; }
};

Point point(const Json& list) { return {list[0].as_double(), list[1].as_double()}; }
Point centre(int cell) { return {kCell * (cell % kColumns + 0.5), kCell * (cell / kColumns + 0.5)}; }
Point on_field(Point at) { return {std::clamp(at.x, 0.0, 1199.0), std::clamp(at.y, 0.0, 599.0)}; }
int cell_at(Point at) { return int(at.y / kCell) * kColumns + int(at.x / kCell); }

// For each cell: its speed, what the way from it to a post near the flag costs, and its next on
// that way. A post is its own next.
std::vector<double> speeds, costs(kColumns * kRows);
std::vector<int> way_on(kColumns * kRows, -1);

// The foe within range that the `prey` parameter prefers, or -1.
int choose_foe(const Turn& turn, Point here) {
    const std::string& prey = turn.params["prey"].as_string();
    int best = -1;
    double least = 1e9;
    for (int foe = 0; foe < 3; ++foe) {
        double distance = (point(turn.view["foe"][foe]) - here).length(), energy = turn.view["foe"][foe][2].as_double();
        double rank = prey == "nearest" ? distance : prey == "weakest" ? energy : -energy;
        if (energy >= 0 && distance > kBlast && distance < kRange && rank < least) {
            best = foe;
            least = rank;
        }
    }
    return best;
}

// How far a point is from the nearest place where a bomb will land.
double clearance(const Turn& turn, Point at) {
    double least = 1e9;
    for (const Json& bomb : turn.view["targets"]) least = std::min(least, (at - point(bomb)).length());
    return least;
}

// Of twelve ways to run for 40 ticks, the best for both safety and progress.
Point escape(const Turn& turn, Point here) {
    Point best = here;
    double most = -1e9;
    for (int hour = 0; hour < 12; ++hour) {
        Point way = {std::cos(hour * 0.5236), std::sin(hour * 0.5236)}, at = here;
        for (int tick = 0; tick < 40; tick += 5) at = on_field(at + way.resized(5 * speeds[cell_at(at)]));
        double merit = std::min(clearance(turn, at), 2 * kBlast) - turn.params["haste"].as_double() * costs[cell_at(at)];
        if (merit > most) {
            best = here + way.resized(100);
            most = merit;
        }
    }
    return best;
}

// Out of the way of bombs, or else onward.
Point destination(const Turn& turn, int sprite, Point here) {
    if (clearance(turn, here) < turn.params["dodge"].as_double()) return escape(turn, here);
    int cell = cell_at(here);
    if (way_on[cell] == cell) return here;  // it rests there
    // Each aims a different way past the cell, since destinations that crowd are shifted.
    return here + (centre(way_on[cell]) - here).resized(40 * (sprite + 1));
}

Json command(const char* verb, int sprite, Point at) { return Json::list({verb, sprite, at.x, at.y}); }

}  // namespace

// Dijkstra's algorithm, outward from the posts.
void on_start(Turn& turn) {
    using Step = std::tuple<double, int, int>;  // the cost so far, a cell, and its next
    std::priority_queue<Step, std::vector<Step>, std::greater<>> queue;
    std::vector<double> effort;
    for (int cell = 0; cell < kColumns * kRows; ++cell) {
        speeds.push_back(turn.setup["speeds"][cell / kColumns][cell % kColumns].as_double());
        effort.push_back(std::pow(speeds[cell], -turn.params["terrain"].as_double()));
        double distance = (centre(cell) - point(turn.setup["goal"])).length();
        if (distance < turn.params["stand_off"].as_int()) queue.push({0, cell, cell});
    }
    while (!queue.empty()) {
        auto [cost, cell, next] = queue.top();
        queue.pop();
        if (way_on[cell] >= 0) continue;
        way_on[cell] = next;
        costs[cell] = cost;
        for (int near = 0; near < 9; ++near) {
            int right = near % 3 - 1, down = near / 3 - 1, column = cell % kColumns + right, row = cell / kColumns + down;
            if (column < 0 || column >= kColumns || row < 0 || row >= kRows) continue;
            int other = row * kColumns + column;
            if (way_on[other] < 0) queue.push({cost + std::hypot(right, down) * effort[other], other, cell});
        }
    }
}

Json act(Turn& turn) {
    Json commands = Json::list();
    Point goal = point(turn.setup["goal"]);
    for (int sprite = 0; sprite < 3; ++sprite) {
        Point here = point(turn.view["own"][sprite]);
        double energy = turn.view["own"][sprite][2].as_double();
        if (energy < 0) continue;
        commands.push_back(command("move", sprite, destination(turn, sprite, here)));

        int foe = choose_foe(turn, here);
        // A bomb that falls short of the flag still hurts it.
        if (energy > kThrowCost && (goal - here).length() < kRange + kBlast - 1) {
            commands.push_back(command("throw", sprite, goal));
        } else if (foe >= 0 && energy > turn.params["reserve"].as_double()) {
            commands.push_back(command("throw", sprite, point(turn.view["foe"][foe])));
        }
    }
    return commands;
}
