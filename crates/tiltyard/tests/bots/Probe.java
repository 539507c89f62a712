import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import tiltyard.Bot;
import tiltyard.Json;
import tiltyard.Turn;

/** Uses every part of the kit. probe.py and probe.cpp do the same. */
public class Probe implements Bot {
    static {
        System.out.println("loaded");
    }

    private int told;

    @Override
    public void onStart(Turn turn) {
        System.out.println("start " + turn.game + " " + turn.seat + " " + turn.seats + " " + turn.turnMs);
        // The way that the manual gives to measure time.
        ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }

    @Override
    public void onTell(Turn turn) {
        told += turn.view.has("call") ? 1 : 0;
        if (turn.params.get("mode").asString().equals("deaf") && told == 1) {
            throw new IllegalStateException("planted");
        }
    }

    @Override
    public void onEnd(Json scores) {
        System.out.println("end " + scores.size() + (told > 0 ? " told" : " untold"));
    }

    @Override
    public Object act(Turn turn) throws Exception {
        String mode = turn.params.get("mode").asString();
        if (mode.equals("echo")) {
            System.out.print("{\"action\":\"not an answer\"}");
            System.err.println(" \u00e9");
            if (turn.number < 2) {
                List<String> legal = new ArrayList<>();
                turn.legal.forEach(action -> legal.add('"' + action.asString() + '"'));
                turn.note(Json.parse(List.of(turn.number, turn.view, legal, turn.params).toString()));
            }
        } else if (mode.equals("chance")) {
            return turn.rng.choice(turn.legal);
        } else if (mode.equals("data")) {
            Files.writeString(Path.of("own.txt"), Files.readString(Path.of("book.txt")));
            turn.note(Files.readString(Path.of("own.txt")));
            turn.note(System.in.read() < 0 ? "input is empty" : "input has text");
        } else if (mode.equals("shapes")) {
            return Map.of("all", Arrays.asList(1, -2.5, true, null, "a\"\n", Double.NaN));
        } else if (mode.equals("throw") && turn.number == 1) {
            throw new IllegalStateException("planted");
        } else if (mode.equals("exit")) {
            System.out.println("last words");
            System.exit(3);
        } else if (mode.equals("hoard")) {
            turn.note(new byte[100][10_000_000].length);
        } else if (mode.equals("gulp")) {
            turn.note(new byte[2_000_000_000].length);
        }
        return turn.legal.get(0);
    }
}
