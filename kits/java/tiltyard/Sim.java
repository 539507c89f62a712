package tiltyard;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/** tiltyard's own rules, in a native library, and the memory that forks hold there. */
final class Sim {
    /** Forks are watched in litters, since a weak reference to each would cost a fifth of a search. */
    private static final int LITTER = 16;
    private static final int LEAST_SWEPT = 4096;

    private static List<Litter> litters = new ArrayList<>();
    private static int sweepAt = LEAST_SWEPT;
    private static Object bond;

    private Sim() {}

    /** Loads the rules, and tells them which match this is. */
    static void load(String library, byte[] start) {
        System.load(library);
        open(start);
    }

    /** Returns what the handle's fork must hold on to. The handle is freed once that is gone. */
    static synchronized Object watch(long handle) {
        if (bond == null || litters.get(litters.size() - 1).size == LITTER) {
            if (litters.size() >= sweepAt) {
                makeRoom();
            }
            bond = new Object();
            litters.add(new Litter(bond));
        }
        Litter last = litters.get(litters.size() - 1);
        last.handles[last.size++] = handle;
        return bond;
    }

    /** The collector cannot see native memory, so it is prompted when too many forks seem alive. */
    private static void makeRoom() {
        sweep();
        if (litters.size() > sweepAt * 3 / 4) {
            System.gc();
            sweep();
        }
        sweepAt = Math.max(LEAST_SWEPT, 2 * litters.size());
    }

    private static void sweep() {
        List<Litter> living = new ArrayList<>();
        for (Litter litter : litters) {
            if (litter.get() != null) {
                living.add(litter);
                continue;
            }
            for (long handle : litter.handles) {
                free(handle);
            }
        }
        litters = living;
    }

    private static native boolean open(byte[] start);

    static native long fork(byte[] snapshot);

    static native long copy(long handle);

    static native byte[] ask(long handle, byte[] request);

    private static native void free(long handle);

    private static final class Litter extends WeakReference<Object> {
        final long[] handles = new long[LITTER];
        int size;

        Litter(Object bond) {
            super(bond);
        }
    }
}
