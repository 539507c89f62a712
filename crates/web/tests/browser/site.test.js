import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";

import { pageTest } from "./suite.js";
import { PHONE, PROJECTOR, checkAccessible, follow, press, seek, shown, waitFor } from "./yard.js";

const CLASS =
  "examples/checkers/cautious.py examples/checkers/off_by_one.py stock:random stock:greedy stock:alphabeta,depth=2 stock:alphabeta,depth=4";

const names = (page) => page.locator(".standings tbody th").allTextContents();

pageTest("a tournament's pages show its results, and lead to its replays", async (yard) => {
  const { standings } = yard.json(`tournament checkers ${CLASS} --seed 1 --out results`);
  const { address } = await yard.serve("view results");
  for (const viewport of [PROJECTOR, PHONE]) {
    const page = await yard.open(address, { viewport });
    assert.deepEqual(
      await names(page),
      standings.map(({ name }) => name),
    );
    const ends = await page
      .locator(".interval")
      .evaluateAll((all) =>
        all.map((one) => ["--low", "--at", "--high"].map((end) => Number(one.style.getPropertyValue(end)))),
      );
    const [least, most] = [
      Math.min(...standings.map(({ low }) => low)),
      Math.max(...standings.map(({ high }) => high)),
    ];
    assert.deepEqual(
      ends,
      standings.map(({ low, rating, high }) =>
        [low, rating, high].map((elo) => (elo - least) / (most - least)),
      ),
    );
    await checkAccessible(page);

    await follow(page, "off_by_one");
    assert.match(
      await page.locator("main").textContent(),
      /Rank6of 6.*100 ms allowed.*10 forfeits.*IndexError/s,
    );
    await checkAccessible(page);
    await follow(page, "cautious");
    assert.equal(await page.getByRole("group", { name: "All results" }).locator("a.watch").count(), 10);
    await page.getByRole("group", { name: "Worst losses" }).locator("a.watch").first().click();
    await shown(page, 0);
    await page.keyboard.press("End");
    assert.doesNotMatch(await page.locator(".verdict strong").textContent(), /cautious|draw/);

    await follow(page, "Cross table");
    const sums = await page
      .locator(".cross tbody tr")
      .evaluateAll((rows) =>
        rows.map((row) =>
          [...row.querySelectorAll("td")].reduce(
            (sum, cell) => sum + Number(cell.textContent.replace("½", ".5")),
            0,
          ),
        ),
      );
    assert.deepEqual(
      sums,
      standings.map(({ points }) => points),
    );
    await checkAccessible(page);
    await follow(page, "2 of 2 for greedy against off_by_one", /greedy/);
    await page.getByRole("link", { name: "Game 2" }).click();
    await page.locator("[aria-current=page]", { hasText: "Game 2" }).waitFor();
    await shown(page, 0);
    await page.keyboard.press("End");
    await page.getByText("greedy wins").waitFor();
  }
});

pageTest("the projector counts down the top half alone, and then plays their closest games", async (yard) => {
  const { standings } = yard.json(`tournament checkers ${CLASS} --seed 1 --games 4 --out results`);
  const page = await yard.open((await yard.serve("view results --projector")).address, {
    viewport: PROJECTOR,
  });
  const revealed = () => page.locator(".countdown li bdi").allTextContents();
  const top = standings.slice(0, 3).map(({ name }) => name);
  assert.deepEqual(await revealed(), []);
  for (const place of [2, 1, 0]) {
    await page.keyboard.press("Space");
    await page.getByRole("heading", { name: top[place], exact: true }).waitFor();
    assert.deepEqual(await revealed(), top.slice(place));
  }
  await page.getByText("Champion").waitFor();
  await checkAccessible(page);
  for (const number of [1, 2, 3]) {
    await page.keyboard.press("PageDown");
    await page.getByText(`Closest games: ${number} of 3`).waitFor();
    await shown(page, 0);
    for (const name of await page.locator("h1 bdi").allTextContents()) assert.ok(top.includes(name), name);
  }
  await checkAccessible(page);
});

pageTest("the standings keep up with a tournament that goes on", async (yard) => {
  yard.run("tournament pacman stock:random stock:cautious stock:hunter --seed 1 --out results");
  const page = await yard.open((await yard.serve("view results")).address);
  assert.deepEqual(await page.locator("main h2").allTextContents(), ["As pacman only", "As ghosts only"]);
  // Its pause at each start makes the tournament outlast the test, on any machine.
  yard.write("dozy.py", "import time\ntime.sleep(0.5)\ndef act(turn):\n    raise SystemExit\n");
  const running = yard.start(
    "tournament pacman stock:random stock:hunter dozy.py --games 1000 --jobs 1 --out results",
  );
  const played = async () =>
    Number(
      /([\d,]+) of [\d,]+ matches so far/
        .exec(await page.locator(".heading").textContent())?.[1]
        .replace(",", ""),
    );
  const early = await waitFor("the first results", played);
  await waitFor("more results", async () => (await played()) > early);
  running.child.kill("SIGINT");
  assert.ok((await names(page)).includes("dozy"));
});

pageTest("a report works from disk and from a web host, under made-up names", async (yard) => {
  const { standings } = yard.json(`tournament checkers ${CLASS} --seed 1 --out results`);
  const report = yard.json("report results --out site");
  const host = http.createServer((request, response) => {
    const file = yard.path(request.url.replace("/course/", "site/").replace(/\/$/, "/index.html"));
    fs.readFile(file, (error, content) => response.writeHead(error ? 404 : 200).end(content));
  });
  await once(host.listen(0, "127.0.0.1").unref(), "listening");
  for (const address of [yard.url("site/index.html"), `http://127.0.0.1:${host.address().port}/course/`]) {
    const page = await yard.open(address);
    assert.deepEqual(
      (await names(page)).sort(),
      standings.map(({ name }) => report.names[name] ?? name).sort(),
    );
    await follow(page, report.names.off_by_one);
    await page.getByText("It threw an exception").waitFor();
    await page.getByRole("link", { name: "crash against greedy" }).first().click();
    await shown(page, 0);
    await page.keyboard.press("End");
    await page.getByText("greedy wins").waitFor();
    await follow(page, "Cross table");
    await follow(page, "Projector", /The top/);
  }
});

pageTest(
  "a large report says that it holds only telling replays, and every link leads to one",
  async (yard) => {
    yard.run(`tournament pokemon ${"stock:random ".repeat(52)}--games 4 --seed 1 --out results`);
    const { matches, replays } = yard.json("report results --out site");
    assert.ok(matches === 52 * 51 * 2 && replays >= 52 && replays < matches / 10);
    const page = await yard.open(yard.url("site/index.html"));
    await page.getByText(`most telling replays: ${replays} of 5,304`).waitFor();
    await page.getByRole("link", { name: "51–52" }).click();
    await waitFor("the second page", async () => (await names(page)).length === 2);
    await page.getByRole("searchbox").fill("#47");
    await page.locator(".standings .bot").click();
    await page.getByRole("heading", { name: "Worst losses" }).waitFor();
    const links = await page.locator("a.watch").evaluateAll((all) => all.map((link) => link.hash.slice(2)));
    assert.ok(links.length >= 4 && links.every((link) => fs.existsSync(yard.path(`site/data/${link}.js`))));
    await page.goto(yard.url("site/index.html") + "#/cross/1-1");
    await page.locator(".cross").waitFor();
    assert.equal(await page.locator(".cross td").count(), 20 * 20);
  },
);

const MARKUP = "</script><img src=x onerror=ran()>";

pageTest("a bot whose every word is markup runs nothing on any page", async (yard) => {
  const words = `${MARKUP}\u001b[2J\u202e`;
  for (const [folder, mark] of [
    ["one", 1],
    ["two", 2],
    ["broken", 3],
  ]) {
    yard.write(`${folder}/bot.toml`, `name = ${JSON.stringify(MARKUP + mark)}\n`);
    yard.write(
      `${folder}/bot.py`,
      `
WORDS = ${JSON.stringify(words)}
${folder === "broken" ? MARKUP : ""}
def act(turn):
    turn.note(WORDS)
    print(WORDS, flush=True)
    turn.draw_text(1, 1, WORDS, WORDS)
    if turn.number == 1:
        return WORDS
    if turn.number == 2 and turn.seat == 1 and ${mark} == 2:
        raise ValueError(WORDS)
    return turn.legal[0]
`,
    );
  }
  // Without the page's security policy, so that the test shows what the code itself does.
  const page = await yard.tab({ bypassCSP: true });
  await page.exposeFunction("ran", () => yard.troubles.push("markup was run"));
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
      (window.painted ??= new Set()).add(text);
      fillText.call(this, text, ...rest);
    };
  });
  const check = async (...selectors) => {
    for (const selector of selectors)
      await page.locator(selector, { hasText: MARKUP }).first().waitFor({ state: "attached" });
    assert.equal(await page.locator("img, main script").count(), 0);
    assert.ok(![..."\u001b\u202e"].some(String.prototype.includes, await page.locator("body").textContent()));
  };
  const checkMatch = async (frame) => {
    await seek(page, frame);
    await check("h1", ".seat h2", ".remark.note", ".remark.log", ".remark.fault");
    assert.ok((await page.evaluate(() => [...window.painted])).some((text) => text.startsWith(MARKUP)));
  };

  yard.run(
    "match critters one two --set rounds=30 --set width=9 --set height=9 --seed 1 --replay crowd.replay",
  );
  yard.run("replay crowd.replay --log --html crowd.html");
  for (const address of [(await yard.serve("view crowd.replay")).address, yard.url("crowd.html")]) {
    await page.goto(address);
    await checkMatch(1);
    await seek(page, 30);
    await check(".species", ".account", ".verdict");
  }

  await page.goto((await yard.serve("play pokemon two --seed 1")).address);
  await page.getByLabel("Speed").selectOption("16×");
  for (const choice of [/^Squirtle/, /^Defend/, /^Bubble/])
    await page.getByRole("button", { name: choice }).click();
  await check(".remark.forfeit");
  await checkMatch(2);

  yard.run("tournament pokemon one two broken --seed 1 --out results");
  yard.run("report results --out site --names --log");
  for (const address of [(await yard.serve("view results --log")).address, yard.url("site/index.html")]) {
    await page.goto(address);
    await check(".standings", "details pre");
    await follow(page, `${MARKUP}2`);
    await check("h1", ".remark.forfeit pre");
    await follow(page, "Cross table");
    await check(".cross");
    await page.locator(".cross td a").first().click();
    await checkMatch(2);
    await follow(page, "Projector", /The/);
    await press(page, "Next");
    await check(".spotlight", ".countdown li");
  }
});

pageTest("a feedback page shows markup as text, and leads to its replays", async (yard) => {
  yard.write("class/ada.py", `def act(turn):\n    raise ValueError(${JSON.stringify(MARKUP)})\n`);
  yard.write("rubric.toml", `[[rule]]\nkind = "plays"\nmarks = 1\nname = ${JSON.stringify(MARKUP)}\n`);
  yard.run("tournament pokemon --from class stock:random --out results");
  yard.run("grade results --rubric rubric.toml --feedback pages");
  const page = await yard.tab({ viewport: PHONE, bypassCSP: true });
  await page.goto(yard.url("pages/ada/index.html"));
  for (const selector of ["th", "pre"]) await page.locator(selector, { hasText: MARKUP }).waitFor();
  assert.equal(await page.locator("img, script").count(), 0);
  await checkAccessible(page);
  await page.getByRole("link", { name: "What first went wrong" }).click();
  await shown(page, 0);
});
