// The browser, and the built site that it is pointed at.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BINARY = process.env.REPORT ?? path.join(ROOT, "target/debug/report");
export const REPORTS = path.join(ROOT, "reports");
export const PAGES = readdirSync(REPORTS).filter((name) => name.endsWith(".html"));
export const PHONE = { width: 390, height: 844 };
export const DESKTOP = { width: 1280, height: 800 };

/** Ends a wait that would otherwise never end. It measures nothing. */
export const PATIENCE_MS = 60_000;

export const fileUrl = (name) => pathToFileURL(path.join(REPORTS, name)).href;

/** The program that an environment variable names, or else the first of these on PATH. */
function find(variable, names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const files = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const file = process.env[variable] ?? files.find((file) => existsSync(file));
  if (!file) throw new Error(`no ${names[0]} on PATH: install it, or set ${variable} to its path`);
  return file;
}

export const findChromium = () => find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
export const findFirefox = () => find("FIREFOX", ["firefox", "firefox-esr"]);

/** Chromium will not start as root with its sandbox on. */
export const HAS_SANDBOX = process.getuid?.() !== 0;

/**
 * Builds a project of these files, which ends with the test, and gives a function from a page's
 * file name to its address. Each further set of files is written and built in turn.
 */
export function built(t, ...versions) {
  const project = mkdtempSync(path.join(tmpdir(), "report-"));
  t.after(() => rmSync(project, { recursive: true }));
  for (const files of versions) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(path.dirname(path.join(project, name)), { recursive: true });
      writeFileSync(path.join(project, name), text);
    }
    execFileSync(BINARY, { cwd: project, stdio: "pipe" });
  }
  return (name) => pathToFileURL(path.join(project, "reports", name)).href;
}

/** The pages of reports/ that have an element of this class. */
export function pagesWith(className) {
  const holds = (name) => readFileSync(path.join(REPORTS, name), "utf8").includes(`class="${className}"`);
  const pages = PAGES.filter(holds);
  assert.notDeepEqual(pages, [], `no page has a .${className} to test`);
  return pages;
}

let browser;

const launch = () =>
  chromium.launch({
    executablePath: findChromium(),
    chromiumSandbox: HAS_SANDBOX,
    args: ["--disable-gpu", "--disable-quic"],
  });

after(() => browser?.close());

/** A tab that closes with the test. JavaScript is off unless `options` turns it on. */
export async function newTab(t, options = {}) {
  browser ??= await launch();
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
