// Forks, on tiltyard's own rules. It is linked, with their library, only into bots that fork.
#include "tiltyard.hpp"

extern "C" {
bool tiltyard_open(const char* start);
void* tiltyard_fork(const char* snapshot);
void* tiltyard_clone(void* handle);
const char* tiltyard_ask(void* handle, const char* request);
void tiltyard_free(void* handle);
}

namespace tiltyard {

// From json.cpp.
void read_into(std::string_view text, Json& into);

bool open_forks(const char* start) { return tiltyard_open(start); }

Fork Turn::fork() const {
    if (snapshot_.empty()) throw std::logic_error("there is no fork here: only act has one, and not in every game");
    return Fork(snapshot_);
}

Fork::Fork(const std::string& snapshot) : handle_(tiltyard_fork(snapshot.c_str())) {
    if (!handle_) throw std::logic_error("the forward model cannot read this turn's snapshot");
    move("choice");
}

Fork::Fork(const Fork& other) : handle_(tiltyard_clone(other.handle())), choice_(other.choice_) {}

Fork::Fork(Fork&& other) noexcept
    : handle_(std::exchange(other.handle_, nullptr)), choice_(std::move(other.choice_)) {}

Fork& Fork::operator=(Fork other) noexcept {
    std::swap(handle_, other.handle_);
    std::swap(choice_, other.choice_);
    return *this;
}

Fork::~Fork() { tiltyard_free(handle_); }

Json Fork::view() const { return Json::parse(tiltyard_ask(handle(), "view")); }

std::vector<double> Fork::scores() const {
    std::vector<double> scores;
    for (const Json& score : Json::parse(tiltyard_ask(handle(), "scores"))) scores.push_back(score.as_double());
    return scores;
}

void Fork::step(const Json& action) { move(action.dump().c_str()); }

std::vector<double> Fork::play_out() {
    move("play_out");
    return scores();
}

void* Fork::handle() const {
    if (!handle_) throw std::logic_error("this fork has been moved from");
    return handle_;
}

void Fork::move(const char* request) {
    const char* reply = tiltyard_ask(handle(), request);
    if (reply[0] == '!') throw std::invalid_argument(reply + 1);
    read_into(reply, choice_);
}

}  // namespace tiltyard
