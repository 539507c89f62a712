// The tiltyard kit for C++17. A bot is one function:
//
//     #include "tiltyard.hpp"
//
//     tiltyard::Json act(tiltyard::Turn& turn) { return turn.rng.choice(turn.legal); }
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace tiltyard {

// A view or an action: null, a bool, a number, a string, a list or an object.
// Reading one as what it is not throws an exception that says what it holds.
class Json {
public:
    Json() = default;
    Json(std::nullptr_t) {}
    Json(bool value) : kind_(Kind::boolean), number_(value) {}
    template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
    Json(Number value) : kind_(Kind::number), number_(static_cast<double>(value)) {}
    Json(char letter) : Json(std::string(1, letter)) {}
    Json(const char* text) : Json(std::string(text)) {}
    Json(std::string text) : kind_(Kind::string), text_(std::move(text)) {}
    template <class Item>
    Json(const std::vector<Item>& items) : kind_(Kind::list), items_(items.begin(), items.end()) {}

    // Json::list({"move", 0, x, y}) and Json::object({{"dx", -2}, {"fire", true}}).
    static Json list(std::initializer_list<Json> items = {});
    static Json object(std::initializer_list<std::pair<std::string, Json>> members = {});
    static Json parse(std::string_view text);

    bool is_null() const { return kind_ == Kind::null; }
    bool as_bool() const;
    int as_int() const;
    double as_double() const;
    const std::string& as_string() const;

    // The items of a list, or the values of an object.
    std::size_t size() const { return items_.size(); }
    bool empty() const { return items_.empty(); }
    std::vector<Json>::const_iterator begin() const { return items_.begin(); }
    std::vector<Json>::const_iterator end() const { return items_.end(); }
    const Json& operator[](std::size_t index) const;
    void push_back(Json item);

    // The members of an object.
    bool has(std::string_view key) const;
    std::vector<std::string> keys() const;
    const Json& operator[](std::string_view key) const;
    void set(std::string key, Json value);

    // The value as JSON text.
    std::string dump() const;

    friend bool operator==(const Json& a, const Json& b);
    friend bool operator!=(const Json& a, const Json& b) { return !(a == b); }

private:
    friend class Reader;
    enum class Kind { null, boolean, number, string, list, object };

    void expect(Kind kind, const char* what) const;
    const Json* find(std::string_view key) const;
    void dump(std::string& out) const;

    Kind kind_ = Kind::null;
    double number_ = 0;
    std::string text_;
    std::vector<Json> items_;
    std::vector<std::string> keys_;
};

// A generator seeded for this match, so that the same seed gives the same match.
// It also works with std::shuffle and the distributions of <random>.
class Rng {
public:
    using result_type = std::uint64_t;

    explicit Rng(std::uint64_t seed = 0) : state_(seed) {}
    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return UINT64_MAX; }

    // SplitMix64.
    result_type operator()() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
        return bits ^ (bits >> 31);
    }

    // A whole number from 0 to bound - 1.
    std::size_t below(std::size_t bound) {
        if (bound == 0) throw std::invalid_argument("there is nothing to choose from");
        return (*this)() % bound;
    }

    // A number from 0 up to, but not including, 1.
    double unit() { return static_cast<double>((*this)() >> 11) * 0x1p-53; }

    // One of the items of a Json list or a vector.
    template <class Items>
    auto choice(const Items& items) {
        return items[below(items.size())];
    }

private:
    std::uint64_t state_;
};

// A private copy of the game, from Turn::fork. It is stepped one choice at a time. Seats that choose
// at once take turns here, yours first, and see nothing of each other's choices.
class Fork {
public:
    // A copy has chance of its own.
    Fork(const Fork& other);
    Fork(Fork&& other) noexcept;
    Fork& operator=(Fork other) noexcept;
    ~Fork();
    Fork clone() const { return *this; }

    bool over() const { return choice_[0].is_null(); }
    // The seat that chooses next, or -1 once the game is over.
    int seat() const { return over() ? -1 : choice_[0].as_int(); }
    // That seat's legal actions; null where actions are free-form. It changes with the next step.
    const Json& legal() const { return choice_[1]; }
    // What that seat sees; once the game is over, what you see.
    Json view() const;
    // Each seat's score, were the game to end now.
    std::vector<double> scores() const;

    // Makes the next seat's choice. An illegal one throws std::invalid_argument, and changes nothing.
    void step(const Json& action);
    // Plays to the end at random, far faster than a loop can, and returns the scores.
    std::vector<double> play_out();

private:
    friend struct Turn;
    explicit Fork(const std::string& snapshot);
    void* handle() const;
    void move(const char* request);

    void* handle_;
    Json choice_;
};

// All that a bot knows.
struct Turn {
    std::string game;
    int seat = 0;  // this bot's seat, from 0
    int seats = 0;
    Json setup;   // what the game told this seat at the start
    Json params;  // the [params] of bot.toml
    Rng rng;
    int turn_ms = 0;   // the CPU time that each turn adds to the bank
    int number = 0;    // how many of this bot's turns have gone before
    int clock_ms = 0;  // the CPU time in the bank
    Json view;         // what this seat sees now
    Json legal;        // the list of legal actions; null where actions are free-form

    // A private copy of the game as it stands, with chance of its own.
    Fork fork() const;

    // Keeps a short remark beside this turn in the replay.
    void note(std::string_view text) { notes_.append(notes_.empty() ? "" : "\n").append(text); }

    // These draw on the field, for this turn in the viewer.
    void draw_point(double x, double y, const Json& color = {}) { draw({"point", x, y, color}); }
    void draw_line(double x1, double y1, double x2, double y2, const Json& color = {}) {
        draw({"line", x1, y1, x2, y2, color});
    }
    void draw_text(double x, double y, const std::string& text, const Json& color = {}) {
        draw({"text", x, y, text.substr(0, 200), color});
    }

private:
    friend class Kit;
    // Far more would make the answer too long to be read.
    void draw(std::initializer_list<Json> shape) {
        if (drawing_.size() < 1000) drawing_.push_back(Json::list(shape));
    }

    std::string notes_;
    std::vector<Json> drawing_;
    std::string snapshot_;
};

}  // namespace tiltyard

// The bot: it returns its action.
tiltyard::Json act(tiltyard::Turn& turn);

// A bot may define these too.
void on_start(tiltyard::Turn& turn);  // before the first turn, on the start-up allowance
void on_tell(tiltyard::Turn& turn);   // when the game shows a view without asking
void on_end(const tiltyard::Json& scores);
