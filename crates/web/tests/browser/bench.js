// How fast the pages open and seek, and how large they are.

import assert from "node:assert/strict";
import fs from "node:fs";

import { PROJECTOR, Yard, currentFrame, launchBrowser, shown } from "./yard.js";

/** Each time is the best of this many, in fresh tabs: noise only ever adds. */
const RUNS = 5;
const SEEKS = 30;
/** Walks and throws all match long, never near a flag, and has something to say at every step. */
const RESTLESS = `
def act(turn):
    turn.note(f"step {turn.number}")
    spot = lambda: (turn.rng.uniform(400, 800), turn.rng.uniform(0, 600))
    return [[verb, sprite, *spot()] for sprite in range(3) for verb in ("move", "throw")]
`;
const SPECIES =
  "stock:stone stock:mouse stock:tiger stock:elephant stock:chameleon examples/critters/scholar.py";
const MATCHES = {
  "The longest torch match": ["torch restless.py restless.py", 18_001],
  "Critters, 30 species": [`critters ${Array(5).fill(SPECIES).join(" ")}`, 1000],
  // They all walk the same way, so few ever meet.
  "Critters, 30 species that survive": [`critters${" stock:mouse".repeat(30)}`, 1000],
};

const browser = await launchBrowser();
const yard = new Yard(browser);

function row(work, measured, figure, most, unit) {
  const isMet = figure <= most;
  process.exitCode ||= Number(!isMet);
  const result = `${figure.toFixed(figure < 30 ? 1 : 0)}${unit}`;
  console.log(`| ${work} | ${measured} | ${result} | at most ${most}${unit}${isMet ? "" : ": **missed**"} |`);
}

/** The time from asking for an address, which may start a command, until this is painted. */
async function opening(getAddress, selector) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await yard.tab({ viewport: PROJECTOR });
    const start = performance.now();
    await page.goto(await getAddress(), { waitUntil: "commit" });
    await page.waitForFunction((selector) => document.querySelector(selector), selector, { polling: "raf" });
    await page.evaluate(() => new Promise(requestAnimationFrame));
    times.push(performance.now() - start);
    await page.close();
  }
  return Math.min(...times);
}

/** In the page: the times of seeks all over the match, each until its picture is painted. */
async function seeks(count) {
  const [viewer, slider] = [".viewer", "[type=range]"].map((selector) => document.querySelector(selector));
  const times = [];
  for (let seek = 1; seek <= count; seek++) {
    const frame = String(Math.round(((seek * 0.618034) % 1) * slider.max));
    const start = performance.now();
    Object.assign(slider, { value: frame }).dispatchEvent(new Event("input"));
    await new Promise((done) =>
      new MutationObserver(() => viewer.dataset.frame === frame && done()).observe(viewer, {
        attributes: true,
      }),
    );
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - start);
    await new Promise((wake) => setTimeout(wake, 20));
  }
  return times;
}

async function match(title, [words, frames], floor) {
  yard.run(`match ${words} --seed 1 --replay game.replay`);
  yard.run("replay game.replay --log --html game.html");
  const ways = {
    "`view`": async () => (await yard.serve("view game.replay")).address,
    "`--html`": () => yard.url("game.html"),
  };
  for (const [way, getAddress] of Object.entries(ways)) {
    const first = await opening(getAddress, ".viewer[data-frame]");
    row(`${title}: first frame, ${way}`, `an empty page, ${floor.toFixed(0)} ms`, first, 1000, " ms");
    const times = Array(SEEKS).fill(Infinity);
    for (let run = 0; run < RUNS; run++) {
      const page = await yard.open(await getAddress(), { viewport: PROJECTOR });
      await page.locator(`[type=range][max="${frames}"]`).waitFor();
      (await page.evaluate(seeks, SEEKS)).forEach(
        (time, seek) => (times[seek] = Math.min(times[seek], time)),
      );
      await page.close();
    }
    times.sort((a, b) => a - b);
    row(
      `${title}: slowest of ${SEEKS} seeks, ${way}`,
      `the median, ${times[SEEKS >> 1].toFixed(0)} ms`,
      times.at(-1),
      100,
      " ms",
    );
  }
  const [html, replay] = ["game.html", "game.replay"].map((name) => fs.statSync(yard.path(name)).size / 1e6);
  row(`${title}: \`--html\` with notes and logs`, `its replay, ${replay.toFixed(2)} MB`, html, 5, " MB");
}

async function pace() {
  const page = await yard.open((await yard.serve("play torch restless.py --seed 1")).address);
  await shown(page, 0);
  await page.keyboard.press("p");
  await page.waitForTimeout(1000);
  const [first, start] = [await currentFrame(page), performance.now()];
  await page.waitForTimeout(20_000);
  const each = (performance.now() - start) / ((await currentFrame(page)) - first);
  row("A step of torch with a person playing", "the course's, 20 ms", each, 20.5, " ms");
  await page.close();
}

async function site(entrants) {
  yard.run(`tournament pokemon ${"stock:random ".repeat(entrants)}--seed 1 --out ${entrants}`);
  yard.run(`report ${entrants} --out site-${entrants}`);
  const start = performance.now();
  const { address } = await yard.serve(`view ${entrants}`);
  console.error(
    `view of ${entrants} entrants printed its address after ${(performance.now() - start).toFixed(0)} ms`,
  );
  const file = yard.url(`site-${entrants}/index.html`);
  return {
    "the standings of a report": await opening(() => file, ".standings"),
    "the cross table of a report": await opening(() => `${file}#/cross`, ".cross"),
    "the standings of a running `view`": await opening(() => address, ".standings"),
  };
}

try {
  console.log("| Work | Beside | Result | Target |\n|---|---|---|---|");
  yard.write("restless.py", RESTLESS);
  yard.write("empty.html", "<p>Empty");
  const floor = await opening(() => yard.url("empty.html"), "p");
  for (const [title, how] of Object.entries(MATCHES)) await match(title, how, floor);
  await pace();
  const [small, large] = [await site(50), await site(500)];
  for (const [page, time] of Object.entries(large)) {
    row(
      `500 entrants: ${page}, in ${time.toFixed(0)} ms`,
      `50 entrants, ${small[page].toFixed(0)} ms`,
      time / small[page],
      3,
      "×",
    );
  }
  assert.deepEqual(yard.troubles, []);
} finally {
  await yard.close();
  await browser.close();
}
