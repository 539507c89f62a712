// WCAG 2.3.1: on a screen of 1024 by 768, no more than a quarter of 341 by 256 pixels may flash over three times a second.

import assert from "node:assert/strict";

import { pageTest } from "./suite.js";
import { shown } from "./yard.js";

const MOST_AREA = (341 * 256) / 4;
const BUSY_MATCHES = {
  checkers: "stock:random stock:random",
  pokemon: "stock:random stock:random",
  torch: "stock:blitz stock:aggressive-pack",
  critters: `${"stock:mouse ".repeat(12)}--set width=36 --set height=30 --set rounds=300`,
  boss: "stock:random stock:random --set mode=free",
  pacman: "stock:cautious stock:classic",
};

/** In the page: plays one second at 60 pictures on a clock of its own, and returns the area that flashed. */
async function flashingArea({ speed, frame }) {
  const [canvas, slider, speeds] = ["canvas", "[type=range]", "select"].map((selector) =>
    document.querySelector(selector),
  );
  const [realFrame, realNow] = [requestAnimationFrame, performance.now];
  const due = [];
  let now = performance.now();
  const tick = async () => {
    now += 1000 / 60;
    due.splice(0).forEach((callback) => callback(now));
    // The next picture is asked for once the frames for this one have been unpacked.
    for (let tries = 0; due.length === 0 && tries < 500 && slider.value !== slider.max; tries++) {
      await new Promise((wake) => setTimeout(wake, 10 * Math.sign(tries)));
    }
  };
  await new Promise((wake) => realFrame(() => realFrame(wake)));
  Object.assign(window, { requestAnimationFrame: (callback) => due.push(callback) });
  performance.now = () => now;
  Object.assign(speeds, { value: speed }).dispatchEvent(new Event("change"));
  Object.assign(slider, { value: frame }).dispatchEvent(new Event("input"));
  document.querySelector("[data-job=play]").click();

  const pen = new OffscreenCanvas(canvas.width >> 2, canvas.height >> 2).getContext("2d", {
    willReadFrequently: true,
  });
  const { width, height } = pen.canvas;
  const linear = Array.from({ length: 256 }, (_, level) => (level / 255) ** 2.2);
  const spots = Array.from({ length: width * height }, () => ({ changes: 0, way: 0 }));
  for (let picture = 0; picture < 60 && (picture === 0 || slider.value !== slider.max); picture++) {
    await tick();
    pen.drawImage(canvas, 0, 0, width, height);
    const { data } = pen.getImageData(0, 0, width, height);
    spots.forEach((spot, index) => {
      const at = 4 * index;
      const light = 0.2126 * linear[data[at]] + 0.7152 * linear[data[at + 1]] + 0.0722 * linear[data[at + 2]];
      const change = light - (spot.peak ??= light);
      if (Math.sign(change) === spot.way) spot.peak = light;
      else if (Math.abs(change) >= 0.1)
        Object.assign(spot, { changes: spot.changes + 1, way: Math.sign(change), peak: light });
    });
  }
  document.querySelector("[data-job=pause]")?.click();
  Object.assign(window, { requestAnimationFrame: realFrame });
  performance.now = realNow;
  due.forEach((callback) => realFrame(callback));
  return {
    area: 16 * spots.filter(({ changes }) => changes > 6).length,
    moved: spots.some(({ changes }) => changes > 0),
  };
}

for (const [game, bots] of Object.entries(BUSY_MATCHES)) {
  pageTest(
    `${game} does not flash at its own speed, the highest that has effects, or the top one`,
    async (yard) => {
      yard.run(`match ${game} ${bots} --seed 2 --replay game.replay`);
      const frame = Math.floor(yard.frames("game.replay").length / 4);
      const { address } = await yard.serve("view game.replay");
      for (const speed of ["1×", "2×", "16×"]) {
        const page = await yard.open(`${address}#turn=0`, {
          viewport: { width: 1024, height: 768 },
          reducedMotion: "no-preference",
        });
        await shown(page, 0);
        const { area, moved } = await page.evaluate(flashingArea, { speed, frame });
        assert.ok(moved && area < MOST_AREA, `${area} pixels flash at ${speed}`);
      }
    },
  );
}
