// `report serve` keeps an open tab up to date. The tests never reload the tab themselves.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { BINARY, PHONE, newTab, violations } from "./support.js";

const writeUp = (ending) => `+++
title = "Study"

data.gate = { gate = "or" }
run.main = { data = "gate" }

[facts.trial]
file = "trial.json"
+++

The loss is {{ facts.trial.loss }}, which is {{ claim(facts.trial.loss < 1, "low") }}. ${ending}
`;

/** A new project under `report serve`, and a tab that shows its page. */
async function preview(t) {
  const project = mkdtempSync(path.join(tmpdir(), "report-serve-"));
  mkdirSync(path.join(project, "templates/theme"), { recursive: true });
  const save = (name, text) => writeFileSync(path.join(project, "templates", name), text);
  save("trial.json", '{"loss": 0.25}');
  save("study.md", writeUp("A draft."));

  const options = { cwd: project, stdio: ["ignore", "pipe", "ignore"] };
  const server = spawn(BINARY, ["serve", "--port", "0"], options);
  const ended = once(server, "close");
  t.after(async () => {
    server.kill();
    await ended.finally(() => rmSync(project, { recursive: true }));
  });
  const [greeting] = await Promise.race([
    once(createInterface(server.stdout), "line"),
    ended.then(([code]) => assert.fail(`report serve exited with ${code}`)),
  ]);

  const tab = await newTab(t, { javaScriptEnabled: true, viewport: PHONE });
  await tab.goto(`${greeting.match(/http:\/\/127\.0\.0\.1:\d+\//)[0]}study.html`);
  const shows = (selector, hasText) => tab.locator(selector, { hasText }).waitFor();
  await shows("article", "The loss is 0.25, which is low. A draft.");
  return { project, save, tab, shows };
}

test("saving a write-up, a data file or a theme file reloads the page", async (t) => {
  const { project, save, shows } = await preview(t);
  save("study.md", writeUp("A revision."));
  await shows("article", "A revision.");
  save("trial.json", '{"loss": 0.125}');
  await shows("article", "The loss is 0.125");
  save("theme/page.html", '<!doctype html><body><div id="own">{{ body }}</div></body>');
  await shows("#own", "A revision.");
  assert.deepEqual(readdirSync(project), ["templates"], "a preview writes nothing");
});

test("a failed build shows its diagnostics, and the next save recovers", async (t) => {
  const { save, tab, shows } = await preview(t);
  save("trial.json", '{"loss": 7.5}');
  await shows(".diagnostics", /templates\/study\.md:11:.*facts\.trial\.loss < 1.*7\.5/s);
  assert.equal(await tab.locator("article").count(), 0, "the untrue page is gone");
  assert.deepEqual(await violations(tab), []);

  save("trial.json", '{"loss": 0.5}');
  await shows("article", "The loss is 0.5, which is low.");
});

test("markup in a diagnostic stays text", async (t) => {
  const { save, tab, shows } = await preview(t);
  save("study.md", writeUp("<b>{{ facts.trial.los }}</b>"));
  await shows(".diagnostics", "<b>{{ facts.trial.los }}</b>");
  assert.equal(await tab.locator("b").count(), 0);
});

test("the place, the open answers and the step outlast an error and a longer page", async (t) => {
  const { save, tab, shows } = await preview(t);
  const filler = (word) => Array.from({ length: 30 }, (_, at) => `${word} ${"so ".repeat(at)}on.`).join("\n\n");
  const answer = (text) => `{% call answer() %}${text}{% endcall %}`;
  const long = (opening) =>
    writeUp([opening, filler("Before"), "The place.", answer("Shut."), answer("Open."), '{{ figure(run.main, "steps") }}', filler("After")].join("\n\n"));
  save("study.md", long("Long."));
  await shows("article", "Long.");
  await tab.locator(".answer summary").last().click();
  await tab.locator(".stepper input").nth(3).check();
  const place = tab.getByText("The place.");
  await place.evaluate((element) => scrollBy(0, element.getBoundingClientRect().top - 100));

  save("study.md", long(`{{ facts.trial.${"loss_".repeat(40)} }}`));
  await shows(".diagnostics", "loss_loss");
  assert.equal(await tab.$eval(".diagnostics", (pre) => pre.scrollWidth - pre.clientWidth), 0, "its lines wrap");
  save("study.md", long(`Mended.\n\n${filler("More")}`));
  await shows("article", "Mended.");
  await tab.waitForLoadState("load");

  assert.equal(Math.round((await place.boundingBox()).y / 10), 10);
  assert.deepEqual(await tab.$$eval(".answer", (all) => all.map((answer) => answer.open)), [false, true]);
  assert.ok(await tab.locator(".stepper input").nth(3).isChecked());
});
