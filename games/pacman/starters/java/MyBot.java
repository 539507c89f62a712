import java.util.ArrayList;
import java.util.List;
import tiltyard.*;

/** A bot for both roles. PacMan heads for the nearest dot, and the ghosts head for PacMan. */
public class MyBot implements Bot {
    /** Called in each act. Returns PacMan's step, such as "N", or a list with a step for each ghost. */
    @Override
    public Object act(Turn turn) {
        View view = new View(turn.view, turn.setup);
        if (turn.number == 0) turn.note("playing " + view.role); // shown beside this turn in the viewer

        if (view.role.equals("ghosts")) {
            List<String> steps = new ArrayList<>();
            for (View.Actor ghost : view.steered) steps.add(steer(turn, view, ghost, view.pacman, List.of()));
            return steps;
        }

        View.Tile nearest = null;
        for (View.Tile dot : view.dots()) {
            if (nearest == null || view.pacman.distance(dot) < view.pacman.distance(nearest)) nearest = dot;
        }
        turn.drawPoint(nearest.x, nearest.y, "lime"); // drawn in the viewer
        return steer(turn, view, view.pacman, nearest, view.ghosts);
    }

    /** The actor's best step towards the target. It looks only one tile ahead, so walls can fool it. */
    private String steer(Turn turn, View view, View.Actor actor, View.Tile target, List<View.Actor> dangers) {
        String best = "stay";
        double bestCost = Double.POSITIVE_INFINITY;
        for (String step : actor.open) {
            View.Tile tile = view.nextTo(actor, step);
            // A little chance keeps it from going round and round. The parameters are in bot.toml.
            double cost = tile.distance(target) + turn.params.get("whim").asDouble() * turn.rng.nextDouble();
            if (step.equals(View.OPPOSITE.get(actor.heading))) cost += turn.params.get("turning_back").asDouble();
            for (View.Actor ghost : dangers) {
                if (tile.distance(ghost) <= turn.params.get("caution").asInt()) cost += 100;
            }
            if (cost < bestCost) {
                best = step;
                bestCost = cost;
            }
        }
        return best;
    }
}

// Ideas to try next:
// - Measure distances through the maze, by breadth-first search.
// - As PacMan, go only for dots that you can reach before any ghost.
// - As the ghosts, surround him: send some to the tiles ahead of him.
