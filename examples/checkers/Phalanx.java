import tiltyard.Bot;
import tiltyard.Json;
import tiltyard.Turn;

/** Keeps its pieces together: it lands beside friends, and leaves its back row last. */
public class Phalanx implements Bot {
    @Override
    public Object act(Turn turn) {
        Json best = null;
        double bestMerit = Double.NEGATIVE_INFINITY;
        for (Json move : turn.legal) {
            double merit = merit(turn, move.asString()) + turn.rng.nextDouble();
            if (merit > bestMerit) {
                best = move;
                bestMerit = merit;
            }
        }
        return best;
    }

    private static int merit(Turn turn, String move) {
        String[] squares = move.split("[-x]");
        Json from = turn.setup.get("squares").get(squares[0]);
        Json to = turn.setup.get("squares").get(squares[squares.length - 1]);
        boolean blue = turn.view.get("color").asString().equals("blue");

        int merit = 10 * squares.length;
        if (from.get(0).asInt() == (blue ? 7 : 0)) {
            merit -= 3;
        }
        for (int down = -1; down <= 1; down += 2) {
            for (int right = -1; right <= 1; right += 2) {
                char neighbour = at(turn, to.get(0).asInt() + down, to.get(1).asInt() + right);
                if (neighbour != '.') {
                    merit += neighbour == (blue ? 'g' : 'b') ? -3 : 1;
                }
            }
        }
        return merit;
    }

    /** Returns the piece on a square in lower case, '.' if there is none, and '#' off the board. */
    private static char at(Turn turn, int row, int column) {
        if (row < 0 || row > 7 || column < 0 || column > 7) {
            return '#';
        }
        return Character.toLowerCase(turn.view.get("board").get(row).asString().charAt(column));
    }
}
