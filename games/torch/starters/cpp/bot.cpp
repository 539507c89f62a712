// A Torch the Flag bot. All three sprites march on the rival's flag, and throw at foes on the way.
#include "view.hpp"

constexpr double kRange = 200;  // the farthest that a bomb flies
constexpr double kBlast = 48;   // it hurts everyone this close to where it lands, even the thrower
constexpr double kCost = 0.1;   // the energy that a throw takes

// The flag if it is in range, or else a foe if there is energy to spare, or else null.
const Point* choose_target(const Turn& turn, const View& view, const Sprite& sprite) {
    if (sprite.energy > kCost && sprite.distance(view.goal) < kRange) return &view.goal;
    if (sprite.energy > turn.params["reserve"].as_double()) {
        for (const Sprite& foe : view.foes) {
            if (!foe.is_broken && kBlast < sprite.distance(foe) && sprite.distance(foe) < kRange) return &foe;
        }
    }
    return nullptr;
}

// Called at each step. Returns any number of commands.
Json act(Turn& turn) {
    View view(turn.view, turn.setup);
    Json commands = Json::list();
    for (const Sprite& sprite : view.own) {
        // Each has a post on an arc round the flag. The parameters are in bot.toml.
        double angle = kPi - (sprite.index - 1) * turn.params["spread"].as_double();
        Point post = view.goal.towards(angle, turn.params["stand_off"].as_double());
        if (!sprite.is_broken && view.destinations[sprite.index].distance(post) > 1) {
            commands.push_back(move(sprite, post));  // it walks on until it is sent elsewhere
            turn.note("sprite " + std::to_string(sprite.index) + " sets out");  // shown in the viewer
        }

        if (const Point* target = choose_target(turn, view, sprite)) {
            commands.push_back(throw_bomb(sprite, *target));  // ignored if its last throw was too recent
            turn.draw_line(sprite.x, sprite.y, target->x, target->y);  // drawn in the viewer
        }
    }
    return commands;
}

// Ideas to try next:
// - Dodge: view.bombs says where each bomb in the air will land.
// - Go round the swamps: view.speed_at(point) gives the speed of the ground.
// - Leave one sprite to guard view.home.
