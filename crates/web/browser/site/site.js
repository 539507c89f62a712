// A tournament's pages, by address. Those that show results keep up with a tournament that is running.

/** @import { Visit } from "web/main.js" */
/** @import { Overview } from "web/types" */
import { load } from "web/data.js";
import { fill, h, sleep } from "web/dom.js";
import { bot } from "web/site/bot.js";
import { bracket } from "web/site/bracket.js";
import { cross } from "web/site/cross.js";
import { projector } from "web/site/projector.js";
import { stages } from "web/site/stages.js";
import { standings } from "web/site/standings.js";
import { viewer } from "web/viewer/viewer.js";

const REFRESH_MS = 2000;
/** The section that a format has beside those of all.
 * @type {Partial<Record<Overview["format"], Record<string, string>>>} */
const OWN_SECTION = {
  knockout: { bracket: "Bracket" },
  swiss: { stages: "Rounds" },
  adaptive: { stages: "Rounds" },
  melee: { stages: "Worlds" },
};
const FOCUSABLE = "a, input, summary, [tabindex]";

/** Swaps a page for its new edition, keeping the reader's place in it.
 * @type {(holder: HTMLElement, page: HTMLElement) => void} */
function renew(holder, page) {
  const focused = document.activeElement;
  const place = [...holder.querySelectorAll(FOCUSABLE)].findIndex((element) => element === focused);
  const scrolled = [...holder.querySelectorAll(".scroller")].map((element) => element.scrollLeft);
  const open = holder.querySelector("details")?.open;
  fill(holder, page);
  holder.querySelector("details")?.toggleAttribute("open", open ?? false);
  holder.querySelectorAll(".scroller").forEach((element, index) => element.scrollTo(scrolled[index] ?? 0, 0));
  const heir = holder.querySelectorAll(FOCUSABLE)[place];
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  if (heir instanceof HTMLInputElement) heir.setSelectionRange(heir.value.length, heir.value.length);
}

/** @param {Visit} visit */
export async function site(visit) {
  const [, section = "standings", first = "", second = ""] = location.hash
    .split("/")
    .map((part) => part.replace(/[^\w-]/g, "") || undefined);
  /** @type {Overview} */
  let overview = await load("overview");
  const own = OWN_SECTION[overview.format];
  const sections = { standings: "Standings", ...own, cross: "Cross table", projector: "Projector" };
  const links = Object.entries(sections).map(([name, title]) =>
    h("a", { href: `#/${name}`, "aria-current": name === section && "page" }, title),
  );
  const isLadder = overview.format === "ladder";
  fill(visit.nav, isLadder && h("a", { href: "/" }, "Home"), ...links);
  if (section === "match") return viewer(visit, `match/${first}`);
  if (section === "projector") return projector(visit, overview);
  const [down = 0, across = 0] = first.split("-").map((digits) => Number(digits) || 0);
  const render = async () => {
    if (section === "bot") return bot(overview, first, Number(second) || 0);
    if (section === "bracket") return bracket(overview);
    if (section === "stages") return stages(overview, down);
    return section === "cross" ? cross(overview, down, across) : standings(overview, down);
  };
  const holder = h("div", {}, await render());

  async function catchUp() {
    if ((await load("edition")) === overview.edition) return;
    overview = await load("overview");
    renew(holder, await render());
  }
  async function keepUp() {
    // A class server that is restarted comes back at the same address.
    for (; !visit.signal.aborted; await sleep(REFRESH_MS)) await catchUp().catch(isLadder ? () => {} : null);
  }
  if (overview.served) keepUp().catch(visit.fail);
  return holder;
}
