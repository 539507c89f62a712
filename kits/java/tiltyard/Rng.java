package tiltyard;

import java.util.List;
import java.util.Random;

/** A {@link Random} that can also choose from a list. */
public final class Rng extends Random {
    private static final long serialVersionUID = 1;

    Rng(long seed) {
        super(seed);
    }

    /** Returns one of the items. */
    public <T> T choice(List<T> items) {
        if (items.isEmpty()) {
            throw new IllegalArgumentException("there is nothing to choose from");
        }
        return items.get(nextInt(items.size()));
    }
}
