import java.util.ArrayList;
import java.util.List;
import tiltyard.Bot;
import tiltyard.Json;
import tiltyard.Turn;

/** Shells the flag from three sides, so that no bomb hits two sprites, and steps out of blasts. */
public class Siege implements Bot {
    private static final double RANGE = 200;
    private static final double SAFE_GAP = 60;

    @Override
    public Object act(Turn turn) {
        double goalX = turn.setup.get("goal").get(0).asDouble();
        double goalY = turn.setup.get("goal").get(1).asDouble();
        List<Object> commands = new ArrayList<>();
        for (int sprite = 0; sprite < 3; sprite++) {
            double x = turn.view.get("own").get(sprite).get(0).asDouble();
            double y = turn.view.get("own").get(sprite).get(1).asDouble();
            if (Math.hypot(x - goalX, y - goalY) < RANGE) {
                commands.add(List.of("throw", sprite, goalX, goalY));
            }

            // Its post is just in range: left of the flag, below it, or between the two.
            double angle = Math.toRadians(195 - 45 * sprite);
            double toX = goalX + (RANGE - 10) * Math.cos(angle);
            double toY = goalY + (RANGE - 10) * Math.sin(angle);
            for (Json target : turn.view.get("targets")) {
                double awayX = x - target.get(0).asDouble();
                double awayY = y - target.get(1).asDouble();
                if (Math.hypot(awayX, awayY) < SAFE_GAP) {
                    double escape = Math.atan2(awayY, awayX);
                    toX = x + SAFE_GAP * Math.cos(escape);
                    toY = y + SAFE_GAP * Math.sin(escape);
                }
            }
            commands.add(List.of("move", sprite, toX, toY));
        }
        return commands;
    }
}
