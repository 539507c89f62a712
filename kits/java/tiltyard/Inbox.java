package tiltyard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The referee's lines. A turn's snapshot ends its line, and is kept as text: only the rules need to read it. */
final class Inbox {
    private static final byte[] SNAPSHOT = ",\"snapshot\":".getBytes(UTF_8);

    private final InputStream input = new FileInputStream(FileDescriptor.in);
    private byte[] buffer = new byte[1 << 16];
    private int start, filled;

    /** The last line, less its snapshot. */
    byte[] line;
    /** Null if it had none. */
    byte[] snapshot;

    /** Whether to look for one. In a game that has none, a view may have a key of that name. */
    boolean hasSnapshots;

    /** Reads a line, and returns false if there are no more. */
    boolean advance() throws IOException {
        int length = 0, cut = -1;
        for (; ; length++) {
            if (start + length == filled && !fill()) {
                return false;
            }
            byte letter = buffer[start + length];
            if (letter == '\n') {
                break;
            }
            if (letter == ':' && cut < 0 && hasSnapshots && endsWithKey(length + 1)) {
                cut = length + 1 - SNAPSHOT.length;
            }
        }
        line = Arrays.copyOfRange(buffer, start, start + (cut < 0 ? length : cut + 1));
        line[line.length - 1] = '}';
        snapshot = cut < 0 ? null : Arrays.copyOfRange(buffer, start + cut + SNAPSHOT.length, start + length - 1);
        start += length + 1;
        return true;
    }

    private boolean endsWithKey(int length) {
        int matched = 0, from = start + length - SNAPSHOT.length;
        while (from >= start && matched < SNAPSHOT.length && buffer[from + matched] == SNAPSHOT[matched]) {
            matched++;
        }
        return matched == SNAPSHOT.length;
    }

    private boolean fill() throws IOException {
        filled -= start;
        System.arraycopy(buffer, start, buffer, 0, filled);
        start = 0;
        if (filled == buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * filled);
        }
        int count = input.read(buffer, filled, buffer.length - filled);
        filled += Math.max(count, 0);
        return count > 0;
    }
}
