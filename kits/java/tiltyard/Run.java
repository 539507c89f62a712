package tiltyard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;

/** Speaks the protocol for a class that implements {@link Bot}. */
final class Run {
    private static final int FRAMES_SHOWN = 12;

    private final OutputStream answers = new FileOutputStream(FileDescriptor.out);
    private final PrintStream log = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    /** Given up when memory runs out, so that there is room to say so. */
    private byte[] reserve = new byte[256 << 10];
    private Json start;
    private Rng rng;
    private Bot bot;
    /** An exception in onTell, which goes with the next answer. */
    private String tellFault;

    private Run() {}

    /** Plays one match as the class that the argument names. */
    public static void main(String[] args) throws IOException {
        new Run().play(args[0]);
        // The bot's threads are not waited for.
        Runtime.getRuntime().halt(0);
    }

    private void play(String botClass) throws IOException {
        // The bot gets an empty input, and an output that is its log.
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        System.setIn(InputStream.nullInputStream());
        System.setOut(log);
        System.setErr(log);
        for (String line; (line = requests.readLine()) != null; ) {
            String type = "";
            try {
                Json message = Json.parse(line);
                type = message.get("type").asString();
                handle(type, message, botClass);
            } catch (Throwable error) {
                String trace = log(error);
                if (type.equals("tell") || type.equals("end")) {
                    tellFault = trace;
                } else {
                    StringBuilder answer = Json.write(trace, new StringBuilder("{\"fault\":"));
                    send(answer.append(",\"memory\":").append(trace.contains("OutOfMemoryError")).append('}'));
                }
            }
        }
    }

    private void handle(String type, Json message, String botClass) throws Exception {
        if (type.equals("turn")) {
            Turn turn = new Turn(start, rng, message);
            StringBuilder answer = Json.write(bot.act(turn), new StringBuilder("{\"action\":"));
            if (turn.notes.length() > 0) {
                Json.write(turn.notes.substring(0, Math.min(1000, turn.notes.length())), answer.append(",\"note\":"));
            }
            if (tellFault != null) {
                Json.write(tellFault, answer.append(",\"tell_fault\":"));
                tellFault = null;
            }
            send(answer.append('}'));
        } else if (type.equals("tell")) {
            bot.onTell(new Turn(start, rng, message));
        } else if (type.equals("start")) {
            start = message;
            rng = new Rng(message.get("seed").asLong());
            Constructor<?> constructor = Class.forName(botClass).getDeclaredConstructor();
            constructor.setAccessible(true);
            bot = (Bot) constructor.newInstance();
            bot.onStart(new Turn(start, rng, message));
            send(new StringBuilder("{\"ready\":true}"));
        } else if (type.equals("end")) {
            bot.onEnd(message.get("scores"));
        }
    }

    private void send(StringBuilder answer) throws IOException {
        answers.write(answer.append('\n').toString().getBytes(UTF_8));
    }

    /** Logs the stack trace, without the kit's own frames, and returns it. */
    private String log(Throwable error) {
        if (error instanceof OutOfMemoryError) {
            reserve = null;
        }
        boolean wrapped = error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError;
        Throwable cause = wrapped && error.getCause() != null ? error.getCause() : error;
        StringBuilder text = new StringBuilder();
        for (int depth = 0; cause != null && depth < 4; depth++, cause = cause.getCause()) {
            describe(cause, text.append(depth == 0 ? "" : "Caused by: "));
        }
        log.print(text);
        return text.toString();
    }

    private static void describe(Throwable error, StringBuilder text) {
        String headline = error.toString();
        text.append(headline, 0, Math.min(1000, headline.length())).append('\n');
        int shown = 0;
        for (StackTraceElement frame : error.getStackTrace()) {
            String owner = frame.getClassName();
            if (owner.equals("tiltyard.Run") || owner.startsWith("jdk.internal.reflect") || shown++ == FRAMES_SHOWN) {
                break;
            }
            text.append("\tat ").append(frame).append('\n');
        }
    }
}
