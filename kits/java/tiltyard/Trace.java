package tiltyard;

import java.lang.reflect.InvocationTargetException;

/** Stack traces without the frames of the kit, or of a course's classes whose names begin with Tiltyard. */
final class Trace {
    private static final int FRAMES_SHOWN = 12;

    private Trace() {}

    static String of(Throwable error) {
        boolean wrapped = error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError;
        Throwable cause = wrapped && error.getCause() != null ? error.getCause() : error;
        StringBuilder text = new StringBuilder();
        for (int depth = 0; cause != null && depth < 4; depth++, cause = cause.getCause()) {
            String headline = cause.toString();
            text.append(depth == 0 ? "" : "Caused by: ").append(headline, 0, Math.min(1000, headline.length()));
            describe(cause.getStackTrace(), 0, text.append('\n'));
        }
        return text.toString();
    }

    private static StringBuilder describe(StackTraceElement[] frames, int first, StringBuilder text) {
        for (int index = first, shown = 0; index < frames.length && shown < FRAMES_SHOWN; index++) {
            String owner = frames[index].getClassName();
            if (owner.equals("tiltyard.Run") || owner.startsWith("jdk.internal.reflect")) {
                break;
            }
            if (!owner.startsWith("tiltyard.") && !owner.startsWith("Tiltyard", owner.lastIndexOf('.') + 1)) {
                text.append("\tat ").append(frames[index]).append('\n');
                shown++;
            }
        }
        return text;
    }

    /** A shutdown hook that logs where System.exit was called. The kit's own way out runs no hooks. */
    static final class OfExit extends Thread {
        @Override
        public void run() {
            for (StackTraceElement[] frames : Thread.getAllStackTraces().values()) {
                for (int index = 0; index < frames.length; index++) {
                    if (frames[index].toString().contains("java.lang.System.exit(")) {
                        System.err.print(describe(frames, index + 1, new StringBuilder("System.exit was called\n")));
                    }
                }
            }
        }
    }
}
