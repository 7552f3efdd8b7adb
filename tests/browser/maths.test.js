// Formulas are drawn, and laid out as TeX would, in Chromium and in Firefox.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ENGINES, visit } from "./engines.js";
import { built } from "./support.js";

const PROJECT = {
  "templates/maths.md": String.raw`
\begin{equation} a = b \label{single} \end{equation}

\begin{align} a &= b + c + d \label{rows} \\ x + y + z &= w \tag{ii} \end{align}

$$\boxed{y} + \left| \frac{p}{q} \right| + \sum_{\substack{i \\ j}} \bigl(\widetilde{x}\bigr)^2$$ {#eq-boxed}

\begin{eqnarray} a &=& b \end{eqnarray}

Inline $\mathbf{w} \in \mathcal{W}$, with $\text{learning_rate}$.
`,
};

/** The box of each element that a selector finds and, if it is given, that holds this text. */
function boxes(tab, selector, text) {
  return tab.$$eval(
    selector,
    (all, text) =>
      all.filter((one) => !text || one.textContent === text).map((one) => one.getBoundingClientRect().toJSON()),
    text,
  );
}

for (const engine of ENGINES) {
  test(`formulas are drawn in ${engine}`, async (t) => {
    const tab = await visit(t, engine, built(t, PROJECT)("maths.html"));

    const symbols = await boxes(tab, "math :is(mi, mn, mo, mtext):not(:empty)");
    assert.ok(symbols.length > 30);
    assert.deepEqual(
      symbols.filter(({ width, height }) => width < 1 || height < 1),
      [],
    );

    const [first, second] = await boxes(tab, "#rows mo", "=");
    assert.ok(Math.abs(first.left - second.left) < 1 && second.top > first.top, "the signs are in one column");
    const [a] = await boxes(tab, "#rows mi", "a");
    assert.ok(first.left - a.right < 15, "a left side stays beside its sign");

    const [tag] = await boxes(tab, "#single mtext", "(1)");
    const [line] = await boxes(tab, "#single");
    assert.ok(line.right - tag.right < 2, "a number sits in the margin");

    const border = await tab.$eval("#eq-boxed .box", (box) => getComputedStyle(box).borderTopStyle);
    assert.equal(border, "solid");
    const [bar] = await boxes(tab, "#eq-boxed mo", "|");
    const [fraction] = await boxes(tab, "#eq-boxed mfrac");
    assert.ok(bar.height > 0.8 * fraction.height, "a bar grows with what it holds");
    const [[opening], [closing]] = [await boxes(tab, "#eq-boxed mo", "("), await boxes(tab, "#eq-boxed mo", ")")];
    assert.ok(Math.abs(opening.height - closing.height) < 1, "a power leaves its bracket as large");
  });
}
