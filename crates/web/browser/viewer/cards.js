// A card for each bot: its figures, its clock, and what it had to say at this turn.

/** @import { Gauge, Match, Moment, Picture, Turn } from "web/types" */
import { fill, h } from "web/dom.js";
import { clamp } from "web/paint.js";
import { shield } from "web/shield.js";
import { count, milliseconds, number } from "web/words.js";

/** @param {Gauge} gauge */
const gaugeRow = ({ label, value, most, text }) =>
  h(
    "div",
    { class: "gauge" },
    h("span", {}, label),
    h("span", { class: "meter", "--share": clamp(value / most) }),
    h("b", {}, text ?? number(value)),
  );

/** @type {(turn: Turn | undefined, match: Match) => HTMLElement | undefined} */
function clock(turn, match) {
  if (turn?.used_us === undefined) return undefined;
  const used = turn.skipped ? "Skipped, to pay off its debt of time" : `Used ${milliseconds(turn.used_us)}`;
  const bank = turn.bank_us ?? 0;
  const most = (match.clock?.bank_ms ?? 0) * 1000;
  return h(
    "div",
    { class: "clock" },
    most > 0 && gaugeRow({ label: "Time bank", value: bank, most, text: milliseconds(bank) }),
    h("p", {}, used),
  );
}

/** @type {(kind: string, texts: string[] | undefined) => HTMLElement | undefined} */
const remark = (kind, texts) =>
  texts &&
  h("div", { class: `remark ${kind.toLowerCase()}` }, h("b", {}, kind), h("pre", {}, texts.join("\n")));

class Card {
  #said = "";

  /** @param {Match} match @param {number} seat @param {string} color */
  constructor(match, seat, color) {
    this.match = match;
    this.seat = seat;
    const { name, alias, place, bystander } = match.seats[seat];
    const role = place ?? (bystander ? "bystander" : null);
    this.figures = h("div", { class: "figures" });
    this.talk = h("div", { class: "talk", tabindex: 0, role: "group", "aria-label": `What ${name} said` });
    this.talk.hidden = true;
    this.element = h(
      "section",
      { class: "card seat", "--seat": color },
      h(
        "h2",
        {},
        shield(name),
        h("bdi", {}, name, alias && ` as “${alias}”`),
        role && h("span", { class: "place" }, role),
      ),
      this.figures,
      this.talk,
    );
  }

  /** @param {Picture} picture @param {Moment} moment @param {number} frame */
  update(picture, { scene, turns }, frame) {
    const { match, seat } = this;
    const turn = turns[seat];
    fill(this.figures, ...(picture.gauges?.(scene, seat) ?? []).map(gaugeRow), clock(turn, match));

    const isOut = match.marks.some(
      (mark) => mark.kind === "forfeit" && mark.seat === seat && mark.frame <= frame,
    );
    const end = match.result?.seats[seat];
    const forfeit = isOut && end?.forfeit ? [`${end.forfeit.kind}: ${end.forfeit.message}`] : undefined;
    const total =
      frame === match.frames - 1 && end?.faults ? [`${count(end.faults, "fault")} in all`] : undefined;
    const said = { Forfeit: forfeit, Fault: turn?.faults, Faults: total, Note: turn?.notes, Log: turn?.log };
    if (JSON.stringify(said) === this.#said) return;
    this.#said = JSON.stringify(said);
    fill(this.talk, ...Object.entries(said).map(([kind, texts]) => remark(kind, texts)));
    // Once it has been needed it keeps its room, so that the page does not jump at every turn.
    this.talk.hidden &&= this.talk.childElementCount === 0;
  }
}

/** Both cards of a duel, or of a crowd the one in focus. */
export class Cards {
  element = h("div", { class: "cards" });
  /** @type {Card[]} */
  #shown = [];

  /** @param {Match} match @param {string[]} colors */
  constructor(match, colors) {
    this.match = match;
    this.colors = colors;
    this.#show(match.seats.length === 2 ? [0, 1] : [0]);
  }

  /** @param {number} seat */
  focus(seat) {
    if (this.match.seats.length !== 2) this.#show([seat]);
  }

  /** @param {Picture} picture @param {Moment} moment @param {number} frame */
  update(picture, moment, frame) {
    this.#shown.forEach((card) => card.update(picture, moment, frame));
  }

  /** @param {number[]} seats */
  #show(seats) {
    this.#shown = seats.map((seat) => new Card(this.match, seat, this.colors[seat]));
    fill(this.element, ...this.#shown.map((card) => card.element));
  }
}
