import assert from "node:assert/strict";
import fs from "node:fs";

import { pageTest } from "./suite.js";
import { PHONE, PROJECT, checkAccessible, press, seek, shown } from "./yard.js";

const picture = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
const words = (page) => page.locator("canvas").getAttribute("aria-label");
/** The colour at a point of the field, which is 800 by 600. */
const colorAt = (page, point) =>
  page.locator("canvas").evaluate((canvas, [x, y]) => {
    const scale = canvas.width / 800;
    return [
      ...canvas
        .getContext("2d")
        .getImageData(x * scale, y * scale, 1, 1)
        .data.slice(0, 3),
    ];
  }, point);

for (const game of ["connect-four", "dilemma", "whist"]) {
  pageTest(`${game} is viewed from its start to its result`, async (yard) => {
    const { reason } = yard.json(
      `match examples/own-games/${game} stock:random stock:random --replay game.replay`,
    );
    const frames = yard.frames("game.replay");
    const page = await yard.open((await yard.serve("view game.replay")).address);
    await shown(page, 0);
    const start = await picture(page);
    await seek(page, frames.length - 1);
    assert.equal(await words(page), frames.at(-1).picture);
    assert.notEqual(await picture(page), start);
    assert.ok((await page.locator(".verdict").innerText()).toLowerCase().includes(reason));
  });
}

pageTest("every kind of shape is drawn, and a game's words stay text", async (yard) => {
  const draw = `
    def draw(self):
        from tiltyard.game import Drawing
        drawing = Drawing(4, 3, "navy")
        drawing.rect(0, 0, 1, 1, "red", radius=-1)
        drawing.circle(1.5, 0.5, 0.4, "#00ff00")
        drawing.line(2, 0.5, 3, 0.5, 0.2, "yellow")
        drawing.polygon([(3, 0), (4, 0), (4, 1)], "no colour")
        drawing.polygon([], 99)
        drawing.text(2, 2, "<img src=x>", 0.5)
        return drawing

    def ending(self):
        return "<img src=x>"
`;
  yard.write("game.py", fs.readFileSync(`${PROJECT}/crates/tiltyard/tests/bots/count.py`, "utf8") + draw);
  const { turns } = yard.json("match game.py stock:random stock:random --replay game.replay");
  yard.run("replay game.replay --html game.html");
  const page = await yard.open(yard.url("game.html"));
  await seek(page, turns);
  const found = await Promise.all(
    [100, 300, 500, 780, 410].map((x) => colorAt(page, [x, x === 410 ? 190 : 100])),
  );
  assert.deepEqual(found.map(String), ["255,0,0", "0,255,0", "255,255,0", "128,128,128", "0,0,128"]);
  assert.match(await page.locator(".verdict").innerText(), /<img src=x>/);
});

pageTest("a person plays from the list of actions, and sees no other hand", async (yard) => {
  const { address } = await yard.serve("play examples/own-games/whist stock:thrifty --set cards=3 --seed 1");
  const page = await yard.open(address, { viewport: PHONE });
  await page.getByLabel("Speed").selectOption("16×");
  const cards = page.getByRole("group", { name: "Your action" }).getByRole("button");
  await cards.first().waitFor();
  assert.match(await words(page), /^seat 0, 0 won: \w\w \w\w \w\w\nseat 1, 0 won: \?\? \?\? \?\?/);
  await checkAccessible(page);
  for (let trick = 0; trick < 3; trick++) await cards.first().click();
  await page.getByText("Saved as whist-1.replay").waitFor();
  assert.equal(yard.json("replay whist-1.replay --verify").turns, 6);
});

pageTest("at a table of three, any seat's card can be shown", async (yard) => {
  yard.run("match examples/own-games/whist stock:random stock:random stock:thrifty --replay game.replay");
  const page = await yard.open((await yard.serve("view game.replay")).address);
  await page.getByLabel("The seat to follow").selectOption("Seat 2: thrifty");
  await page.locator(".seat", { hasText: "thrifty" }).getByText("Score").waitFor();
});

pageTest("many actions are offered as a list", async (yard) => {
  const words = "play examples/own-games/connect-four stock:random --set width=20 --set height=4";
  const page = await yard.open((await yard.serve(words)).address);
  await page.getByLabel("Action", { exact: true }).selectOption("17");
  await press(page, "Play it");
  await page.getByText("red: 17").waitFor();
});
