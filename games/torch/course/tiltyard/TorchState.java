package tiltyard;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Random;

/** A game of Torch the Flag, which only tiltyard's own rules change. Side 0 is blue, and 1 is red. */
public final class TorchState {
    // The layout of the array, which `Packed` defines on the other side.
    public static final int X = 0, Y = 4, ENERGY = 8, DESTINATION_X = 12, DESTINATION_Y = 16;
    private static final int FLYING = 2, TEAMS = 4, TEAM = 24, BOMBS = 52, BOMB = 6, TARGET = 2;

    private static final int SIDE = 60;
    private static final float[] SPEEDS = new float[SIDE * SIDE];
    private static long turnNanos;
    private static long bankNanos;
    private static Random random;

    private final float[] numbers;

    /** The start of a game. */
    public TorchState() {
        numbers = new float[size()];
        start(numbers);
    }

    /** A copy. */
    public TorchState(TorchState other) {
        numbers = other.numbers.clone();
    }

    /** Takes in the match's terrain and clock, and leaves terrain.png where agents look for it. */
    public static void open(Turn start) throws IOException {
        Json rows = start.setup.get("speeds");
        for (int pixel = 0; pixel < SPEEDS.length; pixel++) {
            SPEEDS[pixel] = (float) rows.get(pixel / SIDE).get(pixel % SIDE).asDouble();
        }
        turnNanos = start.turnMs * 1_000_000L;
        bankNanos = start.start.get("bank_ms").asLong() * 1_000_000L;
        random = start.rng;
        Files.deleteIfExists(Path.of("terrain.png"));
        Files.write(Path.of("terrain.png"), terrainFile());
    }

    /** Returns the speed on a pixel of the terrain's image, numbered row by row. */
    public static float speed(int pixel) {
        return SPEEDS[pixel];
    }

    /** Returns the time that each step adds to a balance. */
    public static long turnNanos() {
        return turnNanos;
    }

    /** Returns what a balance starts with, and the most that it holds. */
    public static long bankNanos() {
        return bankNanos;
    }

    /** Returns a generator that is seeded for this match. */
    public static Random random() {
        return random;
    }

    /** Logs a stack trace as the kit would. */
    public static void log(Throwable error) {
        System.err.print(Trace.of(error));
    }

    /** Becomes the match as it stands at this turn. */
    public void follow(Turn turn) {
        read(numbers, turn.snapshot);
    }

    /** Returns one of the numbers of a sprite, in its owner's frame. */
    public float sprite(int side, int sprite, int number) {
        return numbers[TEAMS + side * TEAM + number + Objects.checkIndex(sprite, 3)];
    }

    public float flag(int side) {
        return numbers[side];
    }

    public void setFlag(int side, float energy) {
        numbers[side] = energy;
    }

    /** Returns how many bombs are flying. */
    public int bombs() {
        return (int) numbers[FLYING];
    }

    /** Returns the x (axis 0) or y (axis 1) of a flying bomb's target, in blue's frame. */
    public float target(int bomb, int axis) {
        return numbers[BOMBS + Objects.checkIndex(bomb, bombs()) * BOMB + TARGET + axis];
    }

    /** Gives a throw or a move, and returns whether that changed anything. */
    public boolean command(boolean isThrow, int side, int sprite, float x, float y) {
        return command(numbers, isThrow, side, Objects.checkIndex(sprite, 3), x, y);
    }

    public void tick() {
        tick(numbers);
    }

    private static native int size();

    private static native byte[] terrainFile();

    private static native void start(float[] state);

    private static native void read(float[] state, byte[] snapshot);

    private static native boolean command(float[] state, boolean isThrow, int side, int sprite, float x, float y);

    private static native void tick(float[] state);
}
