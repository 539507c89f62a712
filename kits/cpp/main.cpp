// Speaks the protocol for a bot that defines act.
#include <cxxabi.h>
#include <fcntl.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <new>
#include <typeinfo>

#include "tiltyard.hpp"

__attribute__((weak)) void on_start(tiltyard::Turn&) {}
__attribute__((weak)) void on_tell(tiltyard::Turn&) {}
__attribute__((weak)) void on_end(const tiltyard::Json&) {}

namespace tiltyard {
// These stand in for those of trace.cpp and fork.cpp, where those are not linked.
__attribute__((weak)) void trace_crashes() {}
__attribute__((weak)) const char* last_throw_lines() { return ""; }
__attribute__((weak)) bool open_forks(const char* /* start */) { return false; }
}  // namespace tiltyard

namespace {

FILE* requests;
int answers;

// The bot gets an empty input, and an output that is its log, before even its globals are made.
#ifdef __APPLE__
__attribute__((constructor))  // it has no priorities, so this file is linked first
#else
__attribute__((constructor(101)))
#endif
void take_pipes() {
    requests = fdopen(dup(0), "rb");
    answers = dup(1);
    dup2(2, 1);
#ifdef _WIN32
    setmode(fileno(requests), O_BINARY);
    setmode(answers, O_BINARY);
    dup2(open("NUL", O_RDONLY), 0);
    // Its C library cannot buffer by lines, and what is buffered is lost in a crash.
    for (FILE* log : {stdout, stderr}) std::setvbuf(log, nullptr, _IONBF, 0);
#else
    dup2(open("/dev/null", O_RDONLY), 0);
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
#endif
    tiltyard::trace_crashes();
}

// The next request, with its newline and then a zero; empty when there are no more.
std::string_view receive() {
#ifdef _WIN32
    static std::string line;
    line.clear();
    for (char part[4096]; (line.empty() || line.back() != '\n') && std::fgets(part, sizeof part, requests);) line += part;
    return line;
#else
    static char* line = nullptr;
    static std::size_t capacity = 0;
    ssize_t length = getline(&line, &capacity, requests);
    return length > 0 ? std::string_view(line, length) : "";
#endif
}

void flush_log() {
    std::cout.flush();
    std::fflush(stdout);
}

void send(std::string_view line) {
    flush_log();
    while (!line.empty()) {
        ssize_t written = write(answers, line.data(), line.size());
        if (written < 0 && errno != EINTR) std::_Exit(1);
        if (written > 0) line.remove_prefix(written);
    }
}

// Logs the exception that is being handled, and returns it as an answer.
tiltyard::Json fault() {
    const char* mangled = abi::__cxa_current_exception_type()->name();
    char* type = abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr);
    std::string text = std::string("uncaught exception of type ") + (type ? type : mangled);
    std::free(type);
    std::string lines = tiltyard::last_throw_lines();
    bool out_of_memory = false;
    try {
        throw;
    } catch (const std::bad_alloc&) {
        out_of_memory = true;
    } catch (const std::exception& error) {
        text.append(": ").append(std::string_view(error.what()).substr(0, 2000));
    } catch (const char* message) {
        text.append(": ").append(std::string_view(message).substr(0, 2000));
    } catch (...) {
        // Its type is all that can be told.
    }
    text += lines;
    flush_log();
    std::fprintf(stderr, "%s\n", text.c_str());
    return tiltyard::Json::object({{"fault", text}, {"memory", out_of_memory}});
}

}  // namespace

namespace tiltyard {

// From json.cpp. Together they let one turn's view reuse the storage of an earlier one.
void read_into(std::string_view text, Json& into);
void swap_member(Json& object, std::string_view key, Json& other);

// For the courses' layers: a name to go by, and what was wrong with this turn's move.
static Json own_name, illegality;
void answer_name(std::string name) { own_name = name.substr(0, 200); }
void answer_illegal(std::string why) { illegality = std::move(why); }

class Kit {
public:
    void run() {
        for (std::string_view line; !(line = receive()).empty();) {
            read(line);
            const std::string& type = message_["type"].as_string();
            bool answer_due = type == "turn" || type == "start";
            try {
                handle(type);
            } catch (...) {
                Json answer = fault();
                if (answer_due) {
                    send(answer.dump() + '\n');
                } else {
                    tell_fault_ = answer["fault"];
                }
            }
        }
        flush_log();
    }

private:
    void read(std::string_view line) {
        read_into(line, message_);
        if (!started_) forks_ = open_forks(line.data());
        started_ = true;
        if (!forks_) return;
        // A turn's snapshot ends its line. The rules get it as it was written, to the last digit.
        constexpr std::string_view key = ",\"snapshot\":";
        std::size_t cut = message_.has("snapshot") ? line.find(key) + key.size() : line.size() - 2;
        turn_.snapshot_ = line.substr(cut, line.size() - 2 - cut);
    }

    void handle(std::string_view type) {
        if (type == "turn") {
            turn_.number = message_["number"].as_int();
            turn_.clock_ms = message_["clock_ms"].as_int();
            look();
            answer_.assign("{\"action\":").append(act(turn_).dump());
            if (!illegality.is_null()) answer_.assign("{\"illegal\":").append(std::exchange(illegality, {}).dump());
            if (!turn_.notes_.empty()) answer_.append(",\"note\":").append(Json(turn_.notes_.substr(0, 1000)).dump());
            if (!turn_.drawing_.empty()) answer_.append(",\"draw\":").append(Json(turn_.drawing_).dump());
            if (!tell_fault_.is_null()) answer_.append(",\"tell_fault\":").append(std::exchange(tell_fault_, {}).dump());
            send(answer_.append("}\n"));
        } else if (type == "tell") {
            look();
            on_tell(turn_);
        } else if (type == "start") {
            turn_.game = message_["game"].as_string();
            turn_.seat = message_["seat"].as_int();
            turn_.seats = message_["seats"].as_int();
            turn_.turn_ms = message_["turn_ms"].as_int();
            turn_.setup = message_["setup"];
            turn_.params = message_["params"];
            auto seed = static_cast<std::uint64_t>(message_["seed"].as_double());
            turn_.rng = Rng(seed);
            std::srand(static_cast<unsigned>(seed));
            on_start(turn_);
            send(Json::object({{"ready", true}, {"fork", forks_}, {"name", own_name}}).dump() + '\n');
        } else if (type == "end") {
            on_end(message_["scores"]);
        } else if (type == "debug") {
#ifdef __linux__
            // Many systems let only a process's ancestors debug it, unless it says otherwise.
            prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
#endif
        }
    }

    void look() {
        swap_member(message_, "view", turn_.view);
        swap_member(message_, "legal", turn_.legal);
        turn_.notes_.clear();
        turn_.drawing_.clear();
    }

    bool started_ = false, forks_ = false;
    Json message_;
    Json tell_fault_;  // it goes with the next answer
    Turn turn_;
    std::string answer_;
};

}  // namespace tiltyard

// The linker is told to start here, so a main that a student left in for testing does no harm.
extern "C" int __wrap_main() {
    tiltyard::Kit().run();
    // Destructors, and the bot's threads, are not waited for.
    std::_Exit(0);
}
