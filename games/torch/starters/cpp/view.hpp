// What a team sees, and the commands that it gives. The field is 1200 wide and 600 high, with (0, 0) at the
// top left. Whichever side you are, you start on the left.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "tiltyard.hpp"

using tiltyard::Json;
using tiltyard::Turn;

constexpr double kPi = 3.141592653589793;

// A place on the field.
struct Point {
    double x, y;  // from the left, and from the top

    // How far apart the two are.
    double distance(Point other) const { return std::hypot(x - other.x, y - other.y); }

    // The point that far away. An angle of 0 is to the right, and one of pi / 2 is down.
    Point towards(double angle, double length) const {
        return {x + length * std::cos(angle), y + length * std::sin(angle)};
    }
};

// A member of either team, where it stands.
struct Sprite : Point {
    int index;       // 0, 1 or 2
    double energy;   // at most 1; throws and blasts take it
    bool is_broken;  // then it takes no commands, and crawls home
};

// The whole field: View(turn.view, turn.setup).
struct View {
    int step;                         // how many steps have gone before
    std::vector<Sprite> own;          // your three sprites
    std::vector<Sprite> foes;         // the rival's three
    std::vector<Point> destinations;  // where yours are bound
    std::vector<Point> bombs;         // where each bomb in the air will land
    Point home;                       // your flag
    Point goal;                       // the rival's flag
    double home_energy;               // from 1 down; you lose when it runs out
    double goal_energy;               // from 1 down; you win when it runs out

    View(const Json& view, const Json& setup) : speeds_(&setup["speeds"]) {
        step = view["step"].as_int();
        for (int i = 0; i < 3; ++i) {
            own.push_back(read_sprite(i, view["own"][i]));
            foes.push_back(read_sprite(i, view["foe"][i]));
            destinations.push_back(read_point(view["destinations"][i]));
        }
        for (const Json& target : view["targets"]) bombs.push_back(read_point(target));
        home = read_point(setup["home"]);
        goal = read_point(setup["goal"]);
        home_energy = view["flags"][0].as_double();
        goal_energy = view["flags"][1].as_double();
    }

    // How far a sprite walks in a step there, from 0.2 to 3.5. Off the field, as at its edge.
    double speed_at(Point point) const {
        int row = std::clamp(static_cast<int>(point.y / 10), 0, 59);
        int column = std::clamp(static_cast<int>(point.x / 10), 0, 119);
        return (*speeds_)[row][column].as_double();
    }

private:
    static Point read_point(const Json& list) { return {list[0].as_double(), list[1].as_double()}; }

    static Sprite read_sprite(int index, const Json& list) {
        double energy = list[2].as_double();
        return {read_point(list), index, energy, energy < 0};
    }

    const Json* speeds_;
};

// The command that sends a sprite somewhere, in a straight line.
inline Json move(const Sprite& sprite, Point to) { return Json::list({"move", sprite.index, to.x, to.y}); }

// The command that has a sprite throw a bomb.
inline Json throw_bomb(const Sprite& sprite, Point at) { return Json::list({"throw", sprite.index, at.x, at.y}); }
