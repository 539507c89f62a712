import tiltyard.*;

/** A bot for both ships, the rocket and the boss. It follows its rival, shoots, and sidesteps bullets. */
public class MyBot implements Bot {
    /** Called in each act. Returns how far to move, and whether to fire. */
    @Override
    public Object act(Turn turn) {
        View view = new View(turn.view, turn.setup);
        if (turn.number == 0) turn.note("flying the " + view.role); // shown beside this turn in the viewer

        int gap = view.rival.x - view.me.x;
        boolean fire = Math.abs(gap) <= turn.params.get("aim").asInt(); // the parameters are in bot.toml

        for (View.Bullet bullet : view.rival.bullets) {
            if (isThreat(turn, view, bullet)) {
                turn.drawLine(bullet.x, bullet.y, bullet.x, view.me.y, "red"); // drawn in the viewer
                int away = view.me.x > bullet.x ? 1 : -1;
                return View.action(away * view.me.maxStep, fire);
            }
        }

        return View.action(gap, fire); // a step that is too long is shortened
    }

    /** Whether a bullet will arrive soon, and too close for comfort. */
    private boolean isThreat(Turn turn, View view, View.Bullet bullet) {
        // This is below 0 once it has passed the middle of our ship.
        double actsAway = (double) (view.me.y - bullet.y) / bullet.dy;
        boolean isSoon = -3 <= actsAway && actsAway <= turn.params.get("alarm").asInt();
        boolean isClose = Math.abs(bullet.x - view.me.x) <= view.me.hitX + turn.params.get("margin").asInt();
        return isSoon && isClose;
    }
}

// Ideas to try next:
// - Weigh all the bullets, and the walls, before you choose a way to dodge.
// - A bullet is slow to arrive: aim at where the rival is going to be.
// - The boss is wider and slower than the rocket. Give each role its own parameters.
