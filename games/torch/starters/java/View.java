import java.util.ArrayList;
import java.util.List;
import tiltyard.Json;

/**
 * What a team sees, and the commands that it gives. The field is 1200 wide and 600 high, with (0, 0) at the
 * top left. Whichever side you are, you start on the left.
 */
final class View {
    /** A place on the field. */
    static class Point {
        final double x, y; // from the left, and from the top

        Point(double x, double y) {
            this.x = x;
            this.y = y;
        }

        Point(Json list) {
            this(list.get(0).asDouble(), list.get(1).asDouble());
        }

        /** How far apart the two are. */
        double distance(Point other) {
            double dx = x - other.x, dy = y - other.y;
            return Math.sqrt(dx * dx + dy * dy);
        }

        /** The point that far away. An angle of 0 is to the right, and one of pi / 2 is down. */
        Point towards(double angle, double distance) {
            return new Point(x + distance * Math.cos(angle), y + distance * Math.sin(angle));
        }
    }

    /** A member of either team, where it stands. */
    static final class Sprite extends Point {
        final int index; // 0, 1 or 2
        final double energy; // at most 1; throws and blasts take it
        final boolean isBroken; // then it takes no commands, and crawls home

        Sprite(int index, Json sprite) {
            super(sprite);
            this.index = index;
            energy = sprite.get(2).asDouble();
            isBroken = energy < 0;
        }
    }

    final int step; // how many steps have gone before
    final List<Sprite> own = new ArrayList<>(); // your three sprites
    final List<Sprite> foes = new ArrayList<>(); // the rival's three
    final List<Point> destinations = new ArrayList<>(); // where yours are bound
    final List<Point> bombs = new ArrayList<>(); // where each bomb in the air will land
    final Point home; // your flag
    final Point goal; // the rival's flag
    final double homeEnergy; // from 1 down; you lose when it runs out
    final double goalEnergy; // from 1 down; you win when it runs out
    private final Json speeds;

    /** Reads turn.view with turn.setup. */
    View(Json view, Json setup) {
        step = view.get("step").asInt();
        for (Json sprite : view.get("own")) own.add(new Sprite(own.size(), sprite));
        for (Json sprite : view.get("foe")) foes.add(new Sprite(foes.size(), sprite));
        for (Json point : view.get("destinations")) destinations.add(new Point(point));
        for (Json point : view.get("targets")) bombs.add(new Point(point));
        home = new Point(setup.get("home"));
        goal = new Point(setup.get("goal"));
        homeEnergy = view.get("flags").get(0).asDouble();
        goalEnergy = view.get("flags").get(1).asDouble();
        speeds = setup.get("speeds");
    }

    /** How far a sprite walks in a step there, from 0.2 to 3.5. Off the field, as at its edge. */
    double speedAt(Point point) {
        int row = Math.min(Math.max((int) (point.y / 10), 0), 59);
        int column = Math.min(Math.max((int) (point.x / 10), 0), 119);
        return speeds.get(row).get(column).asDouble();
    }

    /** The command that sends a sprite somewhere, in a straight line. */
    static Object move(Sprite sprite, Point to) {
        return List.of("move", sprite.index, to.x, to.y);
    }

    /** The command that has a sprite throw a bomb. */
    static Object throwBomb(Sprite sprite, Point at) {
        return List.of("throw", sprite.index, at.x, at.y);
    }
}
