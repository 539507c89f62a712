import greenfoot.Actor;
import greenfoot.World;
import java.util.ArrayList;
import java.util.List;
import tiltyard.Json;

/** The maze in pixels, and the way back from pixels to steps. */
final class TiltyardMaze extends World {
    private static final int TILE = 32;

    private final Boundary[][] walls;
    /** The view of the ghost whose behaviour is running. */
    private Json mover;

    TiltyardMaze(Json setup) {
        super(setup.get("width").asInt() * TILE, setup.get("height").asInt() * TILE);
        walls = new Boundary[getHeight() / TILE][getWidth() / TILE];
        for (int y = 0; y < walls.length; y++) {
            for (int x = 0; x < walls[y].length; x++) {
                if (setup.get("board").get(y).asString().charAt(x) == '#') {
                    walls[y][x] = new Boundary();
                    addObject(walls[y][x], centre(x), centre(y));
                }
            }
        }
    }

    /** Puts an actor on the tile that the view gives. */
    void place(Actor actor, Json view) {
        int x = centre(view.get("x").asInt()), y = centre(view.get("y").asInt());
        addObject(actor, x, y);
        actor.setLocation(x, y);
    }

    /** Runs a ghost's behaviour, and returns its step. */
    String stepOf(Ghost ghost, Json view) {
        mover = view;
        ghost.ghostBehavior();
        for (String step : leanings(ghost)) {
            if (isOpen(step)) {
                return step;
            }
        }
        return "stay";
    }

    Actor touchedBy(Ghost ghost, Class<?> kind) {
        if (mover != null && (kind == null || kind.isAssignableFrom(Boundary.class))) {
            for (String step : leanings(ghost)) {
                if (!isOpen(step)) {
                    return wallTo(step);
                }
            }
        }
        for (Actor other : kind == Boundary.class ? List.<Actor>of() : getObjects(Actor.class)) {
            boolean isNear = Math.max(Math.abs(other.getX() - ghost.getX()), Math.abs(other.getY() - ghost.getY())) < TILE;
            if (isNear && other != ghost && (kind == null || kind.isInstance(other))) {
                return other;
            }
        }
        return null;
    }

    /** The ways in which it has left its tile's centre: the farther first, and of equals the first of N, W, S, E. */
    private List<String> leanings(Ghost ghost) {
        int dx = ghost.getX() - centre(mover.get("x").asInt()), dy = ghost.getY() - centre(mover.get("y").asInt());
        List<String> steps = new ArrayList<>();
        if (dy != 0) {
            steps.add(dy < 0 ? "N" : "S");
        }
        if (dx != 0) {
            boolean isFirst = Math.abs(dx) > Math.abs(dy) || Math.abs(dx) == Math.abs(dy) && dx < 0 && dy > 0;
            steps.add(isFirst ? 0 : steps.size(), dx < 0 ? "W" : "E");
        }
        return steps;
    }

    private boolean isOpen(String step) {
        for (Json open : mover.get("open")) {
            if (open.asString().equals(step)) {
                return true;
            }
        }
        return false;
    }

    /** The edge of a maze may block the way with no wall there. */
    private Boundary wallTo(String step) {
        int x = mover.get("x").asInt() + (step.equals("E") ? 1 : step.equals("W") ? -1 : 0);
        int y = mover.get("y").asInt() + (step.equals("S") ? 1 : step.equals("N") ? -1 : 0);
        Boundary wall = walls[Math.floorMod(y, walls.length)][Math.floorMod(x, walls[0].length)];
        return wall == null ? new Boundary() : wall;
    }

    private static int centre(int tile) {
        return tile * TILE + TILE / 2;
    }
}
