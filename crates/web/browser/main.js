// The frame of every page, and which page an address shows.

/** @import { Game } from "web/types" */
import { fill, h, icon, svg } from "web/dom.js";
import { site } from "web/site/site.js";
import { viewer } from "web/viewer/viewer.js";
import { explain } from "web/words.js";

/**
 * What a page is given. Whatever it starts must stop at the signal.
 * @typedef {{ game: Game, nav: HTMLElement, signal: AbortSignal, fail: (error: unknown) => void }} Visit
 */

const root = document.documentElement;

function switchTheme() {
  const theme = getComputedStyle(root).colorScheme === "dark" ? "light" : "dark";
  root.dataset.theme = theme;
}

function switchFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else root.requestFullscreen();
}

/** @type {(game: Game, nav: HTMLElement) => HTMLElement} */
function masthead(game, nav) {
  const pennant = svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: "M4 1h2v22H4z", fill: "currentColor" }),
    svg("path", { d: "M7 3h16l-5 5 5 5H7z", class: "cloth" }),
  );
  return h(
    "header",
    { class: "masthead" },
    h("span", { class: "brand" }, pennant, "tiltyard"),
    h("span", { class: "game" }, game.title),
    nav,
    document.fullscreenEnabled &&
      h(
        "button",
        { class: "quiet wide-only", "aria-label": "Full screen", onclick: switchFullScreen },
        icon("full"),
      ),
    h(
      "button",
      { class: "quiet", "aria-label": "Switch between light and dark", onclick: switchTheme },
      icon("theme"),
    ),
  );
}

/** @param {Game} game */
export function start(game) {
  const nav = h("nav", { "aria-label": "Pages" });
  const trouble = h("p", { class: "trouble", role: "alert" });
  const main = h("main", { tabindex: -1 });
  fill(document.body, masthead(game, nav), trouble, main);

  let leave = new AbortController();
  async function show() {
    leave.abort();
    leave = new AbortController();
    const { signal } = leave;
    /** @param {unknown} error */
    const fail = (error) => void (signal.aborted || fill(trouble, explain(error)));
    const visit = { game, nav, signal, fail };
    fill(trouble);
    const opening = root.dataset.page === "tournament" ? site(visit) : viewer(visit, "match/0");
    const page = await opening.catch(fail);
    if (signal.aborted) return;
    fill(main, page ?? h("h1", {}, "Nothing to show"));
    document.title = `${main.querySelector("h1")?.textContent} · tiltyard`;
  }
  addEventListener("hashchange", async () => {
    await show();
    main.focus();
    scrollTo(0, 0);
  });
  show();
}
