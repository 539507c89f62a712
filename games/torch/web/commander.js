// A person's clicks and keys, turned into commands. The clicks are those of the course's own human player.

/** @import { Pen, Point } from "web/types" */
import { h } from "web/dom.js";
import { clamp, disc, placed, shape } from "web/paint.js";
import { HEIGHT, RANGE, WIDTH } from "games/torch/web/art.js";

/** A click within the root of this from a sprite selects it. */
const NEAR = 1400;
const SIGHT_STEP = 20;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Commander {
  /** The person's sprites as last drawn.
   * @type {{ at: Point, energy: number }[]} */
  #sprites = [];
  /** @type {number | null} */
  #selected = null;
  /** @type {(string | number)[][]} */
  #commands = [];
  /** Where the keyboard aims, once it has been used.
   * @type {Point | null} */
  #sight = null;
  /** A finger has no second button. */
  #tapMoves = false;

  /** @param {(at: Point) => Point} toOwnFrame */
  constructor(toOwnFrame) {
    this.toOwnFrame = toOwnFrame;
    const modes = [false, true].map((moves) => {
      const onclick = () => {
        this.#tapMoves = moves;
        modes.forEach((mode, index) => mode.setAttribute("aria-pressed", String(index === Number(moves))));
      };
      return h("button", { "aria-pressed": String(!moves), onclick }, moves ? "A tap moves" : "A tap throws");
    });
    this.element = h("div", { class: "pad" }, ...modes);
  }

  /** @param {Point} at @param {number} button */
  click(at, button) {
    if (button !== 0) return this.#command("move", at);
    const whole = [...this.#sprites.entries()].filter(([, { energy }]) => energy >= 0);
    const distances = whole.map(
      ([
        sprite,
        {
          at: [x, y],
        },
      ]) => ({ sprite, squared: (x - at[0]) ** 2 + (y - at[1]) ** 2 }),
    );
    const nearest = distances.sort((a, b) => a.squared - b.squared).at(0);
    if (this.#selected === null || (nearest && nearest.squared < NEAR))
      this.#selected = nearest?.sprite ?? null;
    else this.#command(this.#tapMoves ? "move" : "throw", at);
  }

  /** @param {string} key @param {boolean} down */
  key(key, down) {
    if (!Object.hasOwn(ARROWS, key) && !["0", "1", "2", "m", "t"].includes(key)) return false;
    if (!down) return true;
    if ("012".includes(key)) this.#selected = Number(key);
    const [x, y] = this.#sight ?? this.#sprites[this.#selected ?? 1]?.at ?? [0, 0];
    const [across, downward] = ARROWS[key] ?? [0, 0];
    this.#sight = [clamp(x + across * SIGHT_STEP, 0, WIDTH), clamp(y + downward * SIGHT_STEP, 0, HEIGHT)];
    if ("mt".includes(key)) this.#command(key === "m" ? "move" : "throw", this.#sight);
    return true;
  }

  /** The commands given since the last step. */
  act() {
    return this.#commands.splice(0);
  }

  /** @param {Pen} pen @param {{ at: Point, energy: number }[]} sprites */
  draw(pen, sprites) {
    this.#sprites = sprites;
    if (this.#selected !== null) {
      disc(pen, sprites[this.#selected].at, 26, { stroke: "#ffffff", width: 3.5 });
      disc(pen, sprites[this.#selected].at, RANGE, { fill: "#ffffff14", stroke: "#ffffff", width: 1.5 });
    }
    if (!this.#sight) return;
    placed(pen, { at: this.#sight }, () => {
      shape(pen, "M-16 0h10M6 0h10M0-16v10M0 6v10", { stroke: "#1d2030", width: 6 });
      shape(pen, "M-16 0h10M6 0h10M0-16v10M0 6v10", { stroke: "#ffffff", width: 3 });
    });
  }

  /** @param {string} verb @param {Point} at */
  #command(verb, at) {
    if (this.#selected !== null) this.#commands.push([verb, this.#selected, ...this.toOwnFrame(at)]);
  }
}
