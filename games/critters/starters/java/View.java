import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tiltyard.Json;

/** One call to one of your critters. The world wraps round; east is x + 1, and south is y + 1. */
final class View {
    /** A critter moves one of these ways, or stays with "center". */
    static final List<String> DIRECTIONS = List.of("north", "east", "south", "west");

    /** Another critter, which may be one of your own. */
    static final class Other {
        final int seat; // the seat of its species; yours is turn.seat
        final String species; // the name of its species, such as "Tiger"
        final String character; // what it last showed, which may be a disguise
        final String attack; // what it used, in the "result" of a fight; otherwise null

        Other(Json other, Json setup) {
            seat = other.get("species").asInt();
            species = setup.get("species").get(seat).asString();
            character = other.get("char").asString();
            attack = other.has("attack") ? other.get("attack").asString() : null;
        }
    }

    final String call; // "move", "fight" or "look"; in onTell, "result"
    final int round; // every living critter moves once in a round
    final int critter; // which of yours it is; it keeps its number for life
    final int x, y; // its column from the left, and its row from the top
    final int width, height; // the world's columns and rows
    final Map<String, Other> neighbors = new HashMap<>(); // those round it, under "north", "northeast" and so on
    final Other opponent; // whom it is fighting, in a "fight" or a "result"; otherwise null
    final boolean won; // in a "result", whether it won

    /** Reads turn.view with turn.setup. */
    View(Json view, Json setup) {
        call = view.get("call").asString();
        round = view.get("round").asInt();
        critter = view.get("critter").asInt();
        x = view.get("x").asInt();
        y = view.get("y").asInt();
        width = setup.get("width").asInt();
        height = setup.get("height").asInt();
        Json near = view.get("neighbors");
        for (String way : near.keys()) neighbors.put(way, new Other(near.get(way), setup));
        opponent = view.has("opponent") ? new Other(view.get("opponent"), setup) : null;
        won = view.has("won") && view.get("won").asBoolean();
    }

    /** An action that also changes the critter's character and its colour, whose parts are 0 to 255. */
    static Object withLook(String action, String character, int red, int green, int blue) {
        return Map.of("do", action, "char", character, "color", List.of(red, green, blue));
    }
}
