import greenfoot.Greenfoot;
import java.util.ArrayList;
import java.util.List;
import tiltyard.Json;
import tiltyard.Turn;

/** The kit's bot. Each ghost that it steers is an object of the student's class. */
final class TiltyardGhosts implements tiltyard.Bot {
    /** For the ghost that is being made, whose own constructor may then choose another. */
    static int startingDirection;

    private final List<Ghost> ghosts = new ArrayList<>();
    private PacMan pacMan;
    private TiltyardMaze maze;
    private int lives;

    @Override
    public void onStart(Turn turn) throws Exception {
        Greenfoot.seed(turn.rng.nextLong());
        Class.forName("BOT_CLASS");
    }

    @Override
    public Object act(Turn turn) throws Exception {
        List<Json> views = new ArrayList<>();
        for (Json index : turn.setup.get("steers")) {
            views.add(turn.view.get("ghosts").get(index.asInt()));
        }
        if (turn.view.get("lives").asInt() != lives) {
            lives = turn.view.get("lives").asInt();
            startAfresh(turn.setup, views);
        }
        maze.place(pacMan, turn.view.get("pacman"));
        for (int ghost = 0; ghost < views.size(); ghost++) {
            maze.place(ghosts.get(ghost), views.get(ghost));
        }
        List<String> steps = new ArrayList<>();
        for (int ghost = 0; ghost < views.size(); ghost++) {
            steps.add(maze.stepOf(ghosts.get(ghost), views.get(ghost)));
        }
        return steps;
    }

    /** After a capture all go back to their starts and, like the stock ghosts, forget where they were going. */
    private void startAfresh(Json setup, List<Json> views) throws Exception {
        maze = new TiltyardMaze(setup);
        pacMan = new PacMan();
        ghosts.clear();
        for (Json view : views) {
            startingDirection = "NSEW".indexOf(view.get("heading").asString());
            ghosts.add((Ghost) tiltyard.Students.make("BOT_CLASS"));
        }
    }
}
