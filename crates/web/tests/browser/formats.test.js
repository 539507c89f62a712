import assert from "node:assert/strict";

import { pageTest } from "./suite.js";
import { PHONE, PROJECTOR, checkAccessible, follow, shown } from "./yard.js";

const RANDOM_PY = "def act(turn):\n    return turn.rng.choice(turn.legal)\n";
const MARKUP = "<img src=x>";

const field = (bots) => `pokemon ${"stock:random ".repeat(bots)}--seed 1`;
const texts = (page, selector) => page.locator(selector).allTextContents();
const winners = (ties) => ties.map((tie) => tie.names[tie.winner]);

pageTest("a knock-out's bracket has every tie, served and exported, under made-up names", async (yard) => {
  yard.write("ada.py", RANDOM_PY);
  yard.write("late/bot.py", RANDOM_PY);
  yard.write("late/bot.toml", `name = "${MARKUP}"\n`);
  const words = `tournament ${field(5)} --baseline stock:counter --format knockout --out cup`;
  yard.run(`${words} ada.py`);
  const { bracket } = yard.json(`${words} ada.py late`);
  const { names } = yard.json("report cup --out site");
  for (const [address, viewport, shownAs] of [
    [(await yard.serve("view cup")).address, PROJECTOR, (name) => name],
    [yard.url("site/index.html"), PHONE, (name) => names[name] ?? name],
  ]) {
    const page = await yard.open(address, { viewport });
    assert.deepEqual(await texts(page, "main h2"), ["Baselines"]);
    assert.deepEqual((await texts(page, ".standings .points")).slice(0, 2), ["Champion", "Final"]);
    await follow(page, "Bracket");
    assert.deepEqual(await texts(page, ".tree .won bdi"), bracket.rounds.flatMap(winners).map(shownAs));
    assert.deepEqual(await texts(page, "section h2"), [`Play-in of ${shownAs(MARKUP)}`]);
    assert.equal(await page.locator("img").count(), 0);
    await checkAccessible(page);
    await page.locator(".tree .play").last().click();
    await shown(page, 0);
    assert.deepEqual((await texts(page, "h1 bdi")).sort(), bracket.rounds[2][0].names.map(shownAs).sort());
  }

  yard.write("ada.py", "def act(");
  yard.run(`${words} ada.py late`);
  const page = await yard.open((await yard.serve("view cup --anonymous")).address);
  assert.deepEqual(await texts(page, "details pre"), ["It is excluded from this tournament."]);
  await follow(page, "Bracket");
  assert.deepEqual([...new Set(await texts(page, ".tree s bdi"))], [names.ada]);
});

pageTest("the projector reveals a bracket round by round", async (yard) => {
  const { bracket } = yard.json(`tournament ${field(19)} --format knockout --games 1 --out cup`);
  const page = await yard.open((await yard.serve("view cup --projector")).address, { viewport: PROJECTOR });
  const [first, ...later] = bracket.rounds;
  const next = async (selector) => {
    await page.keyboard.press("Space");
    await page.locator(selector).first().waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), PROJECTOR.height);
  };
  assert.deepEqual([await page.locator(".tie").count(), await texts(page, ".won")], [3, []]);
  await next(".won");
  assert.deepEqual(await texts(page, ".won bdi"), winners(first.filter((tie) => tie.decided_by !== "bye")));
  for (const [revealed, title] of [
    "The last 16",
    "Round 2",
    "Quarter-finals",
    "Semi-finals",
    "Final",
  ].entries()) {
    await next(`h1:has-text("${title}")`);
    assert.deepEqual(await texts(page, ".won bdi"), later.slice(0, revealed).flatMap(winners));
    const known = later.slice(0, revealed + 1).flatMap((ties) => ties.flatMap((tie) => tie.names));
    assert.deepEqual(await texts(page, ".tie bdi"), known);
    if (revealed === 2) await checkAccessible(page);
  }
  await next(".champion");
  assert.deepEqual(await texts(page, "h1"), [bracket.champion]);
});

pageTest("rounds have their pairings, and a gauntlet its scores against the baselines", async (yard) => {
  for (const [format, viewport] of [
    ["swiss", PHONE],
    ["adaptive", PROJECTOR],
  ]) {
    const { rounds } = yard.json(`tournament ${field(5)} --format ${format} --out ${format}`);
    yard.run(`report ${format} --out ${format}-site`);
    const page = await yard.open(yard.url(`${format}-site/index.html`), { viewport });
    await follow(page, "Rounds");
    await page.getByRole("link", { name: "2", exact: true }).click();
    await page.locator(".pills [aria-current]", { hasText: "2" }).waitFor();
    const { pairings, bye } = rounds[1];
    assert.deepEqual(
      await texts(page, ".tie bdi"),
      [...pairings.flatMap((two) => two.names), bye ?? []].flat(),
    );
    if (format === "swiss") await checkAccessible(page);
  }
  const { standings } = yard.json(
    `tournament ${field(2)} --baseline stock:counter --format gauntlet --out run`,
  );
  const page = await yard.open(`${(await yard.serve("view run")).address}#/cross`, { viewport: PHONE });
  assert.deepEqual(await texts(page, ".cross thead th"), ["Bot", "counter"]);
  assert.deepEqual(
    await texts(page, ".cross td"),
    standings.map(({ against }) => String(against.counter?.points ?? "")),
  );
});

pageTest("a melee's worlds can be watched, and give away no name of one who has left", async (yard) => {
  yard.write("ada.py", RANDOM_PY);
  yard.write("quitter.py", "import os\ndef act(turn):\n    os._exit(1)\n");
  const words =
    "tournament critters quitter.py stock:random stock:tiger --format melee --games 2 --set rounds=5 --seed 1 --out melee";
  yard.run(`${words} ada.py`);
  const { heats, played } = yard.json(words);
  assert.equal(played, 0);
  const { names } = yard.json("report melee --out site");
  const page = await yard.open(yard.url("site/index.html"), { viewport: PHONE });
  await follow(page, "Worlds");
  assert.deepEqual(
    await texts(page, "td.points"),
    heats[0].placings.map(({ score }) => String(score)),
  );
  await checkAccessible(page);
  await follow(page, names.quitter);
  assert.match(await page.locator("main").textContent(), /2 forfeits.*crash in world 2.*World 13 of 3/s);
  await checkAccessible(page);
  await page.getByRole("link", { name: "World 1", exact: true }).click();
  await shown(page, 0);
  assert.equal(await page.locator(".species tbody tr").count(), 9);
  assert.doesNotMatch(await page.locator("main").textContent(), /\bada\b|quitter/);
});
