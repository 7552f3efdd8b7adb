// The browser, and the built site that it is pointed at.

import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { after, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const REPORTS = path.join(ROOT, "reports");
export const PAGES = readdirSync(REPORTS).filter((name) => name.endsWith(".html"));
export const PHONE = { width: 390, height: 844 };
export const DESKTOP = { width: 1280, height: 800 };

/** Ends a wait that would otherwise never end. It measures nothing. */
const PATIENCE_MS = 60_000;

export const fileUrl = (name) => pathToFileURL(path.join(REPORTS, name)).href;

function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find((file) => existsSync(file));
  const file = process.env.CHROMIUM ?? found;
  if (!file) throw new Error("no Chromium on PATH: install it, or set CHROMIUM to its path");
  return file;
}

let browser;

before(async () => {
  browser = await chromium.launch({
    executablePath: findChromium(),
    // Chromium will not start as root with its sandbox on.
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--disable-quic"],
  });
});

after(() => browser?.close());

/** A tab that closes with the test. JavaScript is off unless `options` turns it on. */
export async function newTab(t, options = {}) {
  const context = await browser.newContext({
    javaScriptEnabled: false,
    viewport: DESKTOP,
    ...options,
  });
  t.after(() => context.close());
  context.setDefaultTimeout(PATIENCE_MS);
  return context.newPage();
}

/** A new tab that shows a page of reports/ from disk. */
export async function open(t, name, options) {
  const tab = await newTab(t, options);
  await tab.goto(fileUrl(name));
  return tab;
}

/** Opens the contents, every answer and the ledger. */
export const unfold = (tab) =>
  tab.$$eval("details", (all) => all.forEach((details) => (details.open = true)));

/** For each element that matches, whether it is drawn and takes up room. */
export const shown = (scope, selector) =>
  scope.locator(selector).evaluateAll((elements) =>
    elements.map((element) => {
      const { width, height } = element.getBoundingClientRect();
      const options = { opacityProperty: true, visibilityProperty: true };
      return element.checkVisibility(options) && width > 0 && height > 0;
    }),
  );

/** What axe-core objects to, one line for each element. The tab needs JavaScript on. */
export async function violations(tab) {
  await tab.evaluate(axe.source);
  return tab.evaluate(async () => {
    const rules = { "target-size": { enabled: true } };
    const { violations } = await axe.run({ rules, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}`));
  });
}
