package tiltyard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** Speaks the protocol for a class that implements {@link Bot}. */
final class Run {
    private final OutputStream answers = new FileOutputStream(FileDescriptor.out);
    private final PrintStream log = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    /** Given up when memory runs out, so that there is room to say so. */
    private byte[] reserve = new byte[256 << 10];
    private final String botClass;
    /** The forward model's library, or null if the bot does not fork. */
    private final String rules;
    private Json start;
    private Rng rng;
    private Bot bot;
    /** An exception in onTell, which goes with the next answer. */
    private String tellFault;

    private Run(String botClass, String rules) {
        this.botClass = botClass;
        this.rules = rules;
    }

    /** Plays one match as the class that the first argument names. */
    public static void main(String[] args) throws IOException {
        new Run(args[0], args.length > 1 ? args[1] : null).play();
        // The bot's threads are not waited for.
        Runtime.getRuntime().halt(0);
    }

    private void play() throws IOException {
        // The bot gets an empty input, and an output that is its log.
        Inbox inbox = new Inbox();
        System.setIn(InputStream.nullInputStream());
        System.setOut(log);
        System.setErr(log);
        Runtime.getRuntime().addShutdownHook(new Trace.OfExit());
        while (inbox.advance()) {
            String type = "";
            try {
                Json message = Json.parse(inbox.line);
                type = message.get("type").asString();
                if (type.equals("start") && rules != null) {
                    Sim.load(rules, inbox.line);
                    inbox.hasSnapshots = !message.has("source");
                }
                handle(type, message, inbox.snapshot);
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

    private void handle(String type, Json message, byte[] snapshot) throws Exception {
        if (type.equals("turn")) {
            Turn turn = new Turn(start, rng, message, snapshot);
            StringBuilder answer = Json.write(bot.act(turn), new StringBuilder("{\"action\":"));
            if (turn.notes.length() > 0) {
                Json.write(turn.notes.substring(0, Math.min(1000, turn.notes.length())), answer.append(",\"note\":"));
            }
            if (!turn.drawing.isEmpty()) {
                Json.write(turn.drawing, answer.append(",\"draw\":"));
            }
            if (tellFault != null) {
                Json.write(tellFault, answer.append(",\"tell_fault\":"));
                tellFault = null;
            }
            send(answer.append('}'));
        } else if (type.equals("tell")) {
            bot.onTell(new Turn(start, rng, message, snapshot));
        } else if (type.equals("start")) {
            start = message;
            rng = new Rng(message.get("seed").asLong());
            bot = (Bot) Students.make(botClass);
            bot.onStart(new Turn(start, rng, message, snapshot));
            send(new StringBuilder("{\"ready\":true,\"fork\":").append(rules != null).append('}'));
        } else if (type.equals("end")) {
            bot.onEnd(message.get("scores"));
        }
    }

    private void send(StringBuilder answer) throws IOException {
        answers.write(answer.append('\n').toString().getBytes(UTF_8));
    }

    /** Logs the stack trace, and returns it. */
    private String log(Throwable error) {
        if (error instanceof OutOfMemoryError) {
            reserve = null;
        }
        String text = Trace.of(error);
        log.print(text);
        return text;
    }
}
