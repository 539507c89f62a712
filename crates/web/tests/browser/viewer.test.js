import assert from "node:assert/strict";
import fs from "node:fs";
import zlib from "node:zlib";

import { pageTest } from "./suite.js";
import { PHONE, checkAccessible, currentFrame, press, reached, seek, shown, waitFor } from "./yard.js";

const MATCHES = {
  checkers: "stock:random stock:greedy",
  pokemon: "stock:counter stock:random",
  torch: "stock:sitting-duck stock:blitz",
  critters: "stock:tiger stock:chameleon stock:stone stock:mouse --set rounds=200",
  boss: "stock:dodger stock:constrained",
  pacman: "stock:nearest stock:hunter",
};

/** What each game's last frame must make the page say, in its cards or in the picture's description. */
const FIGURES = {
  checkers: ({ board }) => `Pieces${board.join("").replace(/[^gG]/g, "").length}`,
  pokemon: ({ teams }) =>
    teams[0].pokemon
      .map(({ hp }, index) => `${["Bulbasaur", "Charmander", "Squirtle"][index]}${hp}`)
      .join(""),
  torch: ({ sprites: [, , , [x, y]] }) => `Red 0 at ${Math.round(1200 - x)}, ${Math.round(600 - y)}`,
  critters: ({ species: [{ kills, alive }] }) => `tiger${kills}${alive}${kills + alive}`,
  boss: ({ rocket }) => `Health${rocket.health} of 5`,
  pacman: ({ dots }) => `Dots left${dots}`,
};

const picture = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());

for (const [game, bots] of Object.entries(MATCHES)) {
  pageTest(`${game} plays, and scrubs to its result, both served and from a file`, async (yard) => {
    const { seats, reason } = yard.json(`match ${game} ${bots} --seed 5 --replay game.replay`);
    const frames = yard.frames("game.replay");
    const winner = seats.reduce((best, seat) => (seat.score > best.score ? seat : best));
    yard.run("replay game.replay --html game.html");
    const { address } = await yard.serve("view game.replay");
    fs.rmSync(yard.path("game.replay"));

    for (const [url, options] of [
      [address, {}],
      [yard.url("game.html"), { viewport: PHONE }],
    ]) {
      const page = await yard.open(url, options);
      await shown(page, 0);
      const start = await picture(page);
      await page.emulateMedia({ reducedMotion: "no-preference" });
      await press(page, game === "critters" ? "Go" : "Play");
      await reached(page, 2);
      await seek(page, frames.length - 1);
      const verdict = (await page.locator(".verdict").textContent()).toLowerCase();
      assert.ok(verdict.startsWith(`${winner.name} wins ${reason.toLowerCase()}.`), verdict);
      const said =
        (await page.locator(".aside").textContent()) +
        (await page.locator("canvas").getAttribute("aria-label"));
      assert.ok(said.includes(FIGURES[game](frames.at(-1))), said);
      assert.ok((await page.locator(".account li").count()) > 1);
      assert.notEqual(await picture(page), start);
      await page.emulateMedia({ reducedMotion: "reduce" });
      await checkAccessible(page);
    }
  });
}

pageTest("the coach's moments are on the time line, and in its card", async (yard) => {
  yard.run(`match checkers ${MATCHES.checkers} --seed 5 --replay game.replay`);
  const { reviews } = yard.json("coach game.replay");
  const [worst] = reviews[0].moments;
  const page = await yard.open((await yard.serve("view game.replay")).address);
  await press(page, `random: setback at move ${worst.frame}`);
  await shown(page, worst.frame);
  await page.locator(".coach [aria-current]", { hasText: worst.words }).waitFor();
  await checkAccessible(page);
  await page.getByLabel("The bot to coach").selectOption("greedy (gold)");
  await page.locator(".coach p", { hasText: reviews[1].facts[0].words }).waitFor();
  await page.getByRole("button", { name: "random: setback" }).first().waitFor({ state: "detached" });
});

pageTest("the keyboard is enough, a turn has a link, and reduced motion is honoured", async (yard) => {
  yard.run(`match checkers ${MATCHES.checkers} --seed 5 --replay game.replay`);
  const frames = yard.frames("game.replay");
  const { address } = await yard.serve("view game.replay");
  const page = await yard.open(address);
  await shown(page, 0);
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
  const last = frames.length - 1;
  for (const [key, frame] of [
    ["End", last],
    ["ArrowLeft", last - 1],
    ["Home", 0],
    ["ArrowRight", 1],
    [".", 2],
    ["Shift+ArrowRight", 2 + Math.ceil(last / 20)],
  ]) {
    await page.keyboard.press(key);
    await shown(page, frame);
  }
  await page.keyboard.press("-");
  await waitFor("half speed", async () => (await page.getByLabel("Speed").inputValue()) === "1/2×");
  await page.getByText("Keys", { exact: true }).click();
  await page.getByLabel("Use letter").uncheck();
  for (const key of ["Home", ".", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"])
    await page.keyboard.press(key);
  await shown(page, 2);
  await page.locator(".account li button").nth(6).click();
  await shown(page, 7);
  assert.match(
    await page.locator(".account [aria-current]").textContent(),
    new RegExp(`^7 blue ${frames[7].last}`),
  );
  await page.getByRole("link", { name: "Link to here" }).click();
  assert.equal(page.url(), `${address}#turn=7`);

  const linked = await yard.open(page.url(), { reducedMotion: "no-preference" });
  await shown(linked, 7);
  await linked.keyboard.press(" ");
  await reached(linked, 8);
  await reached(await yard.open(address, { reducedMotion: "no-preference" }), 1);
});

pageTest("a bot's note, log, clock, fault and drawing show at their turn, in its own frame", async (yard) => {
  yard.write(
    "talker.py",
    `
def act(turn):
    if turn.number == 30:
        turn.note("heading north")
        print("thirty", flush=True)
        turn.draw_line(280, 100, 320, 100, "#ff00ff")
    if turn.number == 90:
        raise ValueError("enough")
    return [["jump"]] if turn.number == 60 else []
`,
  );
  yard.run("match torch stock:idle talker.py --seed 1 --replay game.replay");
  const page = await yard.open((await yard.serve("view game.replay")).address);
  const card = page.locator(".seat").nth(1);
  const isMagenta = () =>
    page.locator("canvas").evaluate((canvas) => {
      const [red, green, blue] = canvas
        .getContext("2d")
        .getImageData(canvas.width * 0.75, (canvas.height * 5) / 6, 1, 1).data;
      return red > 200 && green < 60 && blue > 200;
    });
  await seek(page, 31);
  assert.match(await card.textContent(), /Time bank.*Used [\d.]+ ms.*heading north.*thirty/);
  assert.ok(await isMagenta());
  await page.getByLabel("Bots' drawings").uncheck();
  await waitFor("the drawing to go", async () => !(await isMagenta()));
  await press(page, "talker: fault at step 61");
  await shown(page, 61);
  assert.match(await card.textContent(), /\["jump"\], was dropped/);
  assert.doesNotMatch(await card.textContent(), /heading north/);
  await press(page, "talker: forfeit at step 91");
  await shown(page, 91);
  assert.match(await card.textContent(), /ValueError: enough/);
  await checkAccessible(page);

  yard.run("replay game.replay --html game.html");
  const handout = await yard.open(`${yard.url("game.html")}#turn=31`);
  await shown(handout, 31);
  assert.match(await handout.locator(".aside").textContent(), /private, and were left out/);
  assert.doesNotMatch(await handout.locator(".aside").textContent(), /heading north|thirty/);
});

pageTest("critters has the course's Go, Stop, Tick and Reset", async (yard) => {
  yard.run("match critters stock:tiger stock:mouse stock:stone --seed 5 --replay game.replay");
  const page = await yard.open((await yard.serve("view game.replay")).address);
  await press(page, "Tick");
  await shown(page, 1);
  await press(page, "Go");
  await reached(page, 4);
  await press(page, "Stop");
  await press(page, "Reset");
  await shown(page, 0);
  assert.match(await page.locator(".species tbody").textContent(), /tiger02525.*mouse02525.*stone02525/);
});

pageTest("a match is watched while it is played", async (yard) => {
  // The bot stops at its fourth turn until the test lets it go on, or for as long as it may sleep.
  yard.write(
    "waiter.py",
    `
import os, signal
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
def act(turn):
    turn.note(str(os.getpid()))
    if turn.number == 3:
        signal.sigtimedwait([signal.SIGUSR1], 200)
    return turn.legal[0]
`,
  );
  const running = await yard.serve(
    "match checkers waiter.py stock:greedy --seed 5 --sleep-ms 200000 --watch --replay game.replay",
  );
  const page = await yard.open(running.address);
  await page.getByText("Move 0 of 6").waitFor();
  await page.getByText("The match is being played.").waitFor();
  await seek(page, 5);
  process.kill(Number(await page.locator(".remark.note pre").textContent()), "SIGUSR1");
  await page.getByText("The match is over.").waitFor();
  await page.keyboard.press("End");
  await page.getByText("greedy wins").waitFor();
  running.child.kill("SIGINT");
  assert.deepEqual(await running.ended, [0, null]);
  assert.equal(await currentFrame(page), yard.frames("game.replay").length - 1);
});

pageTest("a page that was cut off, or whose server has gone, says so", async (yard) => {
  yard.run(`match torch ${MATCHES.torch} --seed 5 --replay game.replay`);
  yard.run("replay game.replay --html game.html");
  yard.write("cut.html", fs.readFileSync(yard.path("game.html")).subarray(0, -5000));
  const cut = await yard.tab();
  await cut.goto(yard.url("cut.html"));
  await cut.getByText("the file was cut off").waitFor();

  const running = await yard.serve("view game.replay");
  const page = await yard.open(running.address);
  await shown(page, 0);
  running.child.kill("SIGINT");
  await running.ended;
  await page.keyboard.press("End");
  await page.getByRole("alert").getByText("tiltyard has stopped").waitFor();
  assert.match(yard.troubles.splice(0).join(), /ERR_CONNECTION_REFUSED/);
});

pageTest("a game without a drawing is shown by its text picture", async (yard) => {
  // Every built-in game has a drawing, so this makes the page that one without would get.
  yard.run(`match checkers ${MATCHES.checkers} --seed 5 --replay game.replay`);
  yard.run("replay game.replay --html game.html");
  const frames = yard.frames("game.replay").map(({ board }) => ({ scene: board.join("\n") }));
  const html = fs
    .readFileSync(yard.path("game.html"), "utf8")
    .replace('game from "games/checkers/web/main.js"', 'game from "web/viewer/plain.js"')
    .replace(/(?<="match\/0\/0">)[^<]+/, zlib.gzipSync(JSON.stringify(frames)).toString("base64"));
  yard.write("plain.html", html);
  const page = await yard.open(yard.url("plain.html"));
  await shown(page, 0);
  const start = await picture(page);
  await seek(page, 9);
  assert.equal(await page.locator("canvas").getAttribute("aria-label"), frames[9].scene);
  assert.notEqual(await picture(page), start);
});
