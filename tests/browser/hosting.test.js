// reports/ works as it is, from disk and under a sub-path of a static host, with JavaScript off.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { test } from "node:test";

import { PAGES, REPORTS, fileUrl, newTab, open, unfold } from "./support.js";

const SUB_PATH = "/someone/project/";

/** Serves the pages under SUB_PATH and nothing else. It names no charset, like many hosts. */
async function staticHost(t) {
  const server = createServer((request, response) => {
    const wanted = decodeURIComponent(request.url).replace(/\/$/, "/index.html");
    const name = PAGES.find((name) => SUB_PATH + name === wanted);
    response.writeHead(name ? 200 : 404, { "Content-Type": "text/html", Connection: "close" });
    response.end(name ? readFileSync(path.join(REPORTS, name)) : "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
}

const HOMES = { "from disk": () => fileUrl("index.html"), "under a sub-path": staticHost };

for (const [where, findHome] of Object.entries(HOMES)) {
  test(`${where}, the index leads to every page`, async (t) => {
    const home = await findHome(t);
    const tab = await newTab(t);
    await tab.goto(home);
    const reached = [];
    for (const link of await tab.locator("a").all()) {
      const title = await link.textContent();
      await link.click();
      await tab.waitForURL((url) => url.href !== home);
      assert.equal(await tab.title(), title);
      reached.push(decodeURIComponent(path.posix.basename(tab.url())));
      await tab.goto(home);
    }
    assert.deepEqual([...reached, "index.html"].sort(), PAGES.toSorted());
  });

  for (const name of PAGES) {
    test(`${where}, ${name} asks for nothing else and its links resolve`, async (t) => {
      const home = await findHome(t);
      const address = (name) => new URL(encodeURIComponent(name), home).href;
      const tab = await newTab(t);
      const requests = [];
      tab.on("request", (request) => requests.push(request.url()));
      // A page that does ask for more fails without the request leaving the browser.
      await tab.route((url) => url.href !== address(name), (route) => route.abort());
      await tab.goto(address(name));
      await unfold(tab);
      await tab.emulateMedia({ media: "print", colorScheme: "dark" });

      const broken = await tab.$$eval("a[href], use[href]", findBroken, PAGES.map(address));
      assert.deepEqual(broken, []);
      assert.deepEqual(requests, [address(name)]);
      assert.equal(await tab.evaluate(() => document.characterSet), "UTF-8");
    });
  }
}

/** Runs in the page. Links to other sites are not followed. */
function findBroken(links, addresses) {
  const resolves = (href) =>
    href.startsWith("#")
      ? document.getElementById(decodeURIComponent(href.slice(1)))
      : addresses.includes(new URL(href, location).href.split("#")[0]);
  const hrefs = links.map((link) => link.getAttribute("href"));
  return hrefs.filter((href) => !/^(https?|mailto):/.test(href) && !resolves(href));
}

for (const name of PAGES) {
  test(`${name} has a title, a description, a language, unique ids and no script`, async (t) => {
    const tab = await open(t, name);
    assert.match(await tab.title(), /\S/);
    assert.match(await tab.getAttribute("meta[name=description]", "content"), /\S/);
    assert.match(await tab.getAttribute("html", "lang"), /^[a-z]{2,3}(-|$)/);
    assert.equal(await tab.locator("script").count(), 0);
    const ids = await tab.$$eval("[id]", (elements) => elements.map((element) => element.id));
    assert.deepEqual(ids.filter((id, index) => ids.indexOf(id) < index), []);
  });
}
