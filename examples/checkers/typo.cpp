// Broken on purpose: it does not compile.
#include "tiltyard.hpp"

tiltyard::Json act(tiltyard::Turn& turn) { return turn.rng.choice(turn.leegal); }
