// Tests that each have a yard, and fail if any of their pages had trouble.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Yard, launchBrowser } from "./yard.js";

const browser = await launchBrowser();
after(() => browser.close());

export function pageTest(name, body) {
  test(name, async (context) => {
    const yard = new Yard(browser);
    try {
      await body(yard);
      assert.deepEqual(yard.troubles, []);
    } catch (error) {
      yard.troubles.forEach((trouble) => context.diagnostic(trouble));
      throw error;
    } finally {
      await yard.close();
    }
  });
}
