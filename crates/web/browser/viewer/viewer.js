// The page of one match: it puts the parts together, and redraws them whenever the playhead moves.

/** @import { Visit } from "web/main.js" */
/** @import { Game, Match, Moment } from "web/types" */
import { load } from "web/data.js";
import { fill, h, prefersStillness, write } from "web/dom.js";
import { Account, verdict } from "web/viewer/account.js";
import { Cards } from "web/viewer/cards.js";
import { Coach } from "web/viewer/coach.js";
import { Controls, linkedFrame } from "web/viewer/controls.js";
import { Live } from "web/viewer/live.js";
import { Playhead } from "web/viewer/playhead.js";
import { Reel } from "web/viewer/reel.js";
import { Stage } from "web/viewer/stage.js";
import { Timeline } from "web/viewer/timeline.js";

/** While a match plays, the words beside it change no more often than this. */
const WORDS_GAP_MS = 200;
/** After a hidden tab or a stall, play goes on from where it was. */
const LONGEST_TICK_MS = 250;
/** Keys that are still being hammered when a game ends must not move the viewer off its result. */
const AFTERMATH_MS = 1000;

/** The same with or without Caps Lock.
 * @param {KeyboardEvent} event */
const keyName = ({ key }) => (key.length === 1 ? key.toLowerCase() : key);

/** For seats that are named after a colour, a shade of it that shows on light and dark.
 * @type {Map<string | null, string>} */
const SHADES = new Map([
  ["red", "#dd3a34"],
  ["orange", "#e87a1e"],
  ["yellow", "#d9a406"],
  ["green", "#2ea043"],
  ["blue", "#2f6fdb"],
  ["purple", "#8a4fd6"],
]);

/** @type {(game: Game, match: Match) => string[]} */
function seatColors(game, { seats }) {
  const named = seats.flatMap(({ place }) => SHADES.get(place) ?? []);
  const own = game.colors ?? (named.length === seats.length ? named : []);
  return seats.map((_, seat) => own[seat] ?? `hsl(${(215 + seat * 137.5) % 360} 70% 48%)`);
}

/** @param {Match} match */
function title({ seats }) {
  const names = seats.filter((seat) => !seat.bystander).map((seat) => h("bdi", {}, seat.name));
  return names.length === 2 ? [names[0], h("i", {}, " against "), names[1]] : [`A field of ${names.length}`];
}

/** @type {(path: string, series: string[]) => HTMLElement} */
const seriesLinks = (path, series) =>
  h(
    "nav",
    { class: "pills", "aria-label": "Matches between these two" },
    ...series.map((id, index) =>
      h("a", { href: `#/match/${id}`, "aria-current": path.endsWith(id) && "page" }, `Game ${index + 1}`),
    ),
  );

export class Viewer {
  #isWaiting = false;
  #isStale = true;
  #times = { tick: 0, picture: 0, words: 0, steered: -Infinity };
  #hasDrawings = false;
  /** @type {Coach | undefined} */
  coach;

  /** @param {Visit} visit @param {string} path @param {Match} match */
  constructor(visit, path, match) {
    const { game } = visit;
    const colors = seatColors(game, match);
    const redraw = () => this.#redraw();
    this.visit = visit;
    this.reel = new Reel(path, match);
    this.playhead = new Playhead(this.reel, game, redraw);
    this.cards = new Cards(match, colors);
    this.picture = game.create({
      ...match,
      colors,
      redraw,
      choose: (action) => this.live?.choose(action),
      focus: (seat) => this.cards.focus(seat),
    });
    this.stage = new Stage(this.picture, colors, redraw);
    this.timeline = new Timeline(game, this.playhead, colors);
    this.controls = new Controls(game, this.playhead);
    this.account = new Account(game, this.playhead);
    this.live = match.live ? new Live(this.playhead, this.picture) : null;
    this.banner = h("div", { class: "verdict", role: "status" });
    this.element = h(
      "div",
      { class: "viewer" },
      h(
        "div",
        { class: "heading" },
        h("h1", {}, ...title(match)),
        match.series && seriesLinks(path, match.series),
        this.banner,
      ),
      h(
        "div",
        { class: "arena" },
        this.stage.element,
        this.picture.under,
        this.live?.element,
        this.timeline.element,
        this.controls.element,
      ),
      h(
        "div",
        { class: "aside" },
        this.picture.beside,
        this.cards.element,
        this.account.element,
        match.withheld &&
          h("p", { class: "footnote" }, "Notes, logs and drawings are private, and were left out."),
      ),
    );
    this.#listen();
  }

  /** Goes to where the page should open. */
  begin() {
    const { playhead, reel } = this;
    const frame = reel.match.person === null ? linkedFrame() : reel.last;
    playhead.seek(frame ?? 0);
    if (frame === null && !prefersStillness()) playhead.play();
    this.live?.follow(this.visit.signal).catch(this.visit.fail);
    if (reel.match.coached) this.#callCoach().catch(this.visit.fail);
  }

  /** The match plays meanwhile, as a review may take a search. */
  async #callCoach() {
    const mark = () => {
      this.timeline.heed(coach);
      this.#redraw();
    };
    const coach = new Coach(this.visit.game, this.playhead, await load(`${this.reel.path}/coach`), mark);
    this.coach = coach;
    this.account.element.before(coach.element);
    mark();
  }

  #listen() {
    const { signal } = this.visit;
    const { picture, playhead } = this;
    /** @param {KeyboardEvent} event */
    const onKeyUp = (event) => {
      if (picture.key?.(keyName(event), false) && this.live?.steers) event.preventDefault();
    };
    addEventListener("keydown", (event) => this.#onKeyDown(event), { signal });
    addEventListener("keyup", onKeyUp, { signal });
    if (!picture.act || this.reel.match.person === null) return;
    addEventListener("blur", () => playhead.pause(), { signal });
    // Or the arrow keys would go on changing the speed.
    this.controls.speed.addEventListener("change", () => this.element.closest("main")?.focus());
    this.stage.onClick((at, button) => {
      if (!this.live?.steers) return;
      picture.click?.(at, button);
      playhead.play();
    });
    picture.under?.addEventListener("pointerdown", () => this.live?.steers && playhead.play());
  }

  /** A key is the game's while a person steers it, and otherwise the viewer's.
   * @param {KeyboardEvent} event */
  #onKeyDown(event) {
    const key = keyName(event);
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || !this.controls.heeds(key))
      return;
    const isForControl = event.target instanceof Element && event.target.matches("select, [type=range]");
    const steers = Boolean(this.live?.steers);
    const isLate = this.reel.match.result !== null && event.timeStamp - this.#times.steered < AFTERMATH_MS;
    if (isForControl || !(steers || isLate) || !this.picture.key?.(key, steers))
      return this.controls.press(key, event);
    event.preventDefault();
    this.#times.steered = event.timeStamp;
    if (steers) this.playhead.play();
  }

  #redraw() {
    this.#isStale = true;
    this.live?.nudge();
    if (this.#isWaiting) return;
    this.#times.tick = performance.now();
    this.#again();
  }

  #again() {
    this.#isWaiting = true;
    requestAnimationFrame(() => this.#tick().catch(this.visit.fail));
  }

  async #tick() {
    if (this.visit.signal.aborted) return;
    const { playhead, reel } = this;
    const now = performance.now();
    playhead.advance(Math.min(now - this.#times.tick, LONGEST_TICK_MS) / 1000);
    this.#times.tick = now;
    const lacking = reel.fetch(playhead.frame - (this.visit.game.memory ?? 1), playhead.frame);
    if (lacking.length > 0) {
      await Promise.all(lacking);
      this.#times.tick = performance.now();
      if (!reel.frame(playhead.frame)) return this.#again();
    }
    if (playhead.playing) {
      const ahead = playhead.frame + Math.ceil((playhead.pace * playhead.speed) / 4);
      Promise.all(reel.fetch(ahead, ahead)).catch(this.visit.fail);
    }
    const moment = this.#moment();
    const mayPaint = now - this.#times.picture >= playhead.gap;
    if (mayPaint) {
      this.#times.picture = now;
      this.stage.draw(moment);
    }
    const isSettled = !playhead.playing || (!playhead.isMoving && !this.picture.act);
    if (
      mayPaint &&
      (isSettled || now - this.#times.words >= WORDS_GAP_MS || playhead.pace * playhead.speed < 5)
    ) {
      this.#times.words = now;
      this.#isStale = false;
      this.#updateWords(moment);
    }
    if (playhead.isMoving || this.#isStale) this.#again();
    else this.#isWaiting = false;
  }

  /** @returns {Moment} */
  #moment() {
    const { frame, phase, calm } = this.playhead;
    const earlier = Array.from({ length: this.visit.game.memory ?? 1 }, (_, age) =>
      this.reel.frame(frame - 1 - age),
    );
    const now = this.reel.frame(frame);
    const turns = [];
    // A bot that was not asked on the way to this frame keeps what it said for the last.
    for (const turn of [...(earlier[0]?.turns ?? []), ...(now?.turns ?? [])]) turns[turn.seat] = turn;
    return {
      scene: now?.scene,
      past: earlier.flatMap((one) => (one ? [one.scene] : [])),
      phase,
      calm,
      turns,
    };
  }

  /** @param {Moment} moment */
  #updateWords(moment) {
    const { frame, isAtEnd } = this.playhead;
    this.stage.canvas.setAttribute("aria-label", this.picture.describe(moment.scene));
    this.picture.update?.(moment.scene);
    this.cards.update(this.picture, moment, frame);
    for (const part of [this.timeline, this.controls, this.account, this.live, this.coach]) part?.update();
    if (!this.#hasDrawings && moment.turns.some((turn) => turn?.draw)) this.#offerToHideDrawings();
    const end = isAtEnd ? verdict(this.reel.match) : null;
    if (!end) write(this.banner, "");
    else if (!this.banner.firstChild)
      fill(this.banner, h("strong", {}, end.headline), " ", h("span", {}, end.detail));
    this.element.dataset.frame = String(frame);
  }

  #offerToHideDrawings() {
    this.#hasDrawings = true;
    const box = h("input", { type: "checkbox", checked: true });
    box.addEventListener("change", () => {
      this.stage.showsDrawings = box.checked;
      this.#redraw();
    });
    fill(this.controls.extras, h("label", {}, box, "Bots' drawings"));
  }
}

/** @type {(visit: Visit, path: string) => Promise<HTMLElement>} */
export async function viewer(visit, path) {
  const page = new Viewer(visit, path, await load(path));
  page.begin();
  return page.element;
}
