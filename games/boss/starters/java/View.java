import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tiltyard.Json;

/** The whole world, from your side. Places are in pixels, with (0, 0) at the top left. */
final class View {
    /** A bullet in flight. It flies straight up or down. */
    static final class Bullet {
        final int x, y; // where it is
        final int dy; // what each act adds to y

        Bullet(int x, int y, int dy) {
            this.x = x;
            this.y = y;
            this.dy = dy;
        }
    }

    /** The rocket or the boss. */
    static final class Ship {
        final int x, y; // its middle; y never changes
        final int maxStep; // the farthest that it moves in an act
        final int hitX, hitY; // a bullet hits if it is within these of x and y
        final int health; // it is destroyed at 0
        final int tank; // what it has to pay for shots with
        final int shotCost; // what a shot takes from the tank
        final int cooldown; // the acts until it can fire
        final int shield; // the acts until it can be damaged
        final int bulletDy; // what each act adds to the y of its bullets
        final List<Bullet> bullets = new ArrayList<>(); // those that it has fired

        Ship(Json state, Json build) {
            x = state.get("x").asInt();
            y = build.get("y").asInt();
            maxStep = build.get("max_step").asInt();
            hitX = build.get("hit_x").asInt();
            hitY = build.get("hit_y").asInt();
            health = state.get("health").asInt();
            tank = state.get("tank").asInt();
            shotCost = build.get("shot_cost").asInt();
            cooldown = state.get("cooldown").asInt();
            shield = state.get("shield").asInt();
            bulletDy = build.get("bullet_dy").asInt();
            for (Json bullet : state.get("bullets")) {
                bullets.add(new Bullet(bullet.get("x").asInt(), bullet.get("y").asInt(), bulletDy));
            }
        }
    }

    final String role; // "rocket", at the bottom, or "boss", at the top
    final Ship me; // your ship
    final Ship rival; // the other one
    final int act; // counted from 1
    final int acts; // the most that a match lasts
    final int width; // a ship's x is from 0 to width - 1

    /** Reads turn.view with turn.setup. */
    View(Json view, Json setup) {
        role = setup.get("role").asString();
        String other = role.equals("rocket") ? "boss" : "rocket";
        me = new Ship(view.get(role), setup.get(role));
        rival = new Ship(view.get(other), setup.get(other));
        act = view.get("act").asInt();
        acts = setup.get("acts").asInt();
        width = setup.get("width").asInt();
    }

    /** Move by dx, which is negative for left, and perhaps fire. */
    static Object action(int dx, boolean fire) {
        return Map.of("dx", dx, "fire", fire);
    }
}
