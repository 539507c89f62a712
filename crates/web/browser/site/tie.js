// Two bots and how it went between them, as a small card.

/** @import { Tie } from "web/types" */
import { h, icon, spoken } from "web/dom.js";
import { botLink } from "web/site/parts.js";
import { halves } from "web/words.js";

/** @type {(tie: Tie, place: number) => HTMLElement} */
function side({ sides, points, winner = null, bye }, place) {
  const own = sides[place];
  if (!own) return h("div", { class: "entry empty" }, bye ? "bye" : spoken("Not yet known"));
  const { id, name, seed } = own;
  return h(
    "div",
    { class: `entry${winner === null ? "" : winner === place ? " won" : " lost"}` },
    seed && h("small", {}, spoken("Seed "), seed),
    id ? botLink({ id, name }) : h("s", { class: "bot" }, h("bdi", {}, name), spoken(", who has left")),
    winner === place && spoken(" wins "),
    points && h("b", {}, halves(points[place])),
  );
}

/** @param {Tie} tie */
export function tieCard(tie) {
  const label = `Watch ${tie.sides.map((own) => own?.name).join(" against ")}`;
  return h(
    "div",
    { class: `tie${tie.bye ? " bye" : ""}` },
    side(tie, 0),
    side(tie, 1),
    tie.replay && h("a", { class: "play", href: `#/match/${tie.replay}`, "aria-label": label }, icon("play")),
    tie.remark && h("i", {}, tie.remark),
  );
}

/** @param {Tie[]} ties */
export const tieList = (ties) => h("ol", { class: "ties" }, ...ties.map((tie) => h("li", {}, tieCard(tie))));
