// A folder to work in, the real program, and a real browser. Tests, benchmarks and pictures share these.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const PROJECT = fileURLToPath(new URL("../../../..", import.meta.url));
const PROGRAM = path.resolve(PROJECT, process.env.TILTYARD ?? "target/debug/tiltyard");
const AXE = fs.readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
/** No wait measures anything. This only keeps a failure from hanging. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

export const PHONE = { width: 390, height: 844 };
export const LAPTOP = { width: 1280, height: 800 };
export const PROJECTOR = { width: 1920, height: 1080 };

export function launchBrowser() {
  const folders = process.env.PATH.split(path.delimiter);
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const installed = names
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find(fs.existsSync);
  const executablePath = process.env.CHROMIUM ?? installed;
  assert.ok(executablePath, "install Chromium, or set CHROMIUM to where it is");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-background-networking"] });
}

export async function waitFor(what, look) {
  for (
    const start = Date.now();
    Date.now() - start < PATIENCE_MS;
    await new Promise((wake) => setTimeout(wake, 20))
  ) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`waited in vain for ${what}`);
}

export class Yard {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "tiltyard-pages-"));
  #children = [];
  #contexts = [];
  /** Errors on any page's console, and requests that left its origin. */
  troubles = [];

  constructor(browser) {
    this.browser = browser;
  }

  path(name) {
    return path.join(this.folder, name);
  }

  /** The address of a file here. */
  url(name) {
    return pathToFileURL(this.path(name)).href;
  }

  write(name, content) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), content);
  }

  /** Arguments are a list, or words with spaces between. `examples/...` means the project's. */
  #invocation(words) {
    const list = Array.isArray(words) ? words : words.split(" ");
    const env = { ...process.env, TILTYARD_CACHE: path.join(PROJECT, "target/tmp/cache") };
    const args = list.map((word) => (word.startsWith("examples/") ? path.join(PROJECT, word) : word));
    return [PROGRAM, args, { cwd: this.folder, env, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 }];
  }

  /** What a command prints. It must succeed. */
  run(words) {
    return execFileSync(...this.#invocation(words));
  }

  json(words) {
    return JSON.parse(this.run(Array.isArray(words) ? [...words, "--json"] : `${words} --json`));
  }

  /** The frames of a replay, after checking that it verifies. */
  frames(replay) {
    return this.run(`replay ${replay} --verify --frames`)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  }

  start(words) {
    const child = spawn(...this.#invocation(words));
    const running = { child, printed: "", ended: once(child, "close") };
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (running.printed += text));
    this.#children.push(running);
    return running;
  }

  /** Starts a command that serves a page, and returns as soon as it has printed the address. */
  async serve(words) {
    const running = this.start(Array.isArray(words) ? [...words, "--no-open"] : `${words} --no-open`);
    running.address = await new Promise((resolve, reject) => {
      running.child.stderr.on("data", () => {
        const address = /page is at (\S+)\n/.exec(running.printed)?.[1];
        if (address) resolve(address);
      });
      running.ended.then(() => reject(new Error(running.printed)));
    });
    return running;
  }

  /** A tab that is watched for trouble. Unless the options say otherwise, replays open paused. */
  async tab(options = {}) {
    const context = await this.browser.newContext({ viewport: LAPTOP, reducedMotion: "reduce", ...options });
    this.#contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    page.on("console", (message) => message.type() === "error" && this.troubles.push(message.text()));
    page.on("pageerror", (error) => this.troubles.push(error.stack));
    page.on("request", (request) => {
      const [url, own] = [request.url(), page.url()].map((address) => new URL(address));
      const isOwn = url.protocol === "file:" ? url.href.startsWith(this.url("")) : url.origin === own.origin;
      if (!isOwn && url.protocol !== "data:" && !request.isNavigationRequest())
        this.troubles.push(`a request for ${url}`);
    });
    return page;
  }

  async open(address, options) {
    const page = await this.tab(options);
    await page.goto(address);
    await page.locator("h1").waitFor();
    return page;
  }

  async close() {
    await Promise.all(this.#contexts.map((context) => context.close()));
    this.#children.forEach(({ child }) => child.kill("SIGKILL"));
    await Promise.all(this.#children.map(({ ended }) => ended));
    fs.rmSync(this.folder, { recursive: true });
  }
}

/** Waits until the viewer shows this frame. */
export const shown = (page, frame) => page.locator(`.viewer[data-frame="${frame}"]`).waitFor();

export const currentFrame = async (page) =>
  Number(await page.locator(".viewer[data-frame]").getAttribute("data-frame"));

export const reached = (page, frame) =>
  waitFor(`frame ${frame}`, async () => (await currentFrame(page)) >= frame);

export async function seek(page, frame) {
  await page.locator(".viewer[data-frame]").waitFor();
  await page.getByRole("slider").fill(String(frame));
  await shown(page, frame);
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Follows a link to the page with this heading. */
export async function follow(page, link, heading = link) {
  await page.getByRole("link", { name: link, exact: true }).first().click();
  await page.getByRole("heading", { name: heading, level: 1 }).waitFor();
}

/** Checks the page as it stands against WCAG 2.1 AA, in light and in dark. */
export async function checkAccessible(page) {
  await page.evaluate(AXE);
  // Only colours differ between the two.
  const rules = {
    dark: { type: "rule", values: ["color-contrast", "link-in-text-block"] },
    light: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "best-practice"],
  };
  for (const [colorScheme, runOnly] of Object.entries(rules)) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(
      (runOnly) => globalThis.axe.run({ runOnly, resultTypes: ["violations"] }),
      runOnly,
    );
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    assert.deepEqual(found, [], `${colorScheme}, at ${page.url()}`);
  }
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok(overflow <= 0, `${page.url()} is ${overflow} pixels wider than the screen`);
}
