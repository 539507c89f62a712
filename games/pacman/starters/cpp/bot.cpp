// A bot for both roles. PacMan heads for the nearest dot, and the ghosts head for PacMan.
#include "view.hpp"

// The actor's best step towards the target. It looks only one tile ahead, so walls can fool it.
std::string steer(Turn& turn, const View& view, const Actor& actor, Tile target, const std::vector<Actor>& dangers) {
    std::string best = "stay";
    double best_cost = 1e9;
    for (const std::string& step : actor.open) {
        Tile tile = view.next_to(actor, step);
        // A little chance keeps it from going round and round. The parameters are in bot.toml.
        double cost = tile.distance(target) + turn.params["whim"].as_double() * turn.rng.unit();
        if (step == opposite(actor.heading)) cost += turn.params["turning_back"].as_double();
        for (const Actor& ghost : dangers) {
            if (tile.distance(ghost) <= turn.params["caution"].as_int()) cost += 100;
        }
        if (cost < best_cost) {
            best = step;
            best_cost = cost;
        }
    }
    return best;
}

// Called in each act. Returns PacMan's step, such as "N", or a list with a step for each ghost.
Json act(Turn& turn) {
    View view(turn.view, turn.setup);
    if (turn.number == 0) turn.note("playing " + view.role);  // shown beside this turn in the viewer

    if (view.role == "ghosts") {
        Json steps = Json::list();
        for (const Actor& ghost : view.steered) steps.push_back(steer(turn, view, ghost, view.pacman, {}));
        return steps;
    }

    std::vector<Tile> dots = view.dots();
    Tile nearest = dots.front();
    for (Tile dot : dots) {
        if (view.pacman.distance(dot) < view.pacman.distance(nearest)) nearest = dot;
    }
    turn.draw_point(nearest.x, nearest.y, "lime");  // drawn in the viewer
    return steer(turn, view, view.pacman, nearest, view.ghosts);
}

// Ideas to try next:
// - Measure distances through the maze, by breadth-first search.
// - As PacMan, go only for dots that you can reach before any ghost.
// - As the ghosts, surround him: send some to the tiles ahead of him.
