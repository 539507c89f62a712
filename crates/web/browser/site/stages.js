// One round of a Swiss or adaptive tournament, or one world of a melee.

/** @import { Overview, Stage } from "web/types" */
import { load } from "web/data.js";
import { h, scroller } from "web/dom.js";
import { botLink, head, heading, medal, omissions, watch } from "web/site/parts.js";
import { tieList } from "web/site/tie.js";
import { number } from "web/words.js";

/** @type {(heat: Stage["heats"][0], title: string) => HTMLElement} */
function placings({ again, replay, placings }, title) {
  const lines = placings.map(({ bot, place, score, forfeit }) =>
    h(
      "tr",
      {},
      h("td", { class: "figure" }, medal(place)),
      h("th", { scope: "row" }, botLink(bot)),
      h("td", { class: "figure points" }, number(score)),
      h("td", { class: "figure bad" }, forfeit),
    ),
  );
  return h(
    "section",
    { class: "card" },
    h("div", { class: "heading" }, h("h2", {}, title), replay && watch(replay, "Watch")),
    again &&
      h("p", { class: "footnote" }, "Played for a late or changed bot. Only results against it count."),
    scroller(title, h("table", {}, head("#Place", "Bot", "#Score", "#Forfeit"), h("tbody", {}, ...lines))),
  );
}

/** @type {(overview: Overview, current: number) => Promise<HTMLElement>} */
export async function stages(overview, current) {
  const [unit, titles] = [overview.format === "melee" ? "World" : "Round", overview.stages];
  /** @type {Stage} */
  const { ties, heats } = titles.length > 0 ? await load(`stage/${current}`) : { ties: [], heats: [] };
  const links = titles.map((title, stage) =>
    h("a", { href: `#/stages/${stage}`, "aria-current": stage === current && "page" }, title),
  );
  /** @param {number} index */
  const title = (index) => `World ${titles[current]}${heats.length > 1 ? `, heat ${index + 1}` : ""}`;
  return h(
    "div",
    { class: "sheet" },
    heading(`${unit}s`, overview),
    links.length > 0
      ? h("nav", { class: "pills", "aria-label": `${unit}s` }, h("b", {}, unit), ...links)
      : h("p", {}, "None has been played yet."),
    ties.length > 0 && tieList(ties),
    ...heats.map((heat, index) => placings(heat, title(index))),
    omissions(overview),
  );
}
