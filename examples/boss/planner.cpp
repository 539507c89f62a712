// Searches with the forward model, in both roles: it holds each course for a while against a rival
// who stands and fires, and takes the one that scores best.
#include "tiltyard.hpp"

using tiltyard::Json;

Json act(tiltyard::Turn& turn) {
    const int acts_ahead = 30;
    const std::string& role = turn.setup["role"].as_string();
    int gap = turn.view[role == "rocket" ? "boss" : "rocket"]["x"].as_int() - turn.view[role]["x"].as_int();
    const Json stand = Json::object({{"fire", true}});

    tiltyard::Fork now = turn.fork();
    Json best;
    double best_score = -1;
    // Among equals the first wins, and that is towards the rival.
    for (int dx : {gap, 0, -9, 9}) {
        Json course = Json::object({{"dx", dx}, {"fire", true}});
        tiltyard::Fork future = now.clone();
        for (int choice = 0; choice < 2 * acts_ahead && !future.over(); choice++) {
            future.step(future.seat() == turn.seat ? course : stand);
        }
        if (double score = future.scores()[turn.seat]; score > best_score) {
            best = course;
            best_score = score;
        }
    }
    return best;
}
