// The kit's bot. It turns views into the course's objects, and the move that comes back into an action.
#include <optional>

#include "arena.hpp"
#include "tiltyard.hpp"

using tiltyard::Json;

namespace tiltyard {

// From the kit.
void answer_name(std::string name);
// Beside the student's class.
AIBase* make_bot();

struct Arena {
    // Null until the match starts. A Player that is made before then, as a global, has no team.
    static inline const Json* setup = nullptr;

    static int type(const Json& name) {
        return name == "fire" ? Pokemon::FIRE : name == "water" ? Pokemon::WATER : name == "grass" ? Pokemon::GRASS : Pokemon::NON;
    }

    static Move move(const Json& facts, const string& action, int uses_left) {
        Move move;
        move.name_ = facts["name"].as_string();
        move.action_ = action;
        move.type_ = type(facts["type"]);
        move.power_ = facts["power"].as_int();
        move.uses_left_ = uses_left;
        return move;
    }

    static Move change(int index, int changes_left) {
        Move move;
        move.name_ = "Change";
        move.action_ = "change-" + to_string(index);
        move.uses_left_ = changes_left;
        move.change_index_ = index;
        return move;
    }

    static Pokemon pokemon(const Json& facts, const Json& hp, const Json& uses) {
        Pokemon one;
        one.name_ = facts["name"].as_string();
        one.type_ = type(facts["type"]);
        one.weak_to_ = type(facts["weak_to"]);
        one.hp_ = hp.as_int();
        one.max_hp_ = facts["hp"].as_int();
        one.attack_ = facts["attack"].as_int();
        one.defense_ = facts["defense"].as_int();
        one.speed_ = facts["speed"].as_int();
        for (size_t slot = 0; slot < uses.size(); slot++) {
            one.moves_.push_back(move(facts["moves"][slot], "move-" + to_string(slot + 1), uses[slot].as_int()));
        }
        return one;
    }

    // Gives a player the team of a view, or with null the team at the start.
    static Player& fill(Player& player, const Json& team) {
        const Json &species = (*setup)["pokemon"], &limits = (*setup)["limits"];
        bool is_new = team.is_null();
        player.active_ = is_new || team["active"].is_null() ? 0 : team["active"].as_int();
        player.changes_left_ = (is_new ? limits["changes"] : team["changes_left"]).as_int();
        player.team_.clear();
        for (size_t index = 0; index < species.size(); index++) {
            const Json& now = is_new ? species[index] : team["pokemon"][index];
            player.team_.push_back(pokemon(species[index], now["hp"], is_new ? limits["uses"] : now["uses"]));
        }

        vector<Move>& moves = player.moves_ = player.getActivePokemon().moves_;
        moves.erase(remove_if(moves.begin(), moves.end(), [](const Move& move) { return move.uses_left_ == 0; }), moves.end());
        if (moves.empty() || !moves[0].isAttack()) moves.push_back(move(species[player.active_]["struggle"], "struggle", 1));
        for (int index = 0; index < player.getNumPokemons() && player.changes_left_ > 0; index++) {
            if (index != player.active_ && player.team_[index].isAlive()) moves.push_back(change(index, player.changes_left_));
        }
        return player;
    }

    static Move chosen(const Player& player, const Json& action) {
        return *find_if(player.moves_.begin(), player.moves_.end(), [&](const Move& move) { return action == move.action_; });
    }

    // A move that the active Pokémon does not have goes by its name, which the referee refuses.
    static string action(const Player& player, const Move& move) {
        auto is_same = [&](const Move& own) { return own.action_ == move.action_ && own.name_ == move.name_; };
        return any_of(player.moves_.begin(), player.moves_.end(), is_same) ? move.action_ : move.name_;
    }
};

}  // namespace tiltyard

using tiltyard::Arena;

Player::Player(string name) : name_(std::move(name)) {
    if (Arena::setup) Arena::fill(*this, nullptr);
}

static AIBase* bot;
static string name;
static optional<Player> opponent_before;

void on_start(tiltyard::Turn& turn) {
    Arena::setup = new Json(turn.setup);
    bot = tiltyard::make_bot();
    tiltyard::answer_name(name = bot->getName());
}

Json act(tiltyard::Turn& turn) {
    Player you(name), opponent("Opponent");
    if (turn.view["round"].as_int() == 0) return "pick-" + to_string(bot->chooseInitialPokemon(you));
    if (opponent_before) bot->setOpponentMove(Arena::chosen(*opponent_before, turn.view["rival"]["last"]));
    opponent_before = Arena::fill(opponent, turn.view["rival"]);
    Arena::fill(you, turn.view["you"]);
    return Arena::action(you, bot->makeMove(you, opponent));
}
