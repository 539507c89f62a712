// Goes wrong at its second turn in the way that its parameters name, within bounds of its own.
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <string>

#include "tiltyard.hpp"

std::string hoard;

tiltyard::Json act(tiltyard::Turn& turn) {
    if (turn.number != 1) return turn.rng.choice(turn.legal);
    const std::string mode = turn.params["mode"].as_string();
    if (mode == "segfault") std::raise(SIGSEGV);
    if (mode == "exit") _exit(0);
    if (mode == "throw") throw std::runtime_error("on purpose");
    if (mode == "fork" && fork() == 0) _exit(0);
    if (mode == "chatter") std::puts(std::string(300'000, 'x').c_str());
    if (mode == "hoard") hoard.assign(48 << 20, 'x');
    for (int file = 0; mode == "litter" && file < 20; ++file) std::ofstream(std::to_string(file)) << "x";
    if (mode == "sleep") sleep(5);
    while ((mode == "spin" || mode == "hoard") && std::clock() < 5 * CLOCKS_PER_SEC) {
    }
    return "no move";
}
