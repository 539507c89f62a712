import tiltyard.*;

/** Does what the other has mostly done, and cooperates at a tie. */
public class Majority implements Bot {
    @Override
    public Object act(Turn turn) {
        String theirs = turn.view.get("theirs").asString();
        return 2 * theirs.chars().filter(move -> move == 'D').count() > theirs.length() ? "D" : "C";
    }
}
