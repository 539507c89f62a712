import java.util.HashMap;
import java.util.Map;
import tiltyard.*;

/** A species of critter. It roams, and hunts the species that it knows how to beat. */
public class MyBot implements Bot {
    // Roar beats scratch, scratch beats pounce, and pounce beats roar. A Stone roars, and a Mouse scratches.
    private static final Map<String, String> BEST_ATTACK = Map.of("Stone", "pounce", "Mouse", "roar");

    // One bot steers the whole species, so it remembers each critter's heading by that critter's number.
    private final Map<Integer, String> headings = new HashMap<>();

    /** Called whenever one of your critters has to move, to fight, or to show itself to an attacker. */
    @Override
    public Object act(Turn turn) {
        View view = new View(turn.view, turn.setup);
        if (view.call.equals("move")) return move(turn, view);
        if (view.call.equals("fight")) {
            String attack = BEST_ATTACK.get(view.opponent.species);
            return attack != null ? attack : turn.rng.choice(turn.legal);
        }
        return View.withLook("show", "!", 255, 0, 0); // the call is "look"
    }

    /** Where one critter goes. Moving onto another critter starts a fight, even with one of your own. */
    private String move(Turn turn, View view) {
        for (String direction : View.DIRECTIONS) {
            View.Other other = view.neighbors.get(direction);
            if (other == null || other.seat == turn.seat) continue;
            double boldness = turn.params.get("boldness").asDouble(); // see bot.toml
            if (BEST_ATTACK.containsKey(other.species) || turn.rng.nextDouble() < boldness) {
                turn.note("attacking " + other.species); // these two show in the viewer
                turn.drawPoint(view.x, view.y, "red");
                return direction;
            }
        }

        if (!headings.containsKey(view.critter) || turn.rng.nextDouble() < turn.params.get("turning").asDouble()) {
            headings.put(view.critter, turn.rng.choice(View.DIRECTIONS));
        }
        String heading = headings.get(view.critter);
        return view.neighbors.containsKey(heading) ? "center" : heading; // wait until the way is clear
    }
}

// Ideas to try next:
// - Watch how a Tiger and an Elephant fight, and add them to BEST_ATTACK.
// - Learn as you go: override onTell(turn), whose view has the attack that each opponent used.
// - An Elephant chooses its attack by your character. Fool it with a disguise.
