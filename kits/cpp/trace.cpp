// Says where in the bot's own source it crashed, threw or called exit. It is linked only where the
// compiler has GCC's libbacktrace, whose header other compilers do not find.
#include <cxxabi.h>
#include <errno.h>
#include <unwind.h>

#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>

extern "C" {
using OnError = void (*)(void* data, const char* message, int error);
using OnFrame = int (*)(void* data, std::uintptr_t address, const char* file, int line, const char* function);
void* backtrace_create_state(const char* program, int threaded, OnError on_error, void* data);
int backtrace_pcinfo(void* state, std::uintptr_t address, OnFrame on_frame, OnError on_error, void* data);
[[noreturn]] void __real___cxa_throw(void* exception, void* type, void (*destroy)(void*));
}

namespace {

constexpr int frames_shown = 8;

// Its text needs no allocation, since the heap may be what is broken.
struct Trace {
    std::uintptr_t addresses[48];
    std::size_t depth = 0;
    char text[2000];
    int shown = 0;

    void record() {
        depth = 0;
        auto add = [](_Unwind_Context* frame, void* data) {
            Trace& trace = *static_cast<Trace*>(data);
            int is_exact = 0;
            std::uintptr_t address = _Unwind_GetIPInfo(frame, &is_exact);
            // Otherwise it is where a call will return to, which may be on the next line.
            trace.addresses[trace.depth++] = address - !is_exact;
            return trace.depth < std::size(trace.addresses) ? _URC_NO_REASON : _URC_END_OF_STACK;
        };
        _Unwind_Backtrace(add, this);
    }

    const char* describe() {
        OnError ignore = [](void*, const char*, int) {};
        static void* state = backtrace_create_state(program_invocation_name, 1, ignore, nullptr);
        text[0] = 0;
        shown = 0;
        for (std::size_t frame = 0; state && frame < depth; frame++) {
            backtrace_pcinfo(state, addresses[frame], add_line, ignore, this);
        }
        return text;
    }

    // The bot's own files are those with relative paths, but for a course's layer.
    static int add_line(void* data, std::uintptr_t, const char* file, int line, const char*) {
        Trace& trace = *static_cast<Trace*>(data);
        if (!file || file[0] == '/' || std::strstr(file, ".course/") || trace.shown++ >= frames_shown) return 0;
        while (std::strncmp(file, "./", 2) == 0) file += 2;
        std::size_t used = std::strlen(trace.text);
        std::snprintf(trace.text + used, sizeof trace.text - used, "\n    at %.200s:%d", file, line);
        return 0;
    }
};

thread_local Trace last_throw;

void log_here(const char* heading) {
    static Trace trace;
    trace.record();
    if (*trace.describe()) std::fprintf(stderr, "%s%s\n", heading, trace.text);
}

}  // namespace

// The linker's --wrap sends every throw here. Lines are looked up only if nothing catches it.
extern "C" void __wrap___cxa_throw(void* exception, void* type, void (*destroy)(void*)) {
    last_throw.record();
    __real___cxa_throw(exception, type, destroy);
}

namespace tiltyard {

const char* last_throw_lines() { return last_throw.describe(); }

void trace_crashes() {
    // For when the stack is what has run out.
    static char spare[256 << 10];
    stack_t stack = {spare, 0, sizeof spare};
    sigaltstack(&stack, nullptr);
    struct sigaction action = {};
    action.sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
    action.sa_handler = [](int signal) {
        log_here("It crashed");
        std::raise(signal);
    };
    for (int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT}) sigaction(signal, &action, nullptr);
    std::atexit([] { log_here("It called exit"); });
}

}  // namespace tiltyard
