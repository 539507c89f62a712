// A bot that plays at random. Make it better.
#include "tiltyard.hpp"

// Called on each of your turns. Returns one of the actions in turn.legal.
tiltyard::Json act(tiltyard::Turn& turn) {
    turn.note(turn.view.dump());  // what you see, shown beside this turn in the viewer
    return turn.rng.choice(turn.legal);
}
