// The diagnosis's tables fit a phone and A4, even with long names and many features.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { BINARY, PHONE, newTab, unfold } from "./support.js";

/** A4 between the theme's margins. */
const PAPER = { width: Math.floor((174 / 25.4) * 96), height: 1000 };

/** The page for a table of noise, in which one class has a category of its own. */
function diagnosis(t, classes) {
  const folder = mkdtempSync(path.join(tmpdir(), "report-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const columns = Array.from({ length: 8 }, (_, at) => at);
  const header = `id,${columns.map((at) => `mean_fractal_dimension_of_part_${at}`)},place_where_it_was_found,y`;
  const rows = Array.from({ length: 150 }, (_, row) => {
    const cells = columns.map((at) => (row === 7 ? "" : Math.sin(row * row + at * at * row) / 10 ** at));
    const place = row % classes === 2 ? "far_beyond_the_northern_hills" : "near";
    return `${row},${cells},${place},Pygoscelis_antarcticus_variety_${row % classes}`;
  });
  writeFileSync(path.join(folder, "t.csv"), [header, ...rows].join("\n"));
  execFileSync(BINARY, ["data", "t.csv", "--label", "y"], { cwd: folder, stdio: "pipe" });
  return pathToFileURL(path.join(folder, "t.html")).href;
}

for (const classes of [2, 3]) {
  for (const [media, viewport] of Object.entries({ screen: PHONE, print: PAPER })) {
    test(`the tables for ${classes} classes fit ${viewport.width} px of ${media}`, async (t) => {
      const tab = await newTab(t, { viewport });
      await tab.goto(diagnosis(t, classes));
      await tab.emulateMedia({ media });
      await unfold(tab);
      const tables = await tab.$$eval("table", (all) =>
        all.map((table) => [table.rows[0].textContent, table.offsetWidth - table.parentElement.clientWidth]),
      );
      assert.ok(tables.length >= 8);
      assert.deepEqual(tables.filter(([, excess]) => excess > 1), []);
    });
  }
}
