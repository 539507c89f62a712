// A bot for both ships, the rocket and the boss. It follows its rival, shoots, and sidesteps bullets.
#include <cstdlib>

#include "view.hpp"

// Whether a bullet will arrive soon, and too close for comfort.
bool is_threat(const Turn& turn, const View& view, const Bullet& bullet) {
    // This is below 0 once it has passed the middle of our ship.
    double acts_away = static_cast<double>(view.me.y - bullet.y) / bullet.dy;
    bool is_soon = -3 <= acts_away && acts_away <= turn.params["alarm"].as_int();
    bool is_close = std::abs(bullet.x - view.me.x) <= view.me.hit_x + turn.params["margin"].as_int();
    return is_soon && is_close;
}

// Called in each act. Returns how far to move, and whether to fire.
Json act(Turn& turn) {
    View view(turn.view, turn.setup);
    if (turn.number == 0) turn.note("flying the " + view.role);  // shown beside this turn in the viewer

    int gap = view.rival.x - view.me.x;
    bool fire = std::abs(gap) <= turn.params["aim"].as_int();  // the parameters are in bot.toml

    for (const Bullet& bullet : view.rival.bullets) {
        if (is_threat(turn, view, bullet)) {
            turn.draw_line(bullet.x, bullet.y, bullet.x, view.me.y, "red");  // drawn in the viewer
            int away = view.me.x > bullet.x ? 1 : -1;
            return action(away * view.me.max_step, fire);
        }
    }

    return action(gap, fire);  // a step that is too long is shortened
}

// Ideas to try next:
// - Weigh all the bullets, and the walls, before you choose a way to dodge.
// - A bullet is slow to arrive: aim at where the rival is going to be.
// - The boss is wider and slower than the rocket. Give each role its own parameters.
