// Uses every part of the kit. probe.py and Probe.java do the same.
#include <cstdlib>
#include <fstream>
#include <iostream>

#include "tiltyard.hpp"

using tiltyard::Json;

static const bool loaded = static_cast<bool>(std::cout << "loaded\n");
static int told;
std::vector<std::string> hoard;

void on_start(tiltyard::Turn& turn) {
    std::cout << "start " << turn.game << ' ' << turn.seat << ' ' << turn.seats << ' ' << turn.turn_ms << '\n';
}

void on_tell(tiltyard::Turn& turn) {
    told += turn.view.has("call");
    if (turn.params["mode"] == "deaf" && told == 1) throw std::runtime_error("planted");
}

void on_end(const Json& scores) { std::cout << "end " << scores.size() << (told ? " told\n" : " untold\n"); }

static std::string first_line(const char* path) {
    std::ifstream file(path);
    std::string line;
    std::getline(file, line);
    return line;
}

Json act(tiltyard::Turn& turn) {
    const std::string& mode = turn.params["mode"].as_string();
    if (mode == "echo") {
        std::cout << "{\"action\":\"not an answer\"}";
        std::cerr << " é\n";
        Json seen = Json::list({turn.number, turn.view, turn.legal, turn.params});
        if (turn.number < 2 && Json::parse(seen.dump()) == seen) turn.note(seen.dump());
    } else if (mode == "chance") {
        return turn.number % 2 ? turn.rng.choice(turn.legal) : turn.legal[std::rand() % turn.legal.size()];
    } else if (mode == "data") {
        std::ofstream("own.txt") << first_line("book.txt");
        turn.note(first_line("own.txt"));
        turn.note(std::cin.get() < 0 ? "input is empty" : "input has text");
    } else if (mode == "shapes") {
        return Json::object({{"all", Json::list({1, -2.5, true, nullptr, "a\"\n", std::stod("nan")})}});
    } else if (mode == "throw" && turn.number == 1) {
        throw std::runtime_error("planted");
    } else if (mode == "exit") {
        std::cout << "last words\n";
        std::exit(3);
    } else if (mode == "hoard") {
        while (hoard.size() < 100) hoard.emplace_back(10'000'000, 'x');
    } else if (mode == "gulp") {
        hoard.emplace_back(2'000'000'000, 'x');
    }
    return turn.legal[0];
}

// Students leave these in.
int main() { return loaded; }
