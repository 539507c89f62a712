package greenfoot;

import java.util.Random;

/** Greenfoot's helpers. */
public final class Greenfoot {
    private static final Random RANDOM = new Random();

    private Greenfoot() {}

    /** Returns a number from 0 to limit - 1. The match's seed decides which. */
    public static int getRandomNumber(int limit) {
        return RANDOM.nextInt(limit);
    }

    /** Does nothing. */
    public static void playSound(String file) {}

    /** For tiltyard, before the first act. */
    public static void seed(long seed) {
        RANDOM.setSeed(seed);
    }
}
