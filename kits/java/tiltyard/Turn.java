package tiltyard;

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

    Turn(Json start, Rng rng, Json message) {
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

    /** Keeps a short remark beside this turn in the replay. */
    public void note(Object text) {
        notes.append(notes.length() == 0 ? "" : "\n").append(text);
    }
}
