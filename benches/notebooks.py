"""The published run as a Jupyter and as a marimo notebook: a table and three figures."""

import json
import textwrap

from write_ups import HELD_OUT, TRAIN

# Each cell's code, and the names that it hands to later cells. A cell shows its last line.
CELLS = [
    (
        f"""
import matplotlib.pyplot as plt
from IPython.display import Markdown

train, held_out = {TRAIN}, {HELD_OUT}
w1 = w2 = bias = 0.0
epochs = []
while not epochs or epochs[-1][1]:
    mistakes = 0
    for x1, x2, label in train:
        step = 0.01 * (label - (w1 * x1 + w2 * x2 + bias >= 0))
        w1, w2, bias = w1 + step * x1, w2 + step * x2, bias + step
        mistakes += step != 0
    epochs.append((len(epochs) + 1, mistakes, w1, w2, bias))

def points():
    _, axes = plt.subplots()
    for label, marker in enumerate("o^"):
        rows = [row[:2] for row in train + held_out if row[2] == label]
        axes.scatter(*zip(*rows), marker=marker)
    return axes
""",
        "Markdown, bias, epochs, held_out, plt, points, w1, w2",
    ),
    (
        """
_right = sum((w1 * x1 + w2 * x2 + bias >= 0) == label for x1, x2, label in held_out)
_lines = [f"Held out: {_right} of {len(held_out)}.", ""]
_lines += ["| Epoch | Mistakes | w1 | w2 | Bias |", "|---" * 5 + "|"]
_lines += ["| %d | %d | %.2f | %.2f | %.2f |" % epoch for epoch in epochs]
Markdown("\\n".join(_lines))
""",
        "",
    ),
    ("points()", ""),
    ("_axes = points()\n_axes.axline((0, -bias / w2), slope=-w1 / w2)\n_axes", ""),
    ("plt.figure()\nplt.plot(*zip(*[epoch[:2] for epoch in epochs]))\nplt.gca()", ""),
]


def jupyter() -> str:
    blank: dict[str, object] = {
        "cell_type": "code",
        "metadata": {},
        "outputs": [],
        "execution_count": None,
    }
    cells = [{**blank, "source": code} for code, _ in CELLS]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def marimo() -> str:
    text, known = "import marimo\n\napp = marimo.App()\n", ""
    for code, names in CELLS:
        own = code.replace(
            "from IPython.display import Markdown", "from marimo import md as Markdown"
        )
        body = textwrap.indent(f"{own.strip()}\nreturn {names}", "    ")
        text += f"\n\n@app.cell\ndef _({known}):\n{body}\n"
        known = known or names
    return text
