// The class server, as an instructor and three students use it.

import assert from "node:assert/strict";
import fs from "node:fs";

import { pageTest } from "./suite.js";
import { PHONE, checkAccessible, follow, press, shown, waitFor } from "./yard.js";

const CONTEST = `game = "checkers"
baselines = ["stock:random"]
[server]
ladder_games = 6
[[rubric.rule]]
kind = "plays"
marks = 70
`;
const ROSTER = "Name,Email\nAda Example,ada@example.edu\nBo Sample,bo@example.edu\nCy Trial,cy@example.edu\n";
const GOOD = "def act(turn):\n    print('thinking')\n    return turn.rng.choice(turn.legal)\n";
const BETTER = "def act(turn):\n    return max(turn.legal, key=len)\n";

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

async function signIn(yard, link, heading, options) {
  const page = await yard.tab(options);
  await page.goto(link);
  await page.getByRole("heading", { name: heading, level: 1 }).waitFor();
  return page;
}

async function handIn(page, code) {
  await page.getByLabel("Your bot's files").setInputFiles(file("bot.py", code));
  await press(page, "Hand in");
}

const version = (page, text) => page.locator("summary", { hasText: text }).waitFor();

async function download(page, name) {
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name }).click(),
  ]);
  return fs.readFileSync(await saved.path(), "utf8");
}

pageTest("a class hands in, climbs the ladder, meets the deadline and is graded", async (yard) => {
  yard.write("contest.toml", CONTEST);
  const server = yard.start("serve --config contest.toml --data data --listen 0 --jobs 1");
  const link = await waitFor("the link", () => /http\S+#\w{40}/.exec(server.printed)?.[0]);
  const instructor = await signIn(yard, link, "The class");
  await instructor.getByLabel("Roster").setInputFiles(file("roster.csv", ROSTER));
  await press(instructor, "Enrol");
  const links = (await download(instructor, "Download as CSV")).match(/http[^"]+/g);
  await checkAccessible(instructor);
  const ada = await signIn(yard, links[0], "Ada Example");
  const bo = await signIn(yard, links[1], "Bo Sample", { viewport: PHONE });
  const cy = await signIn(yard, links[2], "Cy Trial");

  await follow(cy, "Ladder", "Standings");
  await handIn(ada, GOOD);
  await version(ada, /Version 1\s+Passed\s+active/);
  await handIn(bo, "def act(turn:\n");
  await version(bo, /Version 1\s+Does not build/);
  assert.match(await bo.locator("#versions pre").textContent(), /bot\.py.*line 1.*SyntaxError/s);
  await cy.getByText("Ladder: 2 bots, 6 matches").waitFor();
  await handIn(bo, BETTER);
  await version(bo, /Version 2\s+Passed\s+active/);
  await cy.getByText(/Ladder: 3 bots, 1\d matches/).waitFor();
  assert.doesNotMatch(await cy.locator("main").textContent(), /Ada|Bo Sample/);
  await checkAccessible(bo);

  await follow(cy, await ada.locator(".heading b").textContent());
  await cy.getByRole("img", { name: /^From .* to / }).waitFor();
  await checkAccessible(cy);
  await ada.getByLabel("Rival").selectOption("stock:greedy");
  await press(ada, "Play two matches");
  await ada.getByRole("group", { name: "Challenges" }).getByRole("link", { name: "Watch" }).first().click();
  await shown(ada, 0);
  await ada.keyboard.press("End");
  await ada.getByText("thinking").first().waitFor({ state: "attached" });

  await follow(cy, "Home", "Cy Trial");
  await follow(instructor, "Back to the class", "The class");
  await instructor.locator("[name=deadline]").fill("2020-03-01T23:59");
  await press(instructor, "Set the deadline");
  await instructor.locator("[name=deadline][value^='2020']").waitFor();
  await handIn(cy, GOOD);
  assert.match(await cy.getByRole("alert").textContent(), /The deadline was Sun 1 Mar 2020, 23:59/);
  assert.match(yard.troubles.pop(), /status of 409/);

  await press(instructor, "Run the final");
  const grades = await download(instructor, "Grades, with their reasons");
  assert.match(grades, /Ada Example.*,70.*Bo Sample.*,70.*Cy Trial/s);
  await checkAccessible(instructor);
  await follow(instructor, "Bo Sample");
  await checkAccessible(instructor);
  await follow(instructor, "Home", "The class");
  await follow(instructor, "Standings and replays", "Standings");
  assert.equal(await instructor.locator(".standings tbody tr").count(), 3);
});
