// What a ship sees, and how it acts. Places are in pixels, with (0, 0) at the top left.
#pragma once

#include <string>
#include <vector>

#include "tiltyard.hpp"

using tiltyard::Json;
using tiltyard::Turn;

// A bullet in flight. It flies straight up or down.
struct Bullet {
    int x, y;  // where it is
    int dy;    // what each act adds to y
};

// The rocket or the boss.
struct Ship {
    int x, y;                     // its middle; y never changes
    int max_step;                 // the farthest that it moves in an act
    int hit_x, hit_y;             // a bullet hits if it is within these of x and y
    int health;                   // it is destroyed at 0
    int tank;                     // what it has to pay for shots with
    int shot_cost;                // what a shot takes from the tank
    int cooldown;                 // the acts until it can fire
    int shield;                   // the acts until it can be damaged
    int bullet_dy;                // what each act adds to the y of its bullets
    std::vector<Bullet> bullets;  // those that it has fired

    Ship() = default;
    Ship(const Json& state, const Json& build) {
        x = state["x"].as_int();
        y = build["y"].as_int();
        max_step = build["max_step"].as_int();
        hit_x = build["hit_x"].as_int();
        hit_y = build["hit_y"].as_int();
        health = state["health"].as_int();
        tank = state["tank"].as_int();
        shot_cost = build["shot_cost"].as_int();
        cooldown = state["cooldown"].as_int();
        shield = state["shield"].as_int();
        bullet_dy = build["bullet_dy"].as_int();
        for (const Json& bullet : state["bullets"]) {
            bullets.push_back({bullet["x"].as_int(), bullet["y"].as_int(), bullet_dy});
        }
    }
};

// The whole world, from your side: View(turn.view, turn.setup).
struct View {
    std::string role;  // "rocket", at the bottom, or "boss", at the top
    Ship me;           // your ship
    Ship rival;        // the other one
    int act;           // counted from 1
    int acts;          // the most that a match lasts
    int width;         // a ship's x is from 0 to width - 1

    View(const Json& view, const Json& setup) {
        role = setup["role"].as_string();
        std::string other = role == "rocket" ? "boss" : "rocket";
        me = Ship(view[role], setup[role]);
        rival = Ship(view[other], setup[other]);
        act = view["act"].as_int();
        acts = setup["acts"].as_int();
        width = setup["width"].as_int();
    }
};

// Move by dx, which is negative for left, and perhaps fire.
inline Json action(int dx, bool fire) { return Json::object({{"dx", dx}, {"fire", fire}}); }
