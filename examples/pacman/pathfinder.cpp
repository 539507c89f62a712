// Plays both roles by breadth-first search: PacMan goes for dots round the ghosts, and they for him.
#include <deque>
#include <tuple>

#include "tiltyard.hpp"

using tiltyard::Json;

// The first step of a shortest path from the actor to any tile that holds `goal`.
static const char* step_towards(std::vector<std::string> board, const Json& actor, char goal) {
    static const std::tuple<const char*, int, int> steps[] = {{"N", 0, -1}, {"W", -1, 0}, {"S", 0, 1}, {"E", 1, 0}};
    int width = board[0].size(), height = board.size();
    std::deque<std::tuple<int, int, const char*>> frontier{{actor["x"].as_int(), actor["y"].as_int(), nullptr}};
    for (; !frontier.empty(); frontier.pop_front()) {
        auto [x, y, first] = frontier.front();
        for (auto [name, dx, dy] : steps) {
            int to_x = (x + dx + width) % width, to_y = (y + dy + height) % height;
            char& tile = board[to_y][to_x];
            if (tile == goal) return first ? first : name;
            if (tile != '#') frontier.emplace_back(to_x, to_y, first ? first : name);
            tile = '#';
        }
    }
    return "stay";
}

Json act(tiltyard::Turn& turn) {
    std::vector<std::string> board;
    for (const Json& row : turn.view["board"]) board.push_back(row.as_string());
    auto mark = [&](const Json& actor, char as) { board[actor["y"].as_int()][actor["x"].as_int()] = as; };
    const Json &pacman = turn.view["pacman"], &ghosts = turn.view["ghosts"];

    if (turn.setup["role"] == "pacman") {
        for (const Json& ghost : ghosts) mark(ghost, '#');
        return step_towards(board, pacman, '.');
    }
    mark(pacman, 'P');
    Json steps = Json::list();
    for (const Json& ghost : turn.setup["steers"]) steps.push_back(step_towards(board, ghosts[ghost.as_int()], 'P'));
    return steps;
}
