import assert from "node:assert/strict";
import fs from "node:fs";
import zlib from "node:zlib";

import { pageTest } from "./suite.js";
import { PHONE, checkAccessible, currentFrame, press, reached, seek, shown, waitFor } from "./yard.js";

/** A saved game, which must verify. */
function saved(yard, name) {
  yard.run(`replay ${name} --verify`);
  return JSON.parse(zlib.gunzipSync(fs.readFileSync(yard.path(name))));
}

/** Takes the first thing on offer until the game is over, and returns what was taken. */
async function playOut(page, offers, take) {
  const taken = [];
  for (;;) {
    await offers.or(page.locator(".verdict strong")).first().waitFor();
    if (await page.locator(".verdict strong").isVisible()) return taken;
    taken.push(await take(offers.first()));
  }
}

async function resign(page, name) {
  await press(page, "Resign");
  await page.getByText(`Saved as ${name}`).waitFor();
}

async function pause(page) {
  await page.keyboard.press("p");
  await page.getByText("Paused").waitFor();
}

/** Lets a game that runs by itself go on for some frames, at least. */
const letRun = async (page, frames) => reached(page, (await currentFrame(page)) + frames);

pageTest("a person finishes a game of checkers as gold, by mouse and by keyboard", async (yard) => {
  const page = await yard.open(
    (await yard.serve("play checkers examples/checkers/cautious.py --as gold --seed 4")).address,
  );
  await page.getByLabel("Speed").selectOption("16×");
  const pieces = page.getByRole("button", { name: "Piece on" });
  await pieces.first().waitFor();
  assert.deepEqual(await pieces.evaluateAll((all) => all.map((one) => one.ariaLabel.slice(-2))), [
    "21",
    "22",
    "23",
    "24",
  ]);
  await checkAccessible(page);
  const landings = page.getByRole("button", { name: "Move to" });
  let useMouse = false;
  const routes = await playOut(page, pieces, async (piece) => {
    const squares = [];
    useMouse = !useMouse;
    for (
      let square = piece;
      squares.length === 0 || (await landings.count()) > 0;
      square = landings.first()
    ) {
      squares.push((await square.getAttribute("aria-label")).replace(/\D/g, ""));
      await (useMouse ? square.click() : square.press("Enter"));
    }
    return squares.join();
  });
  await page.getByText("Saved as checkers-1.replay").waitFor();
  const [, person] = saved(yard, "checkers-1.replay").seats;
  assert.deepEqual(
    person.actions.map((route) => route.replace(/\D/g, ",")),
    routes,
  );
  assert.equal(person.forfeit, null);
  assert.equal(
    await page.locator(".verdict strong").textContent(),
    ["cautious wins", "A draw", "You win"][2 * person.result.score],
  );
});

pageTest("a person finishes a battle of Pokémon on a phone", async (yard) => {
  const page = await yard.open(
    (await yard.serve("play pokemon stock:stupid --seed 4 --replay mine.replay")).address,
    { viewport: PHONE },
  );
  await page.getByLabel("Speed").selectOption("16×");
  await page.getByRole("button", { name: /^Charmander/ }).click();
  await page.getByRole("button", { name: /^Flamethrower/ }).click();
  await page.getByRole("button", { name: /^Ember/ }).waitFor();
  assert.equal(await page.getByRole("button", { name: /^Flamethrower/ }).count(), 0);
  await checkAccessible(page);
  await playOut(page, page.locator(".choices button"), (button) => button.click());
  await page.getByText("Saved as mine.replay").waitFor();
  const [person] = saved(yard, "mine.replay").seats;
  assert.deepEqual([person.actions.slice(0, 3), person.forfeit], [["pick-1", "move-3", "move-1"], null]);
});

pageTest(
  "a person selects, moves and throws in torch, and rewinds it against a bot with a memory",
  async (yard) => {
    // Its moves are not repeatable, and it crashes if it is ever shown a step out of order.
    yard.write(
      "counter.py",
      `
import random
steps = iter(range(20000))
def act(turn):
    assert turn.view["step"] == next(steps)
    return [["move", 0, random.SystemRandom().uniform(0, 200), 50]]
`,
    );
    const page = await yard.open(
      (await yard.serve("play torch counter.py --seed 4 --bank-ms 60000")).address,
    );
    await shown(page, 0);
    const click = async (x, y, button) => {
      const { width, height } = await page.locator("canvas").boundingBox();
      await page
        .locator("canvas")
        .click({ position: { x: (x * width) / 1200, y: (y * height) / 600 }, button });
      await letRun(page, 30);
    };
    const commands = (name) =>
      saved(yard, name).seats[0].actions.flatMap((action, step) =>
        action.map(([verb, sprite, x, y]) => ({
          step,
          words: `${verb} ${sprite} ${10 * Math.round(x / 10)} ${10 * Math.round(y / 10)}`,
        })),
      );
    await click(700, 280, "left");
    await click(200, 200, "left");
    await click(110, 490, "left");
    await click(400, 400, "right");
    await pause(page);
    await checkAccessible(page);
    await resign(page, "torch-1.replay");
    const first = commands("torch-1.replay");
    assert.deepEqual(
      first.map(({ words }) => words),
      ["throw 1 200 200", "move 2 400 400"],
    );

    const fork = first[1].step - 1;
    await seek(page, fork);
    await press(page, "Play on from here");
    await page.getByText(`Step ${fork.toLocaleString("en")} of ${fork.toLocaleString("en")}`).waitFor();
    await page.getByText("Paused").waitFor();
    await page.getByLabel("Speed").selectOption("1/6×");
    for (const key of ["0", "ArrowRight", "ArrowRight", "ArrowDown", "m"]) await page.keyboard.press(key);
    await letRun(page, 10);
    await resign(page, "torch-2.replay");
    assert.deepEqual(
      commands("torch-2.replay").map(({ words }) => words),
      ["throw 1 200 200", "move 0 140 120"],
    );
    const [before, after] = ["torch-1.replay", "torch-2.replay"].map((name) => yard.frames(name));
    assert.deepEqual(after.slice(0, fork + 1), before.slice(0, fork + 1));
    assert.ok(after.some(({ bombs }) => bombs.length > 0));
    assert.equal(saved(yard, "torch-2.replay").seats[1].forfeit, null);
  },
);

pageTest("a person steers and fires the rocket", async (yard) => {
  const page = await yard.open((await yard.serve("play boss stock:deterministic --seed 4")).address);
  await shown(page, 0);
  await page.getByLabel("Speed").selectOption("1/6×");
  for (const key of ["ArrowLeft", "ArrowRight", " "]) {
    await page.keyboard.down(key);
    await letRun(page, 6);
    await page.keyboard.up(key);
  }
  await resign(page, "boss-1.replay");
  const { actions } = saved(yard, "boss-1.replay").seats[0];
  assert.deepEqual([...new Set(actions.map(({ dx }) => dx).filter(Boolean))], [-4, 4]);
  assert.deepEqual([actions[0].fire, actions.some(({ fire }) => fire)], [false, true]);
});

pageTest("a person steers PacMan round a corner, and plays to the end", async (yard) => {
  yard.write(
    "still.py",
    'def act(turn):\n    return ["stay" if turn.number < 100 else turn.rng.choice(ghost["open"]) for ghost in turn.view["ghosts"]]\n',
  );
  const page = await yard.open((await yard.serve("play pacman still.py --seed 4")).address);
  await shown(page, 0);
  await page.keyboard.press("ArrowLeft");
  await page.getByRole("img", { name: /PacMan is at [4-8], 15/ }).waitFor();
  await page.keyboard.press("ArrowDown");
  await page.getByRole("img", { name: /PacMan is at \d+, 17/ }).waitFor();
  await page.getByLabel("Speed").selectOption("16×");
  await page.getByText("Saved as pacman-1.replay").waitFor();
  const [person] = saved(yard, "pacman-1.replay").seats;
  assert.deepEqual([[...new Set(person.actions)], person.forfeit], [["W", "S"], null]);
});

pageTest("a closed tab pauses the game, a new one takes it up, and Ctrl-C saves it", async (yard) => {
  const running = await yard.serve("play checkers examples/checkers/coin_flip.py --seed 4");
  const page = await yard.open(running.address);
  await press(page, "Piece on 11");
  await press(page, "Move to 15");
  await shown(page, 2);
  await page.close();
  await waitFor("word of the closed page", () =>
    running.printed.includes(`the game waits. Go on at ${running.address}`),
  );

  const again = await yard.open(running.address);
  await shown(again, 2);
  await again.getByText("Your turn.").waitFor();
  await again.close();
  running.child.kill("SIGINT");
  assert.deepEqual(await running.ended, [0, null]);
  const [person] = saved(yard, "checkers-1.replay").seats;
  assert.deepEqual([person.actions, person.forfeit.message], [["11-15"], "left the game before its end"]);
});
