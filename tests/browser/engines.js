// The same test in Chromium and in Firefox. Playwright drives only its own build of Firefox, so
// these use Puppeteer.

import { after } from "node:test";

import puppeteer from "puppeteer-core";

import { DESKTOP, HAS_SANDBOX, PATIENCE_MS, findChromium, findFirefox } from "./support.js";

const OPTIONS = {
  chromium: () => ({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic", ...(HAS_SANDBOX ? [] : ["--no-sandbox"])],
  }),
  firefox: () => ({ browser: "firefox", executablePath: findFirefox() }),
};

export const ENGINES = Object.keys(OPTIONS);

const browsers = {};

after(() => Promise.all(Object.values(browsers).map((browser) => browser.close())));

/** A tab that shows this address, and closes with the test. */
export async function visit(t, engine, address, viewport = DESKTOP) {
  browsers[engine] ??= await puppeteer.launch({ ...OPTIONS[engine](), timeout: PATIENCE_MS });
  const tab = await browsers[engine].newPage();
  t.after(() => tab.close());
  tab.setDefaultTimeout(PATIENCE_MS);
  await tab.setViewport(viewport);
  await tab.goto(address);
  return tab;
}

/** Clicks in the first line of an element, as a finger would, and gives that point. */
export async function tap(tab, element, block = "center") {
  const [x, y] = await element.evaluate((element, block) => {
    element.scrollIntoView({ block, inline: "center" });
    const { x, y, width, height } = element.getClientRects()[0];
    return [x + width / 2, y + height / 2];
  }, block);
  await tab.mouse.click(x, y);
  return [x, y];
}
