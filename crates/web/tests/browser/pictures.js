// Takes the manual's pictures. With a folder as its argument, it puts every page there at every size instead.

import fs from "node:fs";
import path from "node:path";

import {
  LAPTOP,
  PHONE,
  PROJECT,
  PROJECTOR,
  Yard,
  launchBrowser,
  press,
  reached,
  seek,
  waitFor,
} from "./yard.js";

const [review, only = ""] = process.argv.slice(2);
const folder = review ?? path.join(PROJECT, "docs/pictures");
const SIZES = { phone: PHONE, laptop: LAPTOP, projector: PROJECTOR };
/** The manual's pictures, and the theme of each. */
const MANUAL = {
  torch: "dark",
  checkers: "light",
  pokemon: "light",
  critters: "light",
  boss: "dark",
  pacman: "dark",
  standings: "light",
  countdown: "dark",
  bracket: "light",
  student: "light",
  ladder: "light",
};

const PLANNER = `
def act(turn):
    commands = []
    for sprite, (x, y, energy) in enumerate(turn.view["own"]):
        route = [(450, 130 + 170 * sprite), (760, 110 + 130 * sprite), (930 + 40 * sprite, 80 + 110 * sprite)]
        route = [stop for stop in route if stop[0] > x + 5] or route[-1:]
        for start, end in zip([(x, y), *route], route):
            turn.draw_line(*start, *end, "white")
            turn.draw_point(*end, "gold")
        commands.append(["move", sprite, *route[0]])
        for aim in [turn.setup["goal"], *(foe[:2] for foe in turn.view["foe"] if foe[2] >= 0)]:
            if (aim[0] - x) ** 2 + (aim[1] - y) ** 2 < 200**2:
                commands.append(["throw", sprite, *aim])
    turn.note(f"{len(turn.view['targets'])} bombs in the air; pressing on")
    return commands
`;
/** For each game: a match, and what makes a frame of it worth a picture. */
const MATCHES = {
  checkers: [
    "examples/checkers/cautious.py stock:alphabeta,depth=4",
    (frame) => frame.captured.length + /K/.test(frame.fen),
  ],
  pokemon: [
    "examples/pokemon/hard_hitter.py stock:counter",
    ({ events, teams }) =>
      events.filter((event) => event.damage).length *
      (teams[0].active !== teams[1].active && teams[0].active !== null),
  ],
  torch: [
    "planner.py stock:mixed",
    ({ bombs, blasts }) => Math.min(3, bombs.length) + 2 * Math.min(1, blasts.length),
  ],
  critters: [
    "examples/critters/scholar.py stock:stone stock:mouse stock:tiger stock:elephant stock:chameleon --set width=44 --set height=30",
    ({ round, fights }) => (round > 9) * fights.length,
  ],
  boss: ["stock:dodger stock:constrained", ({ act, boss }) => (act > 300) * boss.bullets.length],
  pacman: ["stock:cautious stock:classic", ({ act }) => Number(act === 60)],
};
/** With the example class, these fill a table: each is its look-ahead bot at another depth. */
const DEPTHS = [1, 2, 3, 5, 6];

const browser = await launchBrowser();
const yard = new Yard(browser);

async function shoot(page, name) {
  const shots = review
    ? Object.keys(SIZES).map((size, index) => [`${name}-${size}`, size, index === 2 ? "dark" : "light"])
    : [[name, "laptop", MANUAL[name]]];
  await page.evaluate(() => document.activeElement.blur());
  for (const [file, size, colorScheme] of shots.filter(([, , theme]) => theme)) {
    await page.setViewportSize(SIZES[size]);
    await page.emulateMedia({ colorScheme, reducedMotion: "no-preference" });
    await page.waitForTimeout(600);
    await page.screenshot({ path: path.join(folder, `${file}.png`), fullPage: size === "phone" });
  }
  await page.emulateMedia({ reducedMotion: "reduce" });
}

async function replay(game, [bots, worth]) {
  yard.run(`match ${game} ${bots} --seed 3 --replay ${game}.replay`);
  const worths = yard.frames(`${game}.replay`).map(worth);
  const page = await yard.open((await yard.serve(`view ${game}.replay`)).address);
  await seek(page, worths.indexOf(Math.max(...worths)));
  await shoot(page, game);
  await seek(page, worths.length - 1);
  await shoot(page, `${game}-end`);
}

async function seat(game, rival, begin) {
  const page = await yard.open((await yard.serve(`play ${game} stock:${rival} --seed 3`)).address);
  await begin(page);
  await shoot(page, `play-${game}`);
}

async function site() {
  for (const depth of DEPTHS) {
    fs.cpSync(path.join(PROJECT, "examples/checkers/lookahead"), yard.path(`depth-${depth}`), {
      recursive: true,
    });
    yard.write(`depth-${depth}/bot.toml`, `[params]\ndepth = ${depth}\n`);
  }
  const others = DEPTHS.map((depth) => `depth-${depth}`).join(" ");
  yard.run(
    `tournament checkers --from examples/checkers ${others} stock:greedy --games 4 --seed 3 --out results`,
  );
  const page = await yard.open((await yard.serve(`view results${review ? "" : " --anonymous"}`)).address);
  const follow = async (name, heading) => {
    await page.getByRole("link", { name }).first().click();
    await page.getByRole("heading", { name: heading, level: 1 }).waitFor();
  };
  await shoot(page, "standings");
  await follow("Cross table", "Cross table");
  await shoot(page, "cross");
  for (const bot of review ? ["cautious", "off_by_one"] : []) {
    await follow("Standings", "Standings");
    await follow(bot, bot);
    await shoot(page, `bot-${bot}`);
  }
  await follow("Projector", /The top/);
  await press(page, "Next");
  await shoot(page, "countdown-early");
  while ((await page.locator(".veiled").count()) > 0) await press(page, "Next");
  await shoot(page, "countdown");
  await press(page, "Next");
  await seek(page, 30);
  await shoot(page, "closest");
}

async function classServer() {
  const server = yard.start("serve --config examples/server/tournament.toml --data contest --listen 0");
  const desk = await yard.tab();
  await desk.goto(await waitFor("the link", () => /http\S+#\w{40}/.exec(server.printed)?.[0]));
  await desk.getByLabel("Roster").setInputFiles(path.join(PROJECT, "examples/server/roster.csv"));
  await press(desk, "Enrol");
  await desk.locator("code").first().waitFor();
  await shoot(desk, "links");
  const links = await desk.locator("code").allTextContents();
  const page = await yard.tab();
  await page.goto(links[0]);
  const handIn = (student, bot) => {
    yard.write("link.txt", links[student]);
    return yard.start(`submit examples/checkers/${bot} --token-file link.txt`).ended;
  };
  await handIn(1, "cautious.py");
  for (const bot of ["coin_flip.py", "off_by_one.py", "cautious.py", "lookahead"]) {
    await handIn(0, bot);
    await page.waitForTimeout(5000);
  }
  await page.reload();
  await shoot(page, "student");
  await page.getByRole("link", { name: /^from \d+ matches/ }).click();
  await page.locator(".history").waitFor();
  await shoot(page, "ladder");
  await desk.getByRole("link", { name: "Home" }).click();
  await press(desk, "Run the final");
  await desk.getByRole("link", { name: "The whole contest" }).waitFor();
  await shoot(desk, "desk");
}

async function knockout() {
  for (const [student, depth] of [1, 2, 3, 2, 1, 4, 2, 3, 1, 2, 5, 1, 3].entries()) {
    fs.cpSync(path.join(PROJECT, "examples/checkers/lookahead"), yard.path(`class/${student}`), {
      recursive: true,
    });
    yard.write(`class/${student}/bot.toml`, `[params]\ndepth = ${depth}\n`);
  }
  yard.run("tournament checkers --from class --format knockout --games 3 --seed 3 --out cup");
  const page = await yard.open(`${(await yard.serve("view cup --anonymous")).address}#/bracket`);
  await shoot(page, "bracket");
}

/** Each other format's own pages, and every slide of a large knock-out with a late entrant. */
async function formats() {
  const field = (bots) => `pokemon stock:stupid stock:counter ${"stock:random ".repeat(bots - 2)}--seed 3`;
  yard.run(`tournament ${field(27)} --format swiss --out swiss`);
  const cup = `tournament ${field(27)} --baseline stock:counter --format knockout --seed-from swiss --out knockout`;
  yard.run(cup);
  yard.run(`${cup} examples/pokemon/hard_hitter.py`);
  yard.run(
    `tournament ${field(8)} --baseline stock:counter --baseline stock:stupid --format gauntlet --games 10 --out gauntlet`,
  );
  yard.run(
    "tournament critters --from examples/critters stock:random --format melee --games 6 --set rounds=100 --seed 3 --out melee",
  );
  const sections = {
    swiss: ["stages/2"],
    knockout: ["bracket"],
    gauntlet: ["cross"],
    melee: ["stages", "cross"],
  };
  for (const [format, own] of Object.entries(sections)) {
    const { address } = await yard.serve(`view ${format}`);
    for (const section of ["standings", ...own])
      await shoot(await yard.open(`${address}#/${section}`), `${format}-${section.split("/")[0]}`);
    const page = await yard.open(address);
    await page.locator(".standings .bot").first().click();
    await shoot(page, `${format}-bot`);
    if (format !== "knockout") continue;
    await page.goto(`${address}#/projector`);
    await page.locator(".ceremony").waitFor();
    for (let slide = 0; (await page.locator(".viewer").count()) === 0; slide++) {
      await shoot(page, `ceremony-${slide}`);
      await press(page, "Next");
      await page.waitForTimeout(300);
    }
  }
}

/** Plays a while by one key, and pauses. */
const steer = (key, frame) => async (page) => {
  await page.keyboard.press(key);
  await reached(page, frame);
  await page.keyboard.press("p");
};

const jobs = Object.entries(MATCHES).map(([game, match]) => [game, () => replay(game, match)]);
jobs.push(["site", site], ["bracket", knockout], ["class", classServer]);
if (review) {
  jobs.push(
    ["formats", formats],
    ["play", () => seat("checkers", "greedy", (page) => press(page, "Piece on 11"))],
    [
      "play",
      () =>
        seat("pokemon", "counter", (page) =>
          page
            .getByRole("button", { name: "Squirtle" })
            .click()
            .then(() => reached(page, 1)),
        ),
    ],
    ["play", () => seat("torch", "blitz", steer("1", 60))],
    ["play", () => seat("boss", "deterministic", steer(" ", 60))],
    ["play", () => seat("pacman", "classic", steer("ArrowLeft", 4))],
  );
}
try {
  fs.mkdirSync(folder, { recursive: true });
  yard.write("planner.py", PLANNER);
  for (const [, job] of jobs.filter(([name]) => name.match(only))) await job();
  if (yard.troubles.length > 0) throw new Error(yard.troubles.join("\n"));
} finally {
  await yard.close();
  await browser.close();
}
