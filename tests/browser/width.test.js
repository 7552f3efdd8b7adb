// What is too wide for a phone shows that it scrolls, and nothing is too wide for A4.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PAGES, PHONE, built, fileUrl, newTab, unfold } from "./support.js";

/** A4 between the theme's margins. */
const PAPER = { width: Math.floor((174 / 25.4) * 96), height: 1000 };

/** A page with one table of so many columns. */
function tableOf(t, columns) {
  const row = (cell) => Array.from({ length: columns }, (_, at) => cell(at)).join(",");
  const csv = `${row((at) => `measurement_number_${at}`)}\n${row((at) => -1234.5 - at)}\n`;
  const page = '+++\nfacts.t.file = "t.csv"\n+++\n{{ table(facts.t) }}\n';
  return built(t, { "templates/t.csv": csv, "templates/a.md": page })("a.html");
}

async function assertFitsPaper(t, address) {
  const tab = await newTab(t, { viewport: PAPER });
  await tab.goto(address);
  await tab.emulateMedia({ media: "print" });
  await unfold(tab);
  const cut = await tab.$$eval("table, math", (all) =>
    all.filter((each) => each.getBoundingClientRect().right > innerWidth + 1).map((each) => each.textContent),
  );
  assert.deepEqual(cut, []);
}

for (const name of PAGES) {
  test(`${name} fits A4`, (t) => assertFitsPaper(t, fileUrl(name)));
}

for (const columns of [5, 8, 11, 15, 30]) {
  test(`a table of ${columns} columns fits A4`, (t) => assertFitsPaper(t, tableOf(t, columns)));
}

test("on a phone, an edge is shaded only while there is more beyond it", async (t) => {
  const tab = await newTab(t, { viewport: PHONE });
  await tab.goto(tableOf(t, 8));
  const scroll = tab.locator(".scroll");
  const { x, y, width } = await scroll.boundingBox();
  const dot = (x) => tab.screenshot({ clip: { x, y: y + 3, width: 1, height: 1 } });
  const paper = await dot(2);
  const shaded = async () => [!paper.equals(await dot(x + 1)), !paper.equals(await dot(x + width - 2))];
  assert.deepEqual(await shaded(), [false, true]);
  await scroll.evaluate((element) => (element.scrollLeft = element.scrollWidth));
  assert.deepEqual(await shaded(), [true, false]);
});

test("a notebook's long formula and long row names fit a phone", async (t) => {
  const formula = `$${Array.from({ length: 12 }, (_, at) => `w_{${at}} x_{${at}}`).join(" + ")}$`;
  const table = "<table><tbody><tr><th>mean_validation_score</th><td>0.1</td><td>0.2</td><td>0.3</td></tr></tbody></table>";
  const outputs = [{ output_type: "display_data", metadata: {}, data: { "text/html": table } }];
  const cells = [
    { cell_type: "markdown", metadata: {}, source: `The score is ${formula}.` },
    { cell_type: "code", metadata: {}, source: "scores", execution_count: 1, outputs },
  ];
  const notebook = JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 4 });
  const tab = await newTab(t, { viewport: PHONE });
  await tab.goto(built(t, { "templates/a.ipynb": notebook })("a.html"));
  const overflow = (selector) => tab.$eval(selector, (element) => element.scrollWidth - element.clientWidth);
  assert.deepEqual([await overflow("html"), await overflow("th")], [0, 0]);
  assert.ok((await overflow("span.scroll")) > 0);
});
