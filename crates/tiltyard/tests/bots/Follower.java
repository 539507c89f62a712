import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import tiltyard.Bot;
import tiltyard.Fork;
import tiltyard.Json;
import tiltyard.Turn;

/** As follower.py. */
public class Follower implements Bot {
    private Json script;
    private double score;
    private int[] given = new int[2];
    private Fork kept;
    private int me;

    @Override
    public void onStart(Turn turn) throws Exception {
        Json record = Json.parse(Files.readString(Path.of(turn.game + ".json")));
        me = turn.seat;
        script = record.get("actions");
        score = record.get("scores").get(me).asDouble();
        given[1 - me] = record.get("gone_before").get(me).asInt();
    }

    @Override
    public Object act(Turn turn) {
        if (kept == null) {
            kept = turn.fork();
        } else {
            catchUp(fork -> fork.view().equals(turn.view));
        }
        Fork fresh = turn.fork();
        for (Fork fork : List.of(kept, fresh)) {
            check(fork.seat() == me && fork.legal().equals(turn.legal) && fork.view().equals(turn.view));
        }
        try {
            fresh.step("nonsense");
            check(false);
        } catch (IllegalArgumentException error) {
            check(error.getMessage().contains("nonsense") && fresh.view().equals(turn.view));
        }
        if (turn.number % 400 == 0) {
            fresh.playOut();
            check(fresh.over() && fresh.legal().isEmpty() && turn.fork().view().equals(turn.view));
        }
        if (turn.number + 1 == script.get(me).size()) {
            catchUp(fork -> fork.over() && fork.scores()[me] == score);
        }
        return script.get(me).get(turn.number);
    }

    private void catchUp(Predicate<Fork> agrees) {
        for (int copy = 0; copy < 64; copy++) {
            Fork fork = kept.clone();
            int[] counts = given.clone();
            do {
                fork.step(script.get(fork.seat()).get(counts[fork.seat()]++));
            } while (!fork.over() && fork.seat() != me);
            if (agrees.test(fork)) {
                kept = fork;
                given = counts;
                return;
            }
        }
        check(false);
    }

    private static void check(boolean holds) {
        if (!holds) {
            throw new AssertionError("the fork disagrees");
        }
    }
}
