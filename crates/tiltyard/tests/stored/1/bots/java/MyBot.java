import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import tiltyard.*;

/** A checkers bot. It tries each move on a copy of the game, and plays the one that looks best. */
public class MyBot implements Bot {
    /** Called on each of your turns. Returns one of the moves in turn.legal, such as "9-13". */
    @Override
    public Object act(Turn turn) {
        List<Json> moves = new ArrayList<>(turn.legal);
        Collections.shuffle(moves, turn.rng); // so that chance decides between equal moves
        Json best = null;
        double bestValue = Double.NEGATIVE_INFINITY;
        for (Json move : moves) {
            Fork game = turn.fork();
            game.step(move);
            double value = judge(turn, game);
            if (value > bestValue) {
                best = move;
                bestValue = value;
            }
        }
        turn.note(best + " is worth " + (float) bestValue); // shown beside this turn in the viewer
        return best;
    }

    /** How good the game is for us, in pawns, now that we have moved. */
    private double judge(Turn turn, Fork game) {
        if (game.over()) return 100 * (game.scores()[turn.seat] - 0.5); // a win scores 1, a draw 0.5, a loss 0
        int threat = 0; // expect to lose whatever the rival can take
        for (Json reply : game.legal()) threat = Math.max(threat, View.jumps(reply));
        return lead(turn, game) - threat;
    }

    /** How far ahead we are on the board as it stands. */
    private double lead(Turn turn, Fork game) {
        View view = new View(game.view(), turn.setup);
        double total = 0;
        for (View.Piece piece : view.theirs) total -= worth(turn, piece);
        for (View.Piece piece : view.mine) {
            total += worth(turn, piece);
            if (piece.isKing) { // kings that only wander let a won game end in a draw
                int nearest = 7;
                for (View.Piece prey : view.theirs) nearest = Math.min(nearest, piece.distance(prey));
                total -= turn.params.get("chase").asDouble() * nearest;
            }
        }
        return total;
    }

    /** What one piece is worth. The numbers are in bot.toml. */
    private double worth(Turn turn, View.Piece piece) {
        if (piece.isKing) return turn.params.get("king").asDouble();
        if (piece.advance == 0) return 1 + turn.params.get("guard").asDouble();
        return 1 + turn.params.get("advance").asDouble() * piece.advance;
    }
}

// Ideas to try next:
// - Play out the rival's captures in `judge`: losing a piece is fine if you take two back.
// - Value the middle of the board above its edges.
// - Search several moves deep, with minimax and then alpha-beta pruning.
