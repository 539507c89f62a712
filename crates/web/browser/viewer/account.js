// The match in words: a list of what happened, and how it ended.

/** @import { Game, Match } from "web/types" */
/** @import { Playhead } from "web/viewer/playhead.js" */
import { fill, h } from "web/dom.js";
import { latest } from "web/viewer/reel.js";
import { capital, number } from "web/words.js";

/** @param {Match} match */
export function verdict({ result, seats, person }) {
  if (!result) return null;
  const { winners, reason } = result;
  const names = winners.map((seat) => {
    const { name, place } = seats[seat];
    return place && seats.filter((other) => other.name === name).length > 1 ? `${name} (${place})` : name;
  });
  const winner = winners[0] === person ? "You win" : `${names[0]} wins`;
  const headline = names.length === 1 ? winner : names.length === 0 ? "Nobody wins" : "A draw";
  const scores = result.seats.filter((_, seat) => !seats[seat].bystander).map(({ score }) => score);
  const isPlain = scores.length !== 2 || scores.every((score) => [0, 0.5, 1].includes(score));
  const margin = isPlain
    ? ""
    : ` Score: ${scores
        .sort((a, b) => b - a)
        .map(number)
        .join(" to ")}.`;
  return { headline, detail: `${capital(reason)}.${margin}` };
}

export class Account {
  #take = 0;
  /** @type {Element | undefined} */
  #current;

  /** @param {Game} game @param {Playhead} playhead */
  constructor(game, playhead) {
    this.playhead = playhead;
    this.list = h("ol");
    this.element = h(
      "section",
      { class: "card account" },
      h("h2", {}, `${game.unit} by ${game.unit.toLowerCase()}`),
      this.list,
    );
  }

  update() {
    const { list, playhead } = this;
    const { account, take } = playhead.reel.match;
    if (take !== this.#take) fill(list);
    this.#take = take;
    for (const [frame, text] of account.slice(list.childElementCount)) {
      // Only one entry is a stop for the Tab key; the arrow keys step through the match from there.
      const entry = h(
        "button",
        { tabindex: -1, onclick: () => playhead.seek(frame) },
        h("b", {}, frame),
        " ",
        h("span", {}, text),
      );
      list.append(h("li", {}, entry));
    }
    const place = latest(account, playhead.frame, ([frame]) => frame);
    const item = list.children[Math.max(0, place)];
    if (!(item instanceof HTMLElement)) return;
    this.#current?.removeAttribute("aria-current");
    if (place >= 0) item.setAttribute("aria-current", "step");
    if (item === this.#current || !list.isConnected) return;
    this.#current?.firstElementChild?.setAttribute("tabindex", "-1");
    item.firstElementChild?.setAttribute("tabindex", "0");
    this.#current = item;
    list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
  }
}
