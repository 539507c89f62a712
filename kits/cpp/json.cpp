// Reading and writing JSON.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "tiltyard.hpp"

namespace tiltyard {

// Parses into an existing value and reuses its storage: one turn's message is shaped like the last.
class Reader {
public:
    static void read(std::string_view text, Json& into) {
        Reader reader(text);
        reader.value(into);
        if (reader.peek() != '\0') reader.fail();
    }

    static Json* member(Json& object, std::string_view key) { return const_cast<Json*>(object.find(key)); }

private:
    using Kind = Json::Kind;

    explicit Reader(std::string_view text) : at_(text.data()), end_(text.data() + text.size()) {}

    [[noreturn]] void fail() const {
        throw std::runtime_error("this is not JSON: " + std::string(at_, std::min(end_, at_ + 40)));
    }

    char peek() {
        while (at_ < end_ && static_cast<unsigned char>(*at_) <= ' ') ++at_;
        return at_ < end_ ? *at_ : '\0';
    }

    bool take(char mark) { return peek() == mark && ++at_; }

    bool take(std::string_view word) {
        return std::string_view(at_, end_ - at_).substr(0, word.size()) == word && (at_ += word.size());
    }

    void value(Json& into) {
        std::size_t count = 0;
        if (peek() == '"') {
            into.kind_ = Kind::string;
            string(into.text_);
        } else if (take('[')) {
            into.kind_ = Kind::list;
            count = items(into, ']');
        } else if (take('{')) {
            into.kind_ = Kind::object;
            count = items(into, '}');
        } else {
            scalar(into);
        }
        into.items_.resize(count);
        into.keys_.resize(into.kind_ == Kind::object ? count : 0);
    }

    std::size_t items(Json& into, char close) {
        std::size_t count = 0;
        if (take(close)) return count;
        do {
            if (close == '}') {
                if (count == into.keys_.size()) into.keys_.emplace_back();
                string(into.keys_[count]);
                if (!take(':')) fail();
            }
            if (count == into.items_.size()) into.items_.emplace_back();
            value(into.items_[count++]);
        } while (take(','));
        if (!take(close)) fail();
        return count;
    }

    void scalar(Json& into) {
        const char* start = at_;
        if (take("null")) {
            into.kind_ = Kind::null;
        } else if (take("true") || take("false")) {
            into.kind_ = Kind::boolean;
            into.number_ = *start == 't';
        } else {
            into.kind_ = Kind::number;
            into.number_ = number();
        }
    }

    double number() {
        double value = 0;
#if defined(__cpp_lib_to_chars)
        const char* after = std::from_chars(at_, end_, value).ptr;
#else
        std::string digits(at_, std::min(end_, at_ + 40));
        char* rest = nullptr;
        value = std::strtod(digits.c_str(), &rest);
        const char* after = at_ + (rest - digits.c_str());
#endif
        if (after == at_) fail();
        at_ = after;
        return value;
    }

    void string(std::string& out) {
        if (!take('"')) fail();
        out.clear();
        for (;;) {
            const char* start = at_;
            while (at_ < end_ && *at_ != '"' && *at_ != '\\') ++at_;
            out.append(start, at_ - start);
            if (at_ == end_) fail();
            if (*at_++ == '"') return;
            escape(out);
        }
    }

    void escape(std::string& out) {
        std::size_t known = at_ < end_ ? std::string_view("\"\\/bfnrtu").find(*at_++) : 9;
        if (known > 8) fail();
        if (known < 8) return out.push_back("\"\\/\b\f\n\r\t"[known]);
        unsigned code = hex();
        if (code >> 10 == 0xD800 >> 10 && take("\\u")) code = 0x10000 + ((code & 0x3FF) << 10) + (hex() & 0x3FF);
        int following = (code > 0x7F) + (code > 0x7FF) + (code > 0xFFFF);
        out.push_back(static_cast<char>("\x00\xC0\xE0\xF0"[following] | (code >> (6 * following))));
        while (following--) out.push_back(static_cast<char>(0x80 | ((code >> (6 * following)) & 0x3F)));
    }

    unsigned hex() {
        unsigned code = 0;
        if (end_ - at_ < 4 || std::from_chars(at_, at_ + 4, code, 16).ptr != at_ + 4) fail();
        at_ += 4;
        return code;
    }

    const char* at_;
    const char* end_;
};

void read_into(std::string_view text, Json& into) { Reader::read(text, into); }

void swap_member(Json& object, std::string_view key, Json& other) {
    if (Json* member = Reader::member(object, key)) {
        std::swap(*member, other);
    } else {
        other = Json();
    }
}

Json Json::list(std::initializer_list<Json> items) { return std::vector<Json>(items); }

Json Json::object(std::initializer_list<std::pair<std::string, Json>> members) {
    Json object;
    object.kind_ = Kind::object;
    for (const auto& [key, value] : members) object.set(key, value);
    return object;
}

Json Json::parse(std::string_view text) {
    Json value;
    Reader::read(text, value);
    return value;
}

void Json::expect(Kind kind, const char* what) const {
    if (kind_ != kind) throw std::runtime_error(dump().substr(0, 200) + " is not " + what);
}

bool Json::as_bool() const {
    expect(Kind::boolean, "true or false");
    return number_ != 0;
}

int Json::as_int() const { return static_cast<int>(as_double()); }

double Json::as_double() const {
    expect(Kind::number, "a number");
    return number_;
}

const std::string& Json::as_string() const {
    expect(Kind::string, "a string");
    return text_;
}

const Json& Json::operator[](std::size_t index) const {
    expect(Kind::list, "a list");
    if (index < size()) return items_[index];
    throw std::out_of_range("no item " + std::to_string(index) + " in a list of " + std::to_string(size()));
}

void Json::push_back(Json item) {
    if (is_null()) kind_ = Kind::list;
    expect(Kind::list, "a list");
    items_.push_back(std::move(item));
}

const Json* Json::find(std::string_view key) const {
    auto found = std::find(keys_.begin(), keys_.end(), key);
    return found == keys_.end() ? nullptr : &items_[found - keys_.begin()];
}

bool Json::has(std::string_view key) const { return find(key) != nullptr; }

std::vector<std::string> Json::keys() const { return keys_; }

const Json& Json::operator[](std::string_view key) const {
    expect(Kind::object, "an object");
    if (const Json* value = find(key)) return *value;
    throw std::out_of_range("no key \"" + std::string(key) + "\"; the keys are " + Json(keys_).dump());
}

void Json::set(std::string key, Json value) {
    if (is_null()) kind_ = Kind::object;
    expect(Kind::object, "an object");
    if (Json* present = Reader::member(*this, key)) {
        *present = std::move(value);
    } else {
        keys_.push_back(std::move(key));
        items_.push_back(std::move(value));
    }
}

bool operator==(const Json& a, const Json& b) {
    if (a.kind_ != b.kind_ || a.size() != b.size()) return false;
    switch (a.kind_) {
        case Json::Kind::null:
            return true;
        case Json::Kind::string:
            return a.text_ == b.text_;
        case Json::Kind::list:
            return a.items_ == b.items_;
        case Json::Kind::object:
            return std::all_of(a.keys_.begin(), a.keys_.end(),
                               [&](const std::string& key) { return b.has(key) && a[key] == b[key]; });
        default:
            return a.number_ == b.number_;
    }
}

namespace {

void dump_string(const std::string& text, std::string& out) {
    out += '"';
    for (char letter : text) {
        if (static_cast<unsigned char>(letter) < ' ') {
            out.append("\\u00").append({"01"[letter >> 4], "0123456789abcdef"[letter & 15]});
            continue;
        }
        if (letter == '"' || letter == '\\') out += '\\';
        out += letter;
    }
    out += '"';
}

void dump_number(double number, std::string& out) {
    char digits[32];
    if (!std::isfinite(number)) {
        // JSON has no NaN or Infinity. As text, they are an illegal action and not a broken line.
        out += std::isnan(number) ? "\"NaN\"" : number > 0 ? "\"Infinity\"" : "\"-Infinity\"";
    } else if (std::abs(number) < 1e15 && number == std::trunc(number)) {
        out.append(digits, std::to_chars(digits, digits + sizeof digits, static_cast<long long>(number)).ptr);
    } else {
#if defined(__cpp_lib_to_chars)
        out.append(digits, std::to_chars(digits, digits + sizeof digits, number).ptr);
#else
        out.append(digits, std::snprintf(digits, sizeof digits, "%.17g", number));
#endif
    }
}

}  // namespace

std::string Json::dump() const {
    std::string out;
    dump(out);
    return out;
}

void Json::dump(std::string& out) const {
    if (kind_ == Kind::string) return dump_string(text_, out);
    if (kind_ == Kind::number) return dump_number(number_, out);
    if (kind_ == Kind::null || kind_ == Kind::boolean) {
        out += is_null() ? "null" : number_ != 0 ? "true" : "false";
        return;
    }
    out += kind_ == Kind::list ? '[' : '{';
    for (std::size_t index = 0; index < size(); ++index) {
        if (index > 0) out += ',';
        if (kind_ == Kind::object) {
            dump_string(keys_[index], out);
            out += ':';
        }
        items_[index].dump(out);
    }
    out += kind_ == Kind::list ? ']' : '}';
}

}  // namespace tiltyard
