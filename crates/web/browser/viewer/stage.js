// The canvas: a game's picture, with the bots' own drawings on top.

/** @import { Moment, Pen, Picture, Point, Shape } from "web/types" */
import { h } from "web/dom.js";
import { disc, label, line } from "web/paint.js";

/** Bots' drawings are edged with this, so that they show on any ground. */
const EDGE = "#10131fcc";
/** And dark ones with this. */
const PALE_EDGE = "#ffffffcc";

export class Stage {
  showsDrawings = true;

  /** @param {Picture} picture @param {string[]} colors @param {() => void} redraw */
  constructor(picture, colors, redraw) {
    this.picture = picture;
    this.colors = colors;
    this.canvas = h("canvas", { role: "img", "aria-label": "The field" });
    this.pen = /** @type {Pen} */ (this.canvas.getContext("2d"));
    const [width, height] = picture.size;
    this.element = h("div", { class: "stage", "--aspect": width / height }, this.canvas, picture.over);
    new ResizeObserver(redraw).observe(this.canvas);
  }

  /** @param {(at: Point, button: number) => void} listener */
  onClick(listener) {
    this.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    this.canvas.addEventListener("pointerdown", ({ clientX, clientY, button }) => {
      const box = this.canvas.getBoundingClientRect();
      const [width, height] = this.picture.size;
      listener(
        [((clientX - box.left) / box.width) * width, ((clientY - box.top) / box.height) * height],
        button,
      );
    });
  }

  /** @param {Moment} moment */
  draw(moment) {
    const { canvas, pen, picture } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.max(1, Math.round(side * devicePixelRatio)),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(width / picture.size[0], 0, 0, height / picture.size[1], 0, 0);
    pen.clearRect(0, 0, ...picture.size);
    picture.draw(pen, moment);
    if (!this.showsDrawings) return;
    moment.turns.forEach((turn, seat) => turn?.draw?.forEach((shape) => this.#drawShape(seat, shape)));
  }

  /** @param {number} seat @param {Shape} shape */
  #drawShape(seat, shape) {
    const { pen, picture } = this;
    const unit = Math.max(...picture.size) / 450;
    /** @type {(x: number, y: number) => Point} */
    const place = (x, y) => picture.place?.(seat, x, y) ?? [x, y];
    // The canvas ignores a colour that it does not know, and gives back one that it does as #rrggbb.
    pen.fillStyle = this.colors[seat];
    pen.fillStyle = String(shape.at(-1));
    const ink = pen.fillStyle;
    const edge = /^#[0-4].[0-4]/.test(ink) ? PALE_EDGE : EDGE;
    const at = place(shape[1], shape[2]);
    if (shape[0] === "point") {
      disc(pen, at, 2.6 * unit, { fill: ink, stroke: edge, width: 0.7 * unit });
    } else if (shape[0] === "line") {
      const ends = [at, place(shape[3], shape[4])];
      line(pen, ends, { stroke: edge, width: 2.3 * unit });
      line(pen, ends, { stroke: ink, width: 1.3 * unit });
    } else {
      label(pen, shape[3], at, { size: 9 * unit, fill: ink, halo: edge });
    }
  }
}
