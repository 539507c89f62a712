package tiltyard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/** tiltyard's own rules, in a native library, and the memory that forks hold there. */
final class Sim {
    private static final int LEAST_SWEPT = 1 << 15;

    private static List<Owner> owners = new ArrayList<>();
    private static int sweepAt = LEAST_SWEPT;

    private Sim() {}

    /** Loads the rules, and tells them which match this is. */
    static void load(String library, String start) {
        System.load(library);
        open(start.getBytes(UTF_8));
    }

    /**
     * Frees the handle once its fork is gone. The collector cannot see native memory, so it is
     * prompted when too many forks seem alive. A Cleaner would not do that, and its thread would cost more.
     */
    static synchronized void watch(Fork fork, long handle) {
        owners.add(new Owner(fork, handle));
        if (owners.size() >= sweepAt) {
            sweep();
            if (owners.size() > sweepAt * 3 / 4) {
                System.gc();
                sweep();
            }
            sweepAt = Math.max(LEAST_SWEPT, 2 * owners.size());
        }
    }

    private static void sweep() {
        List<Owner> living = new ArrayList<>();
        for (Owner owner : owners) {
            if (owner.get() == null) {
                free(owner.handle);
            } else {
                living.add(owner);
            }
        }
        owners = living;
    }

    private static native boolean open(byte[] start);

    static native long fork(byte[] snapshot);

    static native long copy(long handle);

    static native byte[] ask(long handle, byte[] request);

    private static native void free(long handle);

    private static final class Owner extends WeakReference<Fork> {
        final long handle;

        Owner(Fork fork, long handle) {
            super(fork);
            this.handle = handle;
        }
    }
}
