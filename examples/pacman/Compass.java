import java.util.ArrayList;
import java.util.List;
import tiltyard.Bot;
import tiltyard.Json;
import tiltyard.Turn;

/** Plays both roles by straight lines: ghosts head for PacMan, and he heads away from them. */
public class Compass implements Bot {
    @Override
    public Object act(Turn turn) {
        Json pacman = turn.view.get("pacman");
        List<Json> ghosts = turn.view.get("ghosts").asList();
        if (turn.setup.get("role").asString().equals("pacman")) {
            return step(turn, pacman, ghosts, 1);
        }
        List<String> steps = new ArrayList<>();
        for (Json ghost : turn.setup.get("steers")) {
            steps.add(step(turn, ghosts.get(ghost.asInt()), List.of(pacman), -1));
        }
        return steps;
    }

    /** Returns the step that most raises (sign 1) or lowers (sign -1) the distance to the others. */
    private static String step(Turn turn, Json actor, List<Json> others, int sign) {
        String best = "stay";
        double bestMerit = Double.NEGATIVE_INFINITY;
        for (Json open : actor.get("open")) {
            String step = open.asString();
            int x = actor.get("x").asInt() + (step.equals("E") ? 1 : step.equals("W") ? -1 : 0);
            int y = actor.get("y").asInt() + (step.equals("S") ? 1 : step.equals("N") ? -1 : 0);
            double nearest = Double.POSITIVE_INFINITY;
            for (Json other : others) {
                nearest = Math.min(nearest, Math.hypot(x - other.get("x").asInt(), y - other.get("y").asInt()));
            }
            // A little chance gets it out of corners.
            double merit = sign * nearest + 3 * turn.rng.nextDouble();
            if (merit > bestMerit) {
                best = step;
                bestMerit = merit;
            }
        }
        return best;
    }
}
