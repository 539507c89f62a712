package tiltyard;

/**
 * A tiltyard bot. The smallest one is:
 *
 * <pre>
 * import tiltyard.*;
 *
 * public class MyBot implements Bot {
 *     public Object act(Turn turn) {
 *         return turn.rng.choice(turn.legal);
 *     }
 * }
 * </pre>
 *
 * One object is made for each match, by the constructor without arguments.
 */
public interface Bot {
    /** Returns the action: a Json, String, number or boolean, or a List, array or Map of them. */
    Object act(Turn turn) throws Exception;

    /** Runs before the first turn, on the start-up allowance. */
    default void onStart(Turn turn) throws Exception {}

    /** Runs when the game shows a view without asking. */
    default void onTell(Turn turn) throws Exception {}

    /** Runs when the match is over, with a score for each seat. */
    default void onEnd(Json scores) throws Exception {}
}
