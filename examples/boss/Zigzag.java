import java.util.Map;
import tiltyard.Bot;
import tiltyard.Turn;

/** Plays both roles, as a constrained random actor: it holds each heading for a random while. */
public class Zigzag implements Bot {
    private int heading = 1;
    private int actsLeft;

    @Override
    public Object act(Turn turn) {
        int x = turn.view.get(turn.setup.get("role").asString()).get("x").asInt();
        if (actsLeft-- == 0) {
            heading = x < 100 ? 1 : x > 300 ? -1 : -heading;
            actsLeft = 20 + turn.rng.nextInt(40);
        }
        return Map.of("dx", 2 * heading, "fire", true);
    }
}
