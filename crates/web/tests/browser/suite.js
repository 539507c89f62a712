// Tests that each have a yard, and fail if any of their pages had trouble.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Yard, launchBrowser } from "./yard.js";

const browser = await launchBrowser();
after(() => browser.close());

export function pageTest(name, body) {
  test(name, async () => {
    const yard = new Yard(browser);
    try {
      await body(yard);
    } finally {
      const troubles = [...yard.troubles];
      await yard.close();
      assert.deepEqual(troubles, []);
    }
  });
}
