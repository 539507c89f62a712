// The kit's bot. A player's calls are taken as long as they lead along one of the referee's legal
// moves; the rest of this file only puts the course's name to what went wrong.
#define TILTYARD_WITHOUT_PLAYER
#include "board.hpp"
#include "seat.hpp"
#include "tiltyard.hpp"

using ECE141::Location;
using ECE141::Piece;
using ECE141::PieceColor;
using tiltyard::Json;
using tiltyard::Route;
using tiltyard::operator==;

namespace tiltyard {
// From the kit.
void answer_illegal(std::string why);
}  // namespace tiltyard

namespace {

Route route_of(const Json& action, const Json& setup) {
    Route route;
    std::string number;
    for (char letter : action.as_string() + '-') {
        if (letter != '-' && letter != 'x') {
            number += letter;
            continue;
        }
        const Json& square = setup["squares"][std::exchange(number, "")];
        route.emplace_back(square[0].as_int(), square[1].as_int());
    }
    return route;
}

std::string text(const Location& place) { return "(" + std::to_string(place.row) + "," + std::to_string(place.col) + ")"; }

bool is_jump(const Route& route) { return std::abs(route[0].row - route[1].row) == 2; }

class Match : public tiltyard::Board {
public:
    Json play(tiltyard::Turn& turn) {
        catch_up(turn);
        color_ = turn.seat == 0 ? PieceColor::blue : PieceColor::gold;
        legal_.clear();
        for (const Json& action : turn.legal) legal_.push_back(route_of(action, turn.setup));
        made_.clear();
        mistake_.clear();
        has_lost_ = false;

        bool plays_on = tiltyard::take_turn(*this);
        auto whole = std::find_if(legal_.begin(), legal_.end(), [&](const Route& route) { return begins(route, made_, true); });
        if (!plays_on) {
            mistake_ = "forfeit: takeTurn returned false" + (mistake_.empty() ? "" : " (" + mistake_ + ")");
        } else if (mistake_.empty() && made_.empty()) {
            mistake_ = "badmove: takeTurn returned true without moving a piece";
        } else if (mistake_.empty() && whole == legal_.end()) {
            mistake_ = "missedJump: the piece stopped at " + text(made_.back()) + ", and can jump again";
        }
        if (mistake_.empty()) return turn.legal[whole - legal_.begin()];
        tiltyard::answer_illegal(mistake_);
        return {};
    }

    bool movePieceTo(const Piece& piece, const Location& target) override {
        if (has_lost_) return false;
        // Either may be a reference into the board, which is about to change.
        const Location from = piece.location, to = target;
        Route route = made_.empty() ? Route{from} : made_;
        route.push_back(to);
        const ECE141::Tile* tile = getTileAt(from);
        bool is_own = tile && tile->piece == &piece && piece.color == color_;
        bool is_mover = is_own && from == route[route.size() - 2];
        if (is_mover && std::any_of(legal_.begin(), legal_.end(), [&](const Route& one) { return begins(one, route, false); })) {
            follow({from, to});
            made_ = route;
            mistake_.clear();
            return true;
        }
        mistake_ = name_mistake(piece, is_own, is_mover, to);
        return has_lost_;
    }

private:
    static bool begins(const Route& route, const Route& start, bool is_all) {
        auto same = [](const Location& a, const Location& b) { return a == b; };
        return (is_all ? route.size() == start.size() : route.size() >= start.size()) &&
               std::equal(start.begin(), start.end(), route.begin(), same);
    }

    // Brings the rival's move onto the board, and at the first turn the opening too.
    void catch_up(const tiltyard::Turn& turn) {
        if (turn.number == 0) {
            set_up({".g.g.g.g", "g.g.g.g.", ".g.g.g.g", "........", "........", "b.b.b.b.", ".b.b.b.b", "b.b.b.b."});
            for (const Json& action : turn.setup["opening"]) follow(route_of(action, turn.setup));
        }
        if (!turn.view["last"].is_null()) follow(route_of(turn.view["last"], turn.setup));
        tiltyard::Rows rows;
        for (const Json& row : turn.view["board"]) rows.push_back(row.as_string());
        // A game that begins from some other position.
        if (!shows(rows)) set_up(rows);
    }

    std::string name_mistake(const Piece& piece, bool is_own, bool is_mover, const Location& to) {
        const Location& from = piece.location;
        std::string call = "movePieceTo from " + text(from) + " to " + text(to);
        if (piece.color != color_) return "badmove: " + call + " was given the other side's piece";
        if (!is_own) return "badmove: " + call + " was given a captured piece, or a copy and not the game's own";
        if (!is_mover) return "moved2: " + call + " moved a second piece in one turn";
        if (!made_.empty() && !is_jump(made_)) return "badmove: " + call + " came after a plain step";
        if (!validLocation(to)) return "badmove: " + call + " leaves the board";
        if (getTileAt(to)->piece) return "badmove: " + call + " ends on a piece";

        int rows = to.row - from.row, length = std::abs(rows);
        bool is_backward = piece.kind == Kind::pawn && (rows < 0) != (color_ == PieceColor::blue);
        if (length != std::abs(to.col - from.col)) return "badmove: " + call + " is not diagonal";
        if (is_backward) return "badmove: " + call + " takes a pawn backwards";
        if (length > 2) return "badmove: " + call + " goes too far";
        if (length == 2) return "badmove: " + call + " is not a jump that the piece can make";
        if (!made_.empty()) return "badmove: " + call + " is a plain step after a jump";
        // In the course this step is accepted, and loses; no later call takes it back.
        has_lost_ = true;
        return "missedJump: " + call + " is a plain step, where a jump must be taken";
    }

    PieceColor color_ = PieceColor::blue;
    std::vector<Route> legal_;
    Route made_;
    std::string mistake_;  // of the last call, if that was refused
    bool has_lost_ = false;
};

}  // namespace

void on_start(tiltyard::Turn& turn) { tiltyard::make_players(turn.seat + 1); }

Json act(tiltyard::Turn& turn) {
    static Match match;
    return match.play(turn);
}
