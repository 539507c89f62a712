// The buttons and keys that move through a match.

/** @import { Game } from "web/types" */
/** @import { Playhead } from "web/viewer/playhead.js" */
import { fill, h, icon, write } from "web/dom.js";
import { SPEEDS } from "web/viewer/playhead.js";
import { number } from "web/words.js";

const WORDS = { play: "Play", pause: "Pause", step: "Step forward", start: "To the start" };
const KEYS = [
  ["Space or P", "Play or pause"],
  ["← → or , .", "Step back or forward"],
  ["Shift ← →", "Jump a twentieth"],
  ["Home, End", "To the start or the end"],
  ["− +", "Slower or faster"],
];

/** @param {number} speed */
const speedName = (speed) => (speed < 1 ? `1/${Math.round(1 / speed)}×` : `${speed}×`);

/** The address of this page at a frame.
 * @param {number} frame */
function addressAt(frame) {
  const page = location.hash.slice(1).replace(/\/?turn=\d*$/, "");
  return `#${page && `${page}/`}turn=${frame}`;
}

/** The frame that the address names, if any. */
export function linkedFrame() {
  const digits = /turn=(\d+)$/.exec(location.hash)?.[1];
  return digits === undefined ? null : Number(digits);
}

export class Controls {
  /** @param {Game} game @param {Playhead} playhead */
  constructor(game, playhead) {
    this.game = game;
    this.playhead = playhead;
    this.toggle = h("button", { class: "primary", onclick: () => playhead.toggle() });
    this.counter = h("span", { class: "counter" });
    this.speed = h(
      "select",
      { "aria-label": "Speed" },
      ...SPEEDS.map((speed) => h("option", {}, speedName(speed))),
    );
    this.speed.addEventListener("change", () => playhead.setSpeed(SPEEDS[this.speed.selectedIndex]));
    this.link = h("a", { onclick: (event) => this.#copyLink(event) });
    this.extras = h("span", { class: "extras" });
    this.letters = h("input", { type: "checkbox", checked: true });
    const keys = KEYS.flatMap(([key, job]) => [h("dt", {}, key), h("dd", {}, job)]);
    this.element = h(
      "div",
      { class: "controls" },
      h(
        "span",
        { class: "transport" },
        this.#name(h("button", { onclick: () => playhead.seek(0) }), "start"),
        h(
          "button",
          { "aria-label": "Step back", onclick: () => playhead.seek(playhead.frame - 1) },
          icon("back"),
        ),
        this.toggle,
        this.#name(h("button", { onclick: () => playhead.step() }), "step"),
        h("button", { "aria-label": "To the end", onclick: () => playhead.seek(Infinity) }, icon("end")),
      ),
      this.speed,
      this.counter,
      this.extras,
      !playhead.reel.match.live && this.link,
      h(
        "details",
        { class: "keys" },
        h("summary", {}, "Keys"),
        h("div", {}, h("dl", {}, ...keys), h("label", {}, this.letters, " Use letter, digit and sign keys")),
      ),
    );
  }

  update() {
    const { frame, playing, reel, speed } = this.playhead;
    const job = playing ? "pause" : "play";
    if (this.toggle.dataset.job !== job) this.#name(this.toggle, job);
    this.speed.selectedIndex = SPEEDS.indexOf(speed);
    write(this.counter, `${this.game.unit} ${number(frame)} of ${number(reel.last)}`);
    this.link.href = addressAt(frame);
    write(this.link, "Link to here");
  }

  /** Keys that type something can be turned off, as dictation would press them.
   * @param {string} key */
  heeds(key) {
    return this.letters.checked || key.trim().length !== 1;
  }

  /** Obeys a key, unless the element in focus has its own use for it.
   * @param {string} key @param {KeyboardEvent} event */
  press(key, event) {
    const { playhead } = this;
    const target = /** @type {Element} */ (event.target);
    if (target.matches("select") || (key === " " && target.matches("button, summary, [type=checkbox]")))
      return;
    const leap = Math.ceil(playhead.reel.last / 20);
    const back = () => playhead.seek(playhead.frame - (event.shiftKey ? leap : 1));
    const forward = () => (event.shiftKey ? playhead.seek(playhead.frame + leap) : playhead.step());
    /** @type {Record<string, () => void>} */
    const jobs = {
      " ": () => playhead.toggle(),
      p: () => playhead.toggle(),
      ArrowLeft: back,
      ",": back,
      ArrowRight: forward,
      ".": forward,
      Home: () => playhead.seek(0),
      End: () => playhead.seek(Infinity),
      "-": () => playhead.shiftSpeed(-1),
      "+": () => playhead.shiftSpeed(1),
      "=": () => playhead.shiftSpeed(1),
    };
    if (!Object.hasOwn(jobs, key)) return;
    event.preventDefault();
    jobs[key]();
  }

  /** @param {HTMLElement} button @param {keyof WORDS} job */
  #name(button, job) {
    const word = this.game.words?.[job];
    button.dataset.job = job;
    button.setAttribute("aria-label", word ?? WORDS[job]);
    fill(button, icon(job), word);
    return button;
  }

  /** @param {MouseEvent} event */
  async #copyLink(event) {
    event.preventDefault();
    this.playhead.pause();
    history.replaceState(null, "", addressAt(this.playhead.frame));
    const copied = await navigator.clipboard?.writeText(location.href).then(
      () => true,
      () => false,
    );
    requestAnimationFrame(() => write(this.link, copied ? "Link copied" : "Link is in the address bar"));
  }
}
