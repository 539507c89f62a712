// As follower.py.
#include <array>
#include <cassert>
#include <fstream>
#include <optional>
#include <sstream>

#include "tiltyard.hpp"

using tiltyard::Fork;
using tiltyard::Json;

static Json script;
static double score;
static std::array<int, 2> given;
static std::optional<Fork> kept;

void on_start(tiltyard::Turn& turn) {
    std::ostringstream text;
    text << std::ifstream(turn.game + ".json").rdbuf();
    const Json record = Json::parse(text.str());
    script = record["actions"];
    score = record["scores"][turn.seat].as_double();
    given[1 - turn.seat] = record["gone_before"][turn.seat].as_int();
}

template <class Agrees>
static void catch_up(int me, Agrees agrees) {
    for (int copy = 0; copy < 64; copy++) {
        Fork fork = kept->clone();
        auto counts = given;
        do {
            int seat = fork.seat();
            fork.step(script[seat][counts[seat]++]);
        } while (!fork.over() && fork.seat() != me);
        if (agrees(fork)) {
            kept = fork;
            given = counts;
            return;
        }
    }
    throw std::logic_error("the fork disagrees");
}

Json act(tiltyard::Turn& turn) {
    if (kept) {
        catch_up(turn.seat, [&](const Fork& fork) { return fork.view() == turn.view; });
    } else {
        kept = turn.fork();
    }
    Fork fresh = turn.fork();
    for (const Fork* fork : {&*kept, &fresh}) {
        assert(fork->seat() == turn.seat && fork->legal() == turn.legal && fork->view() == turn.view);
    }
    try {
        fresh.step("nonsense");
        assert(false);
    } catch (const std::invalid_argument& error) {
        assert(std::string(error.what()).find("nonsense") != std::string::npos && fresh.view() == turn.view);
    }
    if (turn.number % 400 == 0) {
        fresh.play_out();
        assert(fresh.over() && fresh.legal().empty() && turn.fork().view() == turn.view);
    }
    if (turn.number + 1u == script[turn.seat].size()) {
        catch_up(turn.seat, [&](const Fork& fork) { return fork.over() && fork.scores()[turn.seat] == score; });
    }
    return script[turn.seat][turn.number];
}
