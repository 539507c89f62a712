import java.util.ArrayList;
import java.util.List;
import tiltyard.Bot;
import tiltyard.Fork;
import tiltyard.Json;
import tiltyard.Turn;

/** Searches with the forward model, in both roles: it plays some short futures, and starts on the best. */
public class Foresight implements Bot {
    private static final int FUTURES = 8;
    private static final int CHOICES_AHEAD = 12;

    @Override
    public Object act(Turn turn) {
        Fork now = turn.fork();
        Object best = null;
        double bestMerit = Double.NEGATIVE_INFINITY;
        for (int trial = 0; trial < FUTURES; trial++) {
            Fork future = now.clone();
            Object first = wander(turn, future);
            for (int choice = 1; choice < CHOICES_AHEAD && !future.over(); choice++) {
                wander(turn, future);
            }
            int lives = future.view().get("lives").asInt();
            double merit = future.scores()[turn.seat] + (turn.seat == 0 ? lives : -lives);
            if (merit > bestMerit) {
                best = first;
                bestMerit = merit;
            }
        }
        return best;
    }

    /** Takes a random open step for whoever chooses next, and returns it. */
    private static Object wander(Turn turn, Fork fork) {
        Json view = fork.view();
        List<Json> steps = new ArrayList<>();
        for (Json ghost : turn.setup.get("steers")) {
            steps.add(turn.rng.choice(view.get("ghosts").get(ghost.asInt()).get("open").asList()));
        }
        Object action = fork.seat() == 0 ? turn.rng.choice(view.get("pacman").get("open").asList()) : steps;
        fork.step(action);
        return action;
    }
}
