// Marches east, a row lower now and then, and never attacks its own kind.
#include "tiltyard.hpp"

using tiltyard::Json;

Json act(tiltyard::Turn& turn) {
    if (turn.view["call"] != "move") return turn.rng.choice(turn.legal);
    const char* way = turn.rng.below(10) == 0 ? "south" : "east";
    const Json& neighbors = turn.view["neighbors"];
    bool friend_ahead = neighbors.has(way) && neighbors[way]["species"] == turn.seat;
    return friend_ahead ? "center" : way;
}
