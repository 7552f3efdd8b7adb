// A tap or a key on a number or a claim shows where it comes from, in Chromium and in Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ENGINES, tap, visit } from "./engines.js";
import { PHONE, built, newTab, violations } from "./support.js";

const PROJECT = {
  "results/trial.json": '{"loss": 0.25, "runs": [{"seed": 1, "score": 0.5}]}',
  "templates/study.md": `+++
title = "Study"
facts.trial = { file = "../results/trial.json" }
+++
{% set loss = facts.trial.loss %}
The loss is {{ loss }}, which {{ claim(loss < 1, "is low, and is said in so many words that they must go on in the next line") }}.

## At {{ loss | percent }}

See [the loss of {{ loss | fixed(3) }}](https://example.org/), or $L = {{ loss | fixed(4) }}$.

| Name | Value |
|---|---|
| Loss | {{ loss | fixed(5) }} |

{{ table(facts.trial.runs) }}
`,
};

/** What to tap, and the expression that it must show. */
const RESULTS = [
  ["p .fact", "loss is 0.25"],
  [".claim", "loss < 1 is true"],
  ["h2 .fact", "loss | percent"],
  ["a + .cue", "loss | fixed(3)"],
  [".fact:has(math)", "loss | fixed(4)"],
  ["td .fact", "loss | fixed(5)"],
  [".origin", "table(facts.trial.runs)"],
];

/** The text of each open pop-over that lies wholly on the screen. */
const openSources = (tab) =>
  tab.$$eval(":popover-open", (all) =>
    all.flatMap((source) => {
      const { left, right, top, bottom } = source.getBoundingClientRect();
      return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight ? [source.innerText] : [];
    }),
  );

for (const engine of ENGINES) {
  test(`${engine}: a tap shows the expression, its values and its file, and moves nothing`, async (t) => {
    const tab = await visit(t, engine, built(t, PROJECT)("study.html"), PHONE);
    const height = () => tab.$eval("article", (article) => article.offsetHeight);
    const before = await height();
    assert.deepEqual(await openSources(tab), []);
    for (const [selector, expression] of RESULTS) {
      await tap(tab, await tab.$(selector));
      const [source, ...others] = await openSources(tab);
      assert.deepEqual(others, []);
      assert.ok(source?.includes(expression) && source.includes("results/trial.json"), `${selector}: ${source}`);
      assert.equal(source.includes("loss = facts.trial.loss"), selector !== ".origin");
      assert.equal(await height(), before);
      await tab.mouse.click(2, 2);
      assert.deepEqual(await openSources(tab), [], "a tap elsewhere closes it");
    }
    assert.ok(await tab.$eval(".claim", (claim) => claim.getClientRects().length > 1), "a claim wraps");
  });

  test(`${engine}: the keyboard reaches each source`, async (t) => {
    const tab = await visit(t, engine, built(t, PROJECT)("study.html"));
    const seen = [];
    for (let presses = 0; presses < 20 && seen.length < RESULTS.length; presses++) {
      await tab.keyboard.press("Tab");
      if (!(await tab.$("button:focus"))) continue;
      await tab.keyboard.press("Enter");
      seen.push(...(await openSources(tab)));
      await tab.keyboard.press("Escape");
    }
    RESULTS.forEach(([, expression], at) => assert.ok(seen[at]?.includes(expression), `${expression}: ${seen[at]}`));
  });
}

test("a touch opens a source with JavaScript off", async (t) => {
  const tab = await newTab(t, { viewport: PHONE, hasTouch: true });
  await tab.goto(built(t, PROJECT)("study.html"));
  await tab.locator("p .fact").first().tap();
  assert.ok(await tab.getByText("loss = facts.trial.loss").first().isVisible());
});

for (const colorScheme of ["light", "dark"]) {
  test(`an unread page says so first, fits a phone and is accessible in ${colorScheme}`, async (t) => {
    const changed = { "results/trial.json": '{"loss": 0.5, "runs": [{"seed": 1, "score": 0.75}]}' };
    const tab = await newTab(t, { viewport: PHONE, javaScriptEnabled: true, colorScheme });
    await tab.goto(built(t, PROJECT, changed)("study.html"));
    assert.equal((await tab.locator(".unread").boundingBox()).y, 0);
    assert.equal(await tab.$eval("html", (html) => html.scrollWidth - html.clientWidth), 0);
    assert.deepEqual(await violations(tab), []);
  });
}
