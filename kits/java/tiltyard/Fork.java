package tiltyard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;

/**
 * A private copy of the game, from {@link Turn#fork}. It is stepped one choice at a time. Seats
 * that choose at once take turns here, yours first, and see nothing of each other's choices.
 */
public final class Fork implements Cloneable {
    /** Used only under this fork's lock, and while its bond is kept from being collected. */
    private final long handle;
    private final Object bond;
    /** The seat and its legal actions as the rules gave them, and the same parsed, if yet wanted. */
    private byte[] choiceText;
    private Json choice;

    Fork(byte[] snapshot) {
        this(Sim.fork(snapshot), null);
        move("choice");
    }

    private Fork(long handle, byte[] choiceText) {
        if (handle == 0) {
            throw new IllegalStateException("the forward model cannot read this turn's snapshot");
        }
        this.handle = handle;
        this.choiceText = choiceText;
        this.bond = Sim.watch(handle);
    }

    /** Returns whether the game has ended. */
    public boolean over() {
        return seat() < 0;
    }

    /** Returns the seat that chooses next, or -1 once the game is over. */
    public int seat() {
        Json seat = choice().get(0);
        return seat.isNull() ? -1 : seat.asInt();
    }

    /** Returns that seat's legal actions; none where actions are free-form. */
    public List<Json> legal() {
        Json legal = choice().get(1);
        return legal.isNull() ? new ArrayList<>() : legal.asList();
    }

    /** Returns what the seat that chooses next sees; once the game is over, what you see. */
    public Json view() {
        return Json.parse(ask("view"));
    }

    /** Returns each seat's score, were the game to end now. */
    public double[] scores() {
        Json list = Json.parse(ask("scores"));
        double[] scores = new double[list.size()];
        for (int seat = 0; seat < scores.length; seat++) {
            scores[seat] = list.get(seat).asDouble();
        }
        return scores;
    }

    /** Makes the next seat's choice. An illegal one throws IllegalArgumentException, and changes nothing. */
    public void step(Object action) {
        move(Json.write(action, new StringBuilder()).toString());
    }

    /** Plays to the end at random, far faster than a loop can, and returns the scores. */
    public double[] playOut() {
        move("play_out");
        return scores();
    }

    /** Returns a copy, with chance of its own. */
    @Override
    public synchronized Fork clone() {
        long copy = Sim.copy(handle);
        Reference.reachabilityFence(bond);
        return new Fork(copy, choiceText);
    }

    private void move(String request) {
        choiceText = ask(request);
        choice = null;
    }

    private synchronized byte[] ask(String request) {
        byte[] reply = Sim.ask(handle, request.getBytes(UTF_8));
        Reference.reachabilityFence(bond);
        if (reply[0] == '!') {
            throw new IllegalArgumentException(new String(reply, 1, reply.length - 1, UTF_8));
        }
        return reply;
    }

    private Json choice() {
        if (choice == null) {
            choice = Json.parse(choiceText);
        }
        return choice;
    }
}
