// Each page in reports/ can be read in full with JavaScript off: on a phone, by keyboard, on paper.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PAGES, PHONE, open, pagesWith, shown, unfold } from "./support.js";

const FRAMES = ".stepper .frame";
const ANSWER_TEXT = ".answer > :not(summary)";

/** Presses Tab until the element has the focus, as a reader without a mouse must. */
async function tabTo(tab, locator) {
  const stops = await tab.locator("a, button, summary, input, [tabindex]").count();
  for (let presses = 0; presses < stops; presses++) {
    await tab.keyboard.press("Tab");
    if (await locator.evaluate((element) => element.matches(":focus-visible"))) return;
  }
  assert.fail(`Tab never reaches ${locator}`);
}

async function assertOnlyFrame(stepper, number) {
  const frames = await shown(stepper, ".frame");
  assert.deepEqual(frames.flatMap((isShown, index) => (isShown ? [index] : [])), [number]);
}

for (const name of PAGES) {
  test(`${name} does not scroll sideways on a phone`, async (t) => {
    const tab = await open(t, name, { viewport: PHONE });
    const overflow = () => tab.$eval("html", (html) => html.scrollWidth - html.clientWidth);
    assert.equal(await overflow(), 0);
    await unfold(tab);
    assert.equal(await overflow(), 0, "with everything open");
  });
}

for (const name of pagesWith("stepper")) {
  test(`${name}: the arrow keys step through every update`, async (t) => {
    const tab = await open(t, name);
    for (const stepper of await tab.locator(".stepper").all()) {
      await tabTo(tab, stepper.locator("input").first());
      await assertOnlyFrame(stepper, 0);
      const last = (await stepper.locator(".frame").count()) - 1;
      for (let number = 1; number <= last; number++) {
        await tab.keyboard.press("ArrowRight");
        await assertOnlyFrame(stepper, number);
      }
      await tab.keyboard.press("ArrowLeft");
      await assertOnlyFrame(stepper, last - 1);
    }
  });

  test(`${name}: the stepper's buttons go forward and back on a phone`, async (t) => {
    const tab = await open(t, name, { viewport: PHONE });
    for (const stepper of await tab.locator(".stepper").all()) {
      await stepper.locator("label:visible", { hasText: "Next" }).click();
      await assertOnlyFrame(stepper, 1);
      await stepper.locator("label:visible", { hasText: "Previous" }).click();
      await assertOnlyFrame(stepper, 0);
    }
  });

  test(`${name}: print shows every step, none over another`, async (t) => {
    const tab = await open(t, name);
    await tab.emulateMedia({ media: "print" });
    for (const part of [`${FRAMES} > svg`, `${FRAMES} > p`]) {
      assert.deepEqual(new Set(await shown(tab, part)), new Set([true]), part);
    }
    const corners = await tab.$$eval(FRAMES, (frames) =>
      frames.map((frame) => frame.getBoundingClientRect()).map(({ x, y }) => `${x},${y}`),
    );
    assert.equal(new Set(corners).size, corners.length);
  });
}

for (const name of pagesWith("answer")) {
  test(`${name}: each answer is hidden until the keyboard opens it`, async (t) => {
    const tab = await open(t, name);
    for (const answer of await tab.locator(".answer").all()) {
      const states = async () => [...new Set(await shown(answer, ":scope > :not(summary)"))];
      await tabTo(tab, answer.locator("summary"));
      assert.deepEqual(await states(), [false]);
      await tab.keyboard.press("Enter");
      assert.deepEqual(await states(), [true]);
      await tab.keyboard.press("Space");
      assert.deepEqual(await states(), [false]);
    }
  });

  test(`${name}: print shows every answer`, async (t) => {
    const tab = await open(t, name);
    await tab.emulateMedia({ media: "print" });
    assert.deepEqual(new Set(await shown(tab, ANSWER_TEXT)), new Set([true]));
  });
}
