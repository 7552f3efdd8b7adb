// The stepper works by tap and by key, in Chromium and in Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ENGINES, tap, visit } from "./engines.js";
import { PHONE, fileUrl, pagesWith } from "./support.js";

const shownFrames = (stepper) =>
  stepper.$$eval(".frame", (frames) =>
    frames.flatMap((frame, index) => (frame.checkVisibility({ visibilityProperty: true }) ? [index] : [])),
  );

for (const engine of ENGINES) {
  for (const name of pagesWith("stepper")) {
    for (const block of ["start", "end"]) {
      test(`${engine}, ${name}: Next does not move the page from the ${block} of the window`, async (t) => {
        const tab = await visit(t, engine, fileUrl(name), PHONE);
        const point = await tap(tab, await tab.$(".stepper .next"), block);
        await tab.mouse.click(...point);
        assert.deepEqual(await shownFrames(await tab.$(".stepper")), [2]);
        const { y, height } = await (await tab.$(":checked + .frame .next")).boundingBox();
        assert.ok(Math.abs(y + height / 2 - point[1]) < 2, `Next moved from ${point[1]} to ${y + height / 2}`);
      });
    }

    test(`${engine}, ${name}: taps in one place go through every step, and the arrow keys go back`, async (t) => {
      const tab = await visit(t, engine, fileUrl(name), PHONE);
      for (const stepper of await tab.$$(".stepper")) {
        const last = (await stepper.$$(".frame")).length - 1;
        assert.deepEqual(await shownFrames(stepper), [0]);
        const point = await tap(tab, await stepper.$(".next"));
        for (let number = 1; number <= last; number++) {
          assert.deepEqual(await shownFrames(stepper), [number]);
          if (number < last) await tab.mouse.click(...point);
        }
        await (await stepper.$(":checked")).focus();
        for (let number = last - 1; number >= 0; number--) {
          await tab.keyboard.press("ArrowLeft");
          assert.deepEqual(await shownFrames(stepper), [number]);
        }
      }
    });
  }
}
