// Stands in for a game that has no script of its own: it shows the game's shapes, or else its text picture.

/** @import { Game, Pen, Seat } from "web/types" */
/** @import { Drawing } from "web/viewer/shapes.js" */
import { fill, h } from "web/dom.js";
import { slab } from "web/paint.js";
import { paintShapes } from "web/viewer/shapes.js";

/** @typedef {string | { picture: string, drawing?: Drawing, scores: number[] }} Scene */

const [WIDTH, HEIGHT, MARGIN] = [800, 600, 30];
/** A character's width, as a share of its size. */
const NARROW = 0.61;
/** More actions than this are offered as a list. */
const MOST_BUTTONS = 16;

/** @param {Scene} scene */
const picture = (scene) => (typeof scene === "string" ? scene : scene.picture);
/** @param {unknown} action */
const words = (action) => (typeof action === "string" ? action : JSON.stringify(action));

/** @type {(pen: Pen, text: string) => void} */
function paintText(pen, text) {
  const lines = text.trimEnd().split("\n");
  const columns = lines.reduce((most, text) => Math.max(most, text.length), 1);
  const size = Math.min(
    40,
    (WIDTH - 2 * MARGIN) / (columns * NARROW),
    (HEIGHT - 2 * MARGIN) / lines.length / 1.2,
  );
  slab(pen, [0, 0, WIDTH, HEIGHT], 0, { fill: "#171b2b" });
  Object.assign(pen, { font: `${size}px monospace`, fillStyle: "#f1ecdf", textBaseline: "top" });
  lines.forEach((text, row) => pen.fillText(text, MARGIN, MARGIN + row * size * 1.2));
}

/** What a person chooses an action with.
 * @type {(legal: unknown[], pick: (action: unknown) => void) => HTMLElement[]} */
function offers(legal, pick) {
  if (legal.length <= MOST_BUTTONS)
    return legal.map((action) => h("button", { onclick: () => pick(action) }, words(action)));
  const list = h("select", { "aria-label": "Action" });
  legal.forEach((action) => list.add(h("option", {}, words(action))));
  return [list, h("button", { onclick: () => pick(legal[list.selectedIndex]) }, "Play it")];
}

/** Chooses whose card is shown, where there are too many for all.
 * @type {(seats: Seat[], focus: (seat: number) => void) => HTMLElement} */
function seatList(seats, focus) {
  const list = h("select", { "aria-label": "The seat to follow" });
  seats.forEach(({ name }, seat) => list.add(h("option", {}, `Seat ${seat}: ${name}`)));
  list.addEventListener("change", () => focus(list.selectedIndex));
  return list;
}

/** @type {Game<unknown, Scene>} */
export default {
  title: document.documentElement.dataset.game ?? "",
  unit: "Turn",
  pace: 1.5,
  mostPictures: 5,
  measure: "score",

  create({ seats, colors, person, choose, focus, redraw }) {
    const actions = h("div", { class: "offers", role: "group", "aria-label": "Your action", tabindex: -1 });
    /** @param {unknown} action */
    const pick = (action) => {
      // The buttons are about to go, and the keyboard's place should not go with them.
      actions.focus({ preventScroll: true });
      fill(actions);
      choose(action);
    };
    return {
      size: [WIDTH, HEIGHT],
      under: person === null ? undefined : actions,
      beside: seats.length > 2 ? seatList(seats, (seat) => (focus(seat), redraw())) : undefined,
      offer: (legal) => fill(actions, ...offers(legal, pick)),
      describe: picture,
      gauges: (scene, seat) =>
        typeof scene === "string"
          ? []
          : [{ label: "Score", value: scene.scores[seat], most: Math.max(1, ...scene.scores) }],
      draw: (pen, { scene }) =>
        typeof scene !== "string" && scene.drawing
          ? paintShapes(pen, [WIDTH, HEIGHT], scene.drawing, colors)
          : paintText(pen, picture(scene)),
    };
  },
};
