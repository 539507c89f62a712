// Drops its disc as near the middle as it can, give or take a column.
#include "tiltyard.hpp"

tiltyard::Json act(tiltyard::Turn& turn) {
    std::size_t count = turn.legal.size();
    return turn.legal[count < 3 ? 0 : count / 2 - 1 + turn.rng.below(3)];
}
