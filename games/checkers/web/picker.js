// Choosing a move by its squares, from the list of legal ones.

/** @import { Pen, Point } from "web/types" */
import { h } from "web/dom.js";
import { disc } from "web/paint.js";
import { SIDE, SQUARE } from "games/checkers/web/board.js";

/** "9x18x27" as [9, 18, 27].
 * @param {string} route */
export const squaresOf = (route) => route.split(/[-x]/).map(Number);

export class Picker {
  /** @type {string[]} */
  #legal = [];
  /** The squares chosen so far.
   * @type {number[]} */
  #chosen = [];
  /** Whether the keyboard's focus is to come back to the board with the next offer. */
  #hadFocus = false;

  /** @param {(square: number) => Point} centreOf @param {{ choose(route: string): void, redraw(): void }} viewer */
  constructor(centreOf, viewer) {
    this.centreOf = centreOf;
    this.viewer = viewer;
    this.buttons = Array.from({ length: 32 }, (_, index) => {
      const [x, y] = centreOf(index + 1).map((middle) => (middle - SQUARE / 2) / SIDE);
      return h("button", {
        hidden: true,
        "--x": x,
        "--y": y,
        "--side": SQUARE / SIDE,
        onclick: () => this.#pick(index + 1),
      });
    });
    this.element = h("div", { class: "squares", role: "group", "aria-label": "Your move" }, ...this.buttons);
  }

  /** @param {string[]} legal */
  offer(legal) {
    [this.#legal, this.#chosen] = [legal, []];
    this.#refresh();
  }

  /** @param {Pen} pen */
  draw(pen) {
    const ring = { stroke: "#ffffff", width: 3.5 };
    if (this.#chosen.length === 0)
      this.#starts().forEach((square) => disc(pen, this.centreOf(square), 35, ring));
    this.#chosen.forEach((square) => disc(pen, this.centreOf(square), 36, { stroke: "#8df0a4", width: 6 }));
    for (const square of this.#landings())
      disc(pen, this.centreOf(square), 13, { fill: "#8df0a4", stroke: "#12351c", width: 2.5 });
  }

  #starts() {
    return this.#legal.map((route) => squaresOf(route)[0]);
  }

  #routes() {
    return this.#legal.filter((route) =>
      this.#chosen.every((square, leg) => squaresOf(route)[leg] === square),
    );
  }

  #landings() {
    return this.#chosen.length === 0
      ? []
      : this.#routes().map((route) => squaresOf(route)[this.#chosen.length]);
  }

  /** @param {number} square */
  #pick(square) {
    this.#hadFocus = true;
    if (this.#landings().includes(square)) this.#chosen.push(square);
    else this.#chosen = this.#chosen.length === 1 && this.#chosen[0] === square ? [] : [square];
    const whole = this.#routes().find((route) => squaresOf(route).length === this.#chosen.length);
    if (!whole) return this.#refresh();
    this.offer([]);
    this.viewer.choose(whole);
  }

  #refresh() {
    const [starts, landings] = [this.#starts(), this.#landings()];
    this.buttons.forEach((button, index) => {
      const isLanding = landings.includes(index + 1);
      button.hidden = !isLanding && !starts.includes(index + 1);
      button.setAttribute("aria-label", `${isLanding ? "Move to" : "Piece on"} ${index + 1}`);
    });
    const next = landings[0] ?? starts[0];
    if (this.#hadFocus && next) {
      this.buttons[next - 1].focus({ preventScroll: true });
      this.#hadFocus = false;
    }
    this.viewer.redraw();
  }
}
