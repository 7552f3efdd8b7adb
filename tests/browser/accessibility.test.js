// axe-core finds no violation on any page in reports/.

import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, PAGES, PHONE, open, unfold, violations } from "./support.js";

for (const name of PAGES) {
  for (const colorScheme of ["light", "dark"]) {
    for (const viewport of [DESKTOP, PHONE]) {
      test(`${name} is accessible in ${colorScheme} at ${viewport.width} px`, async (t) => {
        const tab = await open(t, name, { javaScriptEnabled: true, colorScheme, viewport });
        assert.deepEqual(await violations(tab), []);
        await unfold(tab);
        assert.deepEqual(await violations(tab), [], "with everything open");
      });
    }
  }
}
