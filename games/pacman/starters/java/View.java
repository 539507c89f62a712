import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tiltyard.Json;

/** The whole maze. Places are in tiles, with (0, 0) at the top left. */
final class View {
    /** The step that undoes each. */
    static final Map<String, String> OPPOSITE = Map.of("N", "S", "W", "E", "S", "N", "E", "W");

    /** A place in the maze. */
    static class Tile {
        final int x, y; // its column from the left, and its row from the top

        Tile(int x, int y) {
            this.x = x;
            this.y = y;
        }

        /** How many steps apart the two would be, with no walls and no wrapping. */
        int distance(Tile other) {
            return Math.abs(x - other.x) + Math.abs(y - other.y);
        }
    }

    /** PacMan or a ghost, on its tile. */
    static final class Actor extends Tile {
        final String heading; // the way of its last step: "N", "W", "S" or "E"
        final List<String> open = new ArrayList<>(); // the steps that no wall blocks

        Actor(Json actor) {
            super(actor.get("x").asInt(), actor.get("y").asInt());
            heading = actor.get("heading").asString();
            for (Json step : actor.get("open")) open.add(step.asString());
        }
    }

    final String role; // yours: "pacman" or "ghosts"
    final int act; // counted from 1
    final int lives; // those that PacMan has left
    final boolean ghostsRest; // whether the ghosts stand still in this act
    final Actor pacman; // where he is, and where he can go
    final List<Actor> ghosts = new ArrayList<>(); // orange, pink, blue and red
    final List<Actor> steered = new ArrayList<>(); // those that the ghosts' bot moves
    final char[][] board; // board[y][x] is a wall '#', a dot '.' or empty floor '-'
    final int width, height; // the maze's columns and rows

    /** Reads turn.view with turn.setup. */
    View(Json view, Json setup) {
        role = setup.get("role").asString();
        act = view.get("act").asInt();
        lives = view.get("lives").asInt();
        ghostsRest = view.get("ghosts_rest").asBoolean();
        pacman = new Actor(view.get("pacman"));
        for (Json ghost : view.get("ghosts")) ghosts.add(new Actor(ghost));
        for (Json index : setup.get("steers")) steered.add(ghosts.get(index.asInt()));
        width = setup.get("width").asInt();
        height = setup.get("height").asInt();
        board = new char[height][];
        for (int y = 0; y < height; y++) board[y] = view.get("board").get(y).asString().toCharArray();
    }

    /** The tiles that still have a dot. */
    List<Tile> dots() {
        List<Tile> dots = new ArrayList<>();
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                if (board[y][x] == '.') dots.add(new Tile(x, y));
            }
        }
        return dots;
    }

    /** The tile one step away, which may be a wall. Past an edge lies the opposite edge. */
    Tile nextTo(Tile tile, String step) {
        int dx = step.equals("E") ? 1 : step.equals("W") ? -1 : 0;
        int dy = step.equals("S") ? 1 : step.equals("N") ? -1 : 0;
        return new Tile(Math.floorMod(tile.x + dx, width), Math.floorMod(tile.y + dy, height));
    }

    /** Whether nobody can stand there. */
    boolean isWall(Tile tile) {
        return board[tile.y][tile.x] == '#';
    }
}
