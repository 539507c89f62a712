// What PacMan and the ghosts see. Places are in tiles, with (0, 0) at the top left.
#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "tiltyard.hpp"

using tiltyard::Json;
using tiltyard::Turn;

// A place in the maze.
struct Tile {
    int x, y;  // its column from the left, and its row from the top

    // How many steps apart the two would be, with no walls and no wrapping.
    int distance(Tile other) const { return std::abs(x - other.x) + std::abs(y - other.y); }
};

// PacMan or a ghost, on its tile.
struct Actor : Tile {
    std::string heading;            // the way of its last step: "N", "W", "S" or "E"
    std::vector<std::string> open;  // the steps that no wall blocks

    explicit Actor(const Json& actor) : Tile{actor["x"].as_int(), actor["y"].as_int()} {
        heading = actor["heading"].as_string();
        for (const Json& step : actor["open"]) open.push_back(step.as_string());
    }
};

// The whole maze: View(turn.view, turn.setup).
struct View {
    std::string role;                // yours: "pacman" or "ghosts"
    int act;                         // counted from 1
    int lives;                       // those that PacMan has left
    bool ghosts_rest;                // whether the ghosts stand still in this act
    Actor pacman;                    // where he is, and where he can go
    std::vector<Actor> ghosts;       // orange, pink, blue and red
    std::vector<Actor> steered;      // those that the ghosts' bot moves
    std::vector<std::string> board;  // board[y][x] is a wall '#', a dot '.' or empty floor '-'
    int width, height;               // the maze's columns and rows

    View(const Json& view, const Json& setup) : pacman(view["pacman"]) {
        role = setup["role"].as_string();
        act = view["act"].as_int();
        lives = view["lives"].as_int();
        ghosts_rest = view["ghosts_rest"].as_bool();
        for (const Json& ghost : view["ghosts"]) ghosts.emplace_back(ghost);
        for (const Json& index : setup["steers"]) steered.push_back(ghosts[index.as_int()]);
        for (const Json& row : view["board"]) board.push_back(row.as_string());
        width = setup["width"].as_int();
        height = setup["height"].as_int();
    }

    // The tiles that still have a dot.
    std::vector<Tile> dots() const {
        std::vector<Tile> found;
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                if (board[y][x] == '.') found.push_back({x, y});
            }
        }
        return found;
    }

    // The tile one step away, which may be a wall. Past an edge lies the opposite edge.
    Tile next_to(Tile tile, const std::string& step) const {
        int dx = step == "E" ? 1 : step == "W" ? -1 : 0;
        int dy = step == "S" ? 1 : step == "N" ? -1 : 0;
        return {(tile.x + dx + width) % width, (tile.y + dy + height) % height};
    }

    // Whether nobody can stand there.
    bool is_wall(Tile tile) const { return board[tile.y][tile.x] == '#'; }
};

// The step that undoes this one.
inline std::string opposite(const std::string& step) {
    return step == "N" ? "S" : step == "S" ? "N" : step == "W" ? "E" : step == "E" ? "W" : step;
}
