package tiltyard;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** All that a bot knows. */
public final class Turn {
    /** The game's name. */
    public final String game;
    /** This bot's seat, from 0. */
    public final int seat;
    /** How many seats there are. */
    public final int seats;
    /** What the game told this seat at the start. */
    public final Json setup;
    /** The [params] of bot.toml. */
    public final Json params;
    /** A generator seeded for this match, so that the same seed gives the same match. */
    public final Rng rng;
    /** The CPU time that each turn adds to the bank. */
    public final int turnMs;
    /** How many of this bot's turns have gone before. */
    public final int number;
    /** The CPU time in the bank. */
    public final int clockMs;
    /** What this seat sees now. */
    public final Json view;
    /** The legal actions; empty where actions are free-form. */
    public final List<Json> legal;

    final StringBuilder notes = new StringBuilder(0);
    final List<List<Object>> drawing = new ArrayList<>();
    final Json start;
    /** As JSON text; null where there is none. */
    final byte[] snapshot;

    Turn(Json start, Rng rng, Json message, byte[] snapshot) {
        this.start = start;
        this.snapshot = snapshot;
        this.game = start.get("game").asString();
        this.seat = start.get("seat").asInt();
        this.seats = start.get("seats").asInt();
        this.setup = start.get("setup");
        this.params = start.get("params");
        this.rng = rng;
        this.turnMs = start.get("turn_ms").asInt();
        this.number = message.has("number") ? message.get("number").asInt() : 0;
        this.clockMs = message.has("clock_ms") ? message.get("clock_ms").asInt() : 0;
        this.view = message.has("view") ? message.get("view") : new Json(null);
        this.legal = message.has("legal") ? message.get("legal").asList() : List.of();
    }

    /** Returns a private copy of the game as it stands, with chance of its own. */
    public Fork fork() {
        if (snapshot == null) {
            throw new IllegalStateException("there is no fork here: only act has one, and not in every game");
        }
        return new Fork(snapshot);
    }

    /** Keeps a short remark beside this turn in the replay. */
    public void note(Object text) {
        notes.append(notes.length() == 0 ? "" : "\n").append(text);
    }

    /** Marks a point on the field, for this turn in the viewer. The colour may be null. */
    public void drawPoint(double x, double y, String color) {
        draw("point", x, y, color);
    }

    /** Draws a line on the field, for this turn in the viewer. The colour may be null. */
    public void drawLine(double x1, double y1, double x2, double y2, String color) {
        draw("line", x1, y1, x2, y2, color);
    }

    /** Writes on the field, for this turn in the viewer. The colour may be null. */
    public void drawText(double x, double y, Object text, String color) {
        String words = String.valueOf(text);
        draw("text", x, y, words.substring(0, Math.min(200, words.length())), color);
    }

    private void draw(Object... shape) {
        // Far more would make the answer too long to be read.
        if (drawing.size() < 1000) {
            drawing.add(Arrays.asList(shape));
        }
    }
}
