import java.util.ArrayList;
import java.util.List;
import tiltyard.*;

/** A Torch the Flag bot. All three sprites march on the rival's flag, and throw at foes on the way. */
public class MyBot implements Bot {
    private static final double RANGE = 200; // the farthest that a bomb flies
    private static final double BLAST = 48; // it hurts everyone this close to where it lands, even the thrower
    private static final double COST = 0.1; // the energy that a throw takes

    /** Called at each step. Returns any number of commands. */
    @Override
    public Object act(Turn turn) {
        View view = new View(turn.view, turn.setup);
        List<Object> commands = new ArrayList<>();
        for (View.Sprite sprite : view.own) {
            // Each has a post on an arc round the flag. The parameters are in bot.toml.
            double angle = Math.PI - (sprite.index - 1) * turn.params.get("spread").asDouble();
            View.Point post = view.goal.towards(angle, turn.params.get("stand_off").asDouble());
            if (!sprite.isBroken && view.destinations.get(sprite.index).distance(post) > 1) {
                commands.add(View.move(sprite, post)); // it walks on until it is sent elsewhere
                turn.note("sprite " + sprite.index + " sets out"); // shown beside this turn in the viewer
            }

            View.Point target = chooseTarget(turn, view, sprite);
            if (target != null) {
                commands.add(View.throwBomb(sprite, target)); // ignored if its last throw was too recent
                turn.drawLine(sprite.x, sprite.y, target.x, target.y, null); // drawn in the viewer
            }
        }
        return commands;
    }

    /** The flag if it is in range, or else a foe if there is energy to spare, or else null. */
    private View.Point chooseTarget(Turn turn, View view, View.Sprite sprite) {
        if (sprite.energy > COST && sprite.distance(view.goal) < RANGE) return view.goal;
        if (sprite.energy > turn.params.get("reserve").asDouble()) {
            for (View.Sprite foe : view.foes) {
                if (!foe.isBroken && BLAST < sprite.distance(foe) && sprite.distance(foe) < RANGE) return foe;
            }
        }
        return null;
    }
}

// Ideas to try next:
// - Dodge: view.bombs says where each bomb in the air will land.
// - Go round the swamps: view.speedAt(point) gives the speed of the ground.
// - Leave one sprite to guard view.home.
