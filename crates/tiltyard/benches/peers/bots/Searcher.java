import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import tiltyard.Bot;
import tiltyard.Fork;
import tiltyard.Json;
import tiltyard.Turn;

/**
 * Searches for most of each turn's time, on forks or on boards of its own, and plays at random.
 * Each note has the nodes so far, and its thread's CPU nanoseconds since it said that it was ready.
 */
public class Searcher implements Bot {
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    private long ready, nodes;

    @Override
    public void onStart(Turn turn) {
        ready = threads.getCurrentThreadCpuTime();
    }

    @Override
    public Object act(Turn turn) {
        long deadline = threads.getCurrentThreadCpuTime() + turn.turnMs * 750_000L;
        while (threads.getCurrentThreadCpuTime() < deadline) {
            if (turn.params.get("forks").asBoolean()) {
                search(turn.fork(), 3);
            } else {
                search(new Board(turn.rng.nextLong()), 5, -9999, 9999);
            }
        }
        turn.note(nodes + " " + (threads.getCurrentThreadCpuTime() - ready));
        return turn.rng.choice(turn.legal);
    }

    private int search(Fork fork, int depth) {
        nodes++;
        if (depth == 0 || fork.over()) {
            return fork.view().get("board").get(3).asString().indexOf('b');
        }
        int best = -9999;
        for (Json action : fork.legal()) {
            Fork next = fork.clone();
            next.step(action);
            best = Math.max(best, -search(next, depth - 1));
        }
        return best;
    }

    private int search(Board board, int depth, int alpha, int beta) {
        nodes++;
        if (depth == 0) {
            return board.merit();
        }
        for (Board next : board.successors()) {
            alpha = Math.max(alpha, -search(next, depth - 1, -beta, -alpha));
            if (alpha >= beta) {
                break;
            }
        }
        return alpha;
    }

    /** Pieces that step diagonally, kept as a student would: a fresh grid for every move. */
    private static final class Board {
        final int[][] cells = new int[8][8];

        Board(long bits) {
            for (int cell = 0; cell < 32; cell++) {
                cells[cell / 4][2 * (cell % 4) + cell / 4 % 2] = (int) (bits >> 2 * cell & 3) % 3 - 1;
            }
        }

        /** The same position, turned round for the other side. */
        Board(Board before) {
            for (int cell = 0; cell < 64; cell++) {
                cells[7 - cell / 8][7 - cell % 8] = -before.cells[cell / 8][cell % 8];
            }
        }

        List<Board> successors() {
            List<Board> boards = new ArrayList<>();
            for (int cell = 0; cell < 56; cell++) {
                int row = cell / 8, column = cell % 8;
                for (int to = column - 1; cells[row][column] == 1 && to <= column + 1; to += 2) {
                    if (to >= 0 && to < 8 && cells[row + 1][to] != 1) {
                        Board next = new Board(this);
                        next.cells[7 - row][7 - column] = 0;
                        next.cells[6 - row][7 - to] = -1;
                        boards.add(next);
                    }
                }
            }
            return boards;
        }

        int merit() {
            int merit = 0;
            for (int cell = 0; cell < 64; cell++) {
                merit += cells[cell / 8][cell % 8] * (10 + cell / 8);
            }
            return merit;
        }
    }
}
