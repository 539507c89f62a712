// The time line: a chart of who is ahead, marks where things went wrong, and the slider over both.

/** @import { Game, Mark, Match } from "web/types" */
/** @import { Coach } from "web/viewer/coach.js" */
/** @import { Playhead } from "web/viewer/playhead.js" */
import { fill, h, svg, write } from "web/dom.js";
import { latest } from "web/viewer/reel.js";
import { number } from "web/words.js";

/** The chart's width, in columns. Its height is 100. */
const COLUMNS = 400;
const LINES_SHOWN = 8;
/** Marks nearer than this share of the line would hide each other. */
const MARK_GAP = 1 / 40;
const SIGNS = { fault: "!", skipped: "z", forfeit: "×", setback: "?" };

/** @typedef {{ frame: number, seat: number, kind: keyof typeof SIGNS, onclick: () => void }} Pin */

/** @type {(changes: [number, number][], frame: number) => number} */
const standingAt = (changes, frame) => changes[latest(changes, frame, ([at]) => at)]?.[1] ?? 0;

/** @type {(values: number[], height: (value: number) => number) => string} */
const trace = (values, height) =>
  values
    .map((value, index) => `${(index / (values.length - 1)) * COLUMNS} ${height(value).toFixed(1)}`)
    .join("L");

/** For two seats: the gap between them, above the middle where the first is ahead.
 * @type {(series: number[][], colors: string[]) => SVGElement[]} */
function gapChart([first, second], colors) {
  const gaps = first.map((value, index) => value - second[index]);
  const most = Math.max(1e-9, ...gaps.map(Math.abs));
  const areas = [Math.max, Math.min].map((side, seat) => {
    const outline = trace(gaps, (gap) => 50 - (46 * side(gap, 0)) / most);
    return svg("path", { class: "area", d: `M0 50L${outline}L${COLUMNS} 50z`, "--seat": colors[seat] });
  });
  return [...areas, svg("path", { class: "line", d: `M0 50H${COLUMNS}`, "--seat": "var(--edge)" })];
}

/** For a crowd: a line each for those who end best.
 * @type {(series: number[][], colors: string[]) => SVGElement[]} */
function lineChart(series, colors) {
  const best = [...series.entries()]
    .sort(([, a], [, b]) => b[b.length - 1] - a[a.length - 1])
    .slice(0, LINES_SHOWN);
  const values = best.flatMap(([, line]) => line);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return best.reverse().map(([seat, line]) => {
    const outline = trace(line, (value) => 96 - (92 * (value - least)) / (most - least || 1));
    return svg("path", { class: "line", d: `M${outline}`, "--seat": colors[seat] });
  });
}

export class Timeline {
  #drawnFor = "";
  /** @type {Coach | undefined} */
  #coach;

  /** @param {Game} game @param {Playhead} playhead @param {string[]} colors */
  constructor(game, playhead, colors) {
    this.game = game;
    this.playhead = playhead;
    this.colors = colors;
    this.chart = svg("svg", {
      viewBox: `0 0 ${COLUMNS} 100`,
      preserveAspectRatio: "none",
      "aria-hidden": "true",
    });
    this.marks = h("div", { class: "marks" });
    this.lead = h("span", { class: "lead" });
    this.slider = h("input", { type: "range", min: 0, "aria-label": "Time line" });
    this.slider.addEventListener("input", () => playhead.seek(this.slider.valueAsNumber));
    const { seats } = playhead.reel.match;
    /** Bystanders win nothing, so they are not ahead either. */
    this.contenders = [...seats.keys()].filter((seat) => seat === 0 || !seats[seat].bystander);
    const sides =
      this.contenders.length === 2
        ? this.contenders.map((seat) => h("span", { class: "side" }, seats[seat].name))
        : [];
    this.element = h(
      "div",
      { class: "timeline" },
      h("div", { class: "legend" }, h("span", {}, `Who is ahead: ${game.measure}`), this.lead),
      h(
        "div",
        { class: "chart" },
        this.chart,
        h("div", { class: "sides", "aria-hidden": "true" }, ...sides),
        this.slider,
      ),
      this.marks,
    );
  }

  /** From the next update, marks the moments that the coach now shows.
   * @param {Coach} coach */
  heed(coach) {
    this.#coach = coach;
    this.#drawnFor = "";
  }

  update() {
    const { frame, reel } = this.playhead;
    const { match } = reel;
    if (this.#drawnFor !== `${match.take} ${match.frames}`) this.#draw(match);
    this.slider.value = String(frame);
    this.slider.setAttribute("aria-valuetext", `${this.game.unit} ${frame} of ${reel.last}`);
    const standings = this.contenders.map((seat) => ({
      seat,
      value: standingAt(match.standings[seat], frame),
    }));
    const [best, next = best] = standings.sort((a, b) => b.value - a.value);
    const gap = Math.round(10 * (best.value - next.value)) / 10;
    write(this.lead, gap > 0 ? `${match.seats[best.seat].name} by ${number(gap)}` : "level");
  }

  /** @param {Match} match */
  #draw(match) {
    this.#drawnFor = `${match.take} ${match.frames}`;
    const last = match.frames - 1;
    this.slider.max = String(last);
    const columns = Math.max(1, Math.min(COLUMNS, last));
    const frames = Array.from({ length: columns + 1 }, (_, column) => Math.round((column / columns) * last));
    const series = this.contenders.map((seat) =>
      frames.map((frame) => standingAt(match.standings[seat], frame)),
    );
    const colors = this.contenders.map((seat) => this.colors[seat]);
    fill(this.chart, ...(series.length === 2 ? gapChart : lineChart)(series, colors));

    const shown = this.#gravestFirst(match).reduce(
      (kept, mark) =>
        kept.every(({ frame }) => Math.abs(frame - mark.frame) > last * MARK_GAP) ? [...kept, mark] : kept,
      /** @type {Pin[]} */ ([]),
    );
    const buttons = shown
      .sort((a, b) => a.frame - b.frame)
      .map(({ frame, seat, kind, onclick }) => {
        const title = `${match.seats[seat].name}: ${kind} at ${this.game.unit.toLowerCase()} ${frame}`;
        return h(
          "button",
          { class: kind, title, "aria-label": title, "--at": frame / (last || 1), onclick },
          SIGNS[kind],
        );
      });
    fill(this.marks, ...buttons);
  }

  /** @param {Match} match @returns {Pin[]} */
  #gravestFirst(match) {
    const coach = this.#coach;
    /** @param {Mark["kind"]} kind */
    const troubles = (kind) =>
      match.marks
        .filter((mark) => mark.kind === kind)
        .map((mark) => ({ ...mark, onclick: () => this.playhead.seek(mark.frame) }));
    /** @type {Pin[] | undefined} */
    const lessons = coach?.review.moments.map((lesson) => ({
      frame: lesson.frame,
      seat: coach.review.seat,
      kind: "setback",
      onclick: () => coach.show(lesson),
    }));
    return [...troubles("forfeit"), ...troubles("fault"), ...troubles("skipped"), ...(lessons ?? [])];
  }
}
