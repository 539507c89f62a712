import tiltyard.*;

/** A bot that plays at random. Make it better. */
public class MyBot implements Bot {
    /** Called on each of your turns. Returns one of the actions in turn.legal. */
    @Override
    public Object act(Turn turn) {
        turn.note(turn.view.toString()); // what you see, shown beside this turn in the viewer
        return turn.rng.choice(turn.legal);
    }
}
