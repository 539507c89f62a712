// Following a match that is being played, and sending a person's orders to it.

/** @import { Picture } from "web/types" */
/** @import { Playhead } from "web/viewer/playhead.js" */
import { load, send } from "web/data.js";
import { h, write } from "web/dom.js";

/** How often to ask for news while bots are at work, and while nothing is due. */
const BUSY_MS = 100;
const IDLE_MS = 1000;
/** After a stall the game catches up by this much at most, and otherwise just runs slower. */
const CATCH_UP_SECONDS = 0.1;

export class Live {
  /** @type {(object | string)[]} */
  #orders = [];
  /** The steps that are due in a game that runs by itself. */
  #owed = 0;
  #checked = performance.now();
  #wake = () => {};
  #offered = "";

  /** @param {Playhead} playhead @param {Picture} picture */
  constructor(playhead, picture) {
    this.playhead = playhead;
    this.picture = picture;
    this.status = h("b", { role: "status" });
    this.rewind = h("button", { onclick: () => this.#rewind() }, "Play on from here");
    this.resign = h("button", { onclick: () => this.#order("resign") }, "Resign");
    const plays = this.#match.person !== null;
    const words = h("p", {}, this.status, plays && h("span", {}, picture.hint));
    this.element = h("div", { class: "live" }, words, plays && this.rewind, plays && this.resign);
  }

  get #match() {
    return this.playhead.reel.match;
  }

  /** Whether the person's keys and clicks steer the game now, and do not move through its past. */
  get steers() {
    return this.playhead.keepsUp && !this.#match.result;
  }

  /** @param {unknown} action */
  choose(action) {
    this.playhead.play();
    this.#order({ act: [action] });
  }

  update() {
    const { asked, notice, person, result } = this.#match;
    const { frame, playing, isAtEnd, keepsUp } = this.playhead;
    const isDue = asked !== null && isAtEnd && this.#orders.length === 0;
    const offer = isDue ? `${this.#match.take} ${frame}` : "";
    if (offer !== this.#offered) this.picture.offer?.(isDue ? (asked.legal ?? []) : []);
    this.#offered = offer;
    this.rewind.disabled = playing || keepsUp;
    this.resign.disabled = result !== null;

    let status = isDue ? "Your turn." : "Waiting…";
    if (result) status = "The match is over.";
    else if (person === null) status = "The match is being played.";
    else if (!keepsUp) status = "You are looking back.";
    else if (this.picture.act) status = playing ? "Playing. P pauses." : "Paused: make a move, or press P.";
    write(this.status, notice ?? status);
  }

  /** Keeps the reel up to date, one request at a time.
   * @param {AbortSignal} signal */
  async follow(signal) {
    const { playhead } = this;
    const { reel } = playhead;
    while (!signal.aborted && !(this.#match.result && this.#match.person === null)) {
      const { take, frames } = this.#match;
      const order = this.#orders[0] ?? this.#stepsDue();
      const news = await (order
        ? send({ take, frames, order })
        : load(`${reel.path}/since/${take}/${frames}`));
      if (order === this.#orders[0]) this.#orders.shift();
      reel.extend(news);
      if (news.take !== take || (playhead.keepsUp && !playhead.playing)) playhead.seek(reel.last);
      if (playhead.keepsUp && this.picture.act)
        playhead.position = Math.max(playhead.position, reel.last - 1);
      playhead.changed();
      await this.#rest();
    }
  }

  /** Whether the game is to go on by itself. */
  get #runs() {
    return Boolean(this.picture.act) && this.steers && this.playhead.playing;
  }

  #stepsDue() {
    const rate = this.playhead.pace * this.playhead.speed;
    const now = performance.now();
    const owed = Math.min(this.#owed + ((now - this.#checked) / 1000) * rate, 1 + CATCH_UP_SECONDS * rate);
    [this.#owed, this.#checked] = [this.#runs ? owed : 1, now];
    if (!this.#runs || !this.#match.asked || this.#owed < 1) return null;
    const act = Array.from({ length: Math.floor(this.#owed) }, () => this.picture.act?.());
    this.#owed %= 1;
    return { act };
  }

  /** Waits until something is due. */
  #rest() {
    const { asked, busy } = this.#match;
    const untilStep = ((1 - this.#owed) * 1000) / (this.playhead.pace * this.playhead.speed);
    let ms = busy ? BUSY_MS : IDLE_MS;
    if (this.#runs) ms = asked ? Math.max(0, untilStep + 1 - (performance.now() - this.#checked)) : 10;
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.#orders.length > 0 ? 0 : ms);
      this.#wake = () => resolve(clearTimeout(timer));
    });
  }

  /** Ends a rest, if that may now be too long. */
  nudge() {
    if (this.#runs && this.#owed >= 1) this.#wake();
  }

  /** @param {object | string} order */
  #order(order) {
    this.#orders.push(order);
    this.#wake();
    this.playhead.changed();
  }

  #rewind() {
    this.#order({ rewind: this.playhead.frame });
    // The button is about to be disabled, and the keys that follow are for the game.
    this.rewind.closest("main")?.focus();
  }
}
