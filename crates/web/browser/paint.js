// Brushes for the games' drawings.

/** @import { Pen, Point } from "web/types" */

export const FONT = "Inter, system-ui, sans-serif";
export const TURN = 2 * Math.PI;

/** @type {(from: number, to: number, share: number) => number} */
export const mix = (from, to, share) => from + (to - from) * share;

/** @type {(from: Point, to: Point, share: number) => Point} */
export const between = (from, to, share) => [mix(from[0], to[0], share), mix(from[1], to[1], share)];

/** @type {(value: number, least?: number, most?: number) => number} */
export const clamp = (value, least = 0, most = 1) => Math.min(most, Math.max(least, value));

/** @param {number} share */
export const ease = (share) => clamp(share) ** 2 * (3 - 2 * clamp(share));

/** A number from 0 to 1 that looks random and is always the same, for scattering scenery.
 * @param {number} index */
export const scatter = (index) => Math.abs(Math.sin(index * 12.9898 + 4.1) * 43758.5453) % 1;

/** @typedef {{ fill?: string | CanvasGradient, stroke?: string, width?: number, alpha?: number, dash?: number[] }} Style */

/** Paints a path, or one given in SVG's notation.
 * @type {(pen: Pen, path: Path2D | string, style: Style) => void} */
export function shape(pen, path, { fill, stroke, width = 1, alpha = 1, dash }) {
  const outline = typeof path === "string" ? new Path2D(path) : path;
  pen.save();
  pen.globalAlpha *= alpha;
  if (fill) {
    pen.fillStyle = fill;
    pen.fill(outline);
  }
  if (stroke) {
    Object.assign(pen, { strokeStyle: stroke, lineWidth: width, lineCap: "round", lineJoin: "round" });
    if (dash) pen.setLineDash(dash);
    pen.stroke(outline);
  }
  pen.restore();
}

/** A circle, or with two radii an ellipse.
 * @type {(pen: Pen, at: Point, radius: number | Point, style: Style) => void} */
export function disc(pen, [x, y], radius, style) {
  const [across, down] = typeof radius === "number" ? [radius, radius] : radius;
  const path = new Path2D();
  path.ellipse(x, y, Math.max(0, across), Math.max(0, down), 0, 0, TURN);
  shape(pen, path, style);
}

/** @type {(pen: Pen, box: [number, number, number, number], radius: number, style: Style) => void} */
export function slab(pen, box, radius, style) {
  const path = new Path2D();
  path.roundRect(...box, radius);
  shape(pen, path, style);
}

/** @type {(pen: Pen, points: Point[], style: Style) => void} */
export function line(pen, points, style) {
  const path = new Path2D();
  for (const [x, y] of points) path.lineTo(x, y);
  shape(pen, path, style);
}

/** @type {(pen: Pen, box: [number, number, number, number], share: number, color: string) => void} */
export function bar(pen, [x, y, width, height], share, color) {
  slab(pen, [x - 1, y - 1, width + 2, height + 2], height, { fill: "#10131f", alpha: 0.85 });
  if (share > 0) slab(pen, [x, y, width * clamp(share), height], height, { fill: color });
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {Point} at
 * @param {{ size: number, fill: string, halo?: string, align?: CanvasTextAlign, alpha?: number, most?: number }} style
 */
export function label(pen, text, [x, y], { size, fill, halo, align = "center", alpha = 1, most }) {
  pen.save();
  pen.globalAlpha *= alpha;
  Object.assign(pen, {
    font: `700 ${size}px ${FONT}`,
    textAlign: align,
    textBaseline: "middle",
    fillStyle: fill,
  });
  if (halo) {
    Object.assign(pen, { strokeStyle: halo, lineWidth: size / 4, lineJoin: "round" });
    pen.strokeText(text, x, y, most);
  }
  pen.fillText(text, x, y, most);
  pen.restore();
}

/** Paints with the origin moved, and perhaps scaled, turned or faded.
 * @type {(pen: Pen, how: { at: Point, scale?: number | Point, angle?: number, alpha?: number }, paint: () => void) => void} */
export function placed(pen, { at, scale = 1, angle = 0, alpha = 1 }, paint) {
  const [across, down] = typeof scale === "number" ? [scale, scale] : scale;
  pen.save();
  pen.globalAlpha *= clamp(alpha);
  pen.translate(...at);
  pen.rotate(angle);
  pen.scale(across, down);
  paint();
  pen.restore();
}

/** A gradient from the top down.
 * @type {(pen: Pen, top: number, bottom: number, ...colors: string[]) => CanvasGradient} */
export function wash(pen, top, bottom, ...colors) {
  const gradient = pen.createLinearGradient(0, top, 0, bottom);
  colors.forEach((color, index) => gradient.addColorStop(index / (colors.length - 1), color));
  return gradient;
}

/** Scenery that fills the field and never changes: it is painted once for each size of canvas.
 * @type {(paint: (pen: Pen) => void) => (pen: Pen) => void} */
export function backdrop(paint) {
  const copy = Object.assign(document.createElement("canvas"), { width: 0 });
  return (pen) => {
    const { width, height } = pen.canvas;
    if (copy.width !== width || copy.height !== height) {
      const other = /** @type {Pen} */ (Object.assign(copy, { width, height }).getContext("2d"));
      other.setTransform(pen.getTransform());
      paint(other);
    }
    pen.save();
    pen.resetTransform();
    pen.drawImage(copy, 0, 0);
    pen.restore();
  };
}
