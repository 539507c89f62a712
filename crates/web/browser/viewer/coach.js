// The coach's card: one seat's costliest moments, each a way to its place in the match.

/** @import { Game, Lesson, Review } from "web/types" */
/** @import { Playhead } from "web/viewer/playhead.js" */
import { fill, h } from "web/dom.js";

export class Coach {
  /** @type {Map<Lesson, HTMLElement>} */
  #entries = new Map();

  /**
   * @param {Game} game @param {Playhead} playhead @param {Review[]} reviews
   * @param {() => void} onChange called when another seat is chosen
   */
  constructor(game, playhead, reviews, onChange) {
    const { seats, result } = playhead.reel.match;
    const score = (/** @type {Review} */ { seat }) => result?.seats[seat].score ?? 0;
    this.game = game;
    this.playhead = playhead;
    /** At first, whoever has most to learn. */
    this.review = reviews.reduce((worst, one) => (score(one) < score(worst) ? one : worst));
    this.body = h("div");
    const option = (/** @type {Review} */ one) => {
      const { name, place } = seats[one.seat];
      return h("option", { selected: one === this.review }, place ? `${name} (${place})` : name);
    };
    const chooser = h("select", { "aria-label": "The bot to coach" }, ...reviews.map(option));
    chooser.addEventListener("change", () => {
      this.review = reviews[chooser.selectedIndex];
      this.#list();
      onChange();
    });
    this.element = h(
      "details",
      { class: "card coach" },
      h("summary", {}, "Coach: what cost most"),
      reviews.length > 1 && chooser,
      this.body,
    );
    this.#list();
  }

  /** Goes to a moment, and brings its words into sight.
   * @param {Lesson} lesson */
  show(lesson) {
    this.playhead.seek(lesson.frame);
    this.element.open = true;
    this.#entries.get(lesson)?.scrollIntoView({ block: "nearest" });
  }

  update() {
    for (const [{ frame }, entry] of this.#entries)
      entry.ariaCurrent = frame === this.playhead.frame ? "step" : null;
  }

  #list() {
    const { moments, facts } = this.review;
    /** @param {Lesson} lesson */
    const entry = (lesson) => {
      const words = h("span", {}, h("b", {}, `${this.game.unit} ${lesson.frame}. `), lesson.words);
      return h("li", {}, h("button", { onclick: () => this.show(lesson) }, words));
    };
    this.#entries = new Map(moments.map((lesson) => [lesson, entry(lesson)]));
    fill(
      this.body,
      moments.length > 0 ? h("ol", {}, ...this.#entries.values()) : h("p", {}, "No moment stands out."),
      ...facts.map(({ words }) => h("p", {}, words)),
    );
  }
}
