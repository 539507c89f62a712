import java.util.ArrayList;
import java.util.List;
import tiltyard.Json;

/** The battle as it stands, and the names of the actions. */
final class View {
    /** One member of a team. */
    static final class Pokemon {
        final int index; // its place in the team, 0 to 2
        final String name; // "Bulbasaur", "Charmander" or "Squirtle"
        final String type; // "grass", "fire" or "water"
        final String weakTo; // the type that does it double damage
        final int speed; // the faster Pokemon attacks first
        final int maxHp; // its HP at the start
        final int hp; // it has fainted at 0
        final List<Integer> uses = new ArrayList<>(); // the uses left of "move-1" to "move-4"

        Pokemon(int index, Json state, Json species) {
            this.index = index;
            name = species.get("name").asString();
            type = species.get("type").asString();
            weakTo = species.get("weak_to").asString();
            speed = species.get("speed").asInt();
            maxHp = species.get("hp").asInt();
            hp = state.get("hp").asInt();
            for (Json left : state.get("uses")) uses.add(left.asInt());
        }
    }

    /** One player's side of the battle. */
    static final class Team {
        final List<Pokemon> pokemon = new ArrayList<>(); // all three, whether or not they have fainted
        final Pokemon active; // the one on the field; in round 0, just the first
        final int changesLeft; // how many more times it may change Pokemon
        final String last; // its last action; null in round 0

        Team(Json team, Json setup) {
            for (int i = 0; i < team.get("pokemon").size(); i++) {
                pokemon.add(new Pokemon(i, team.get("pokemon").get(i), setup.get("pokemon").get(i)));
            }
            active = pokemon.get(team.get("active").isNull() ? 0 : team.get("active").asInt());
            changesLeft = team.get("changes_left").asInt();
            last = team.get("last").isNull() ? null : team.get("last").asString();
        }

        /** The Pokemon with this name. */
        Pokemon named(String name) {
            for (Pokemon member : pokemon) {
                if (member.name.equals(name)) return member;
            }
            throw new IllegalArgumentException("no Pokemon is named " + name);
        }
    }

    final int round; // in round 0 each player picks a first Pokemon
    final Team you; // the side that is choosing
    final Team rival; // the other side
    private final Json setup;

    /** Reads turn.view with turn.setup. */
    View(Json view, Json setup) {
        this.setup = setup;
        round = view.get("round").asInt();
        you = new Team(view.get("you"), setup);
        rival = new Team(view.get("rival"), setup);
    }

    /** The HP that an action would take from the target: 0 unless it is an attack. */
    int damage(Pokemon attacker, Pokemon target, String action) {
        return damage(attacker, target, action, false);
    }

    /** The same, where the target may be defending. */
    int damage(Pokemon attacker, Pokemon target, String action, boolean defended) {
        Json attacks = setup.get(defended ? "damage_defended" : "damage").get(attacker.index).get(target.index);
        return attacks.has(action) ? attacks.get(action).asInt() : 0;
    }

    /** The action that starts the battle with this Pokemon. */
    static String pick(Pokemon pokemon) {
        return "pick-" + pokemon.index;
    }

    /** The action that brings this Pokemon onto the field. */
    static String change(Pokemon pokemon) {
        return "change-" + pokemon.index;
    }

    /** Whether the action is among those of turn.legal. */
    static boolean isLegal(List<Json> legal, String action) {
        for (Json allowed : legal) {
            if (allowed.asString().equals(action)) return true;
        }
        return false;
    }
}
