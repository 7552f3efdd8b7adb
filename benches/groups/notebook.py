"""A saved notebook to a page, beside nbconvert, with nothing executed.

BENCHMARK_NOTEBOOKS may name a folder. Each notebook under it then gets a row too.
"""

import base64
import json
import os
import random
import struct
import subprocess
import sys
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from measure import Bench, Row, best, once

PEER = "jupyter nbconvert --to html"
# A section has five cells: prose with maths, a log, more prose, a table and a picture.
SECTIONS = (2, 10, 30, 80)

Json = dict[str, Any]


def picture(chance: random.Random) -> str:
    """A PNG file of about 25 kB, as a small plot is."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    width, height = 200, 125
    rows = b"".join(b"\0" + chance.randbytes(width) for _ in range(height))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    png = b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    return base64.b64encode(png).decode()


def section(number: int, chance: random.Random) -> Iterator[Json]:
    def prose(text: str) -> Json:
        return {"cell_type": "markdown", "metadata": {}, "source": text.splitlines(True)}

    def code(count: int, source: str, output: Json) -> Json:
        cell = prose(source) | {"cell_type": "code", "outputs": [output]}
        return cell | {"execution_count": 3 * number + count}

    def display(data: Json) -> Json:
        return {"output_type": "display_data", "metadata": {}, "data": data}

    yield prose(
        f"## Model {number}\n\nWe minimise the **squared error** with a penalty $\\lambda$:\n\n"
        "$$L(w) = \\frac{1}{n} \\sum_{i=1}^n (y_i - w^\\top x_i)^2 + \\lambda \\|w\\|^2$$\n\n"
        "The weights $w$ start at zero, and `fit` takes one step for each batch.\n"
    )
    losses = sorted((chance.random() for _ in range(20)), reverse=True)
    log = [f"epoch {at}: 3s 2ms/step - loss: {loss:.4f}\n" for at, loss in enumerate(losses)]
    source = (
        f"model = Ridge(alpha={number}, solver='sag')  # one model for each penalty\n"
        "for epoch in range(20):\n    loss = model.fit(train, labels)\n"
        "    print(f'epoch {epoch}: {loss:.4f}')\n"
    )
    yield code(1, source, {"output_type": "stream", "name": "stdout", "text": log})
    yield prose(f"The loss ends at {losses[-1]:.3f}. Here are the first rows of the weights.\n")
    head = "".join(f"      <th>w{column}</th>\n" for column in range(6))
    rows = (
        f"    <tr>\n      <th>{row}</th>\n"
        + "".join(f"      <td>{chance.random():.6f}</td>\n" for _ in range(6))
        + "    </tr>\n"
        for row in range(5)
    )
    table = (
        f'<div>\n<table border="1" class="dataframe">\n  <thead>\n    <tr>\n      <th></th>\n{head}'
        f"    </tr>\n  </thead>\n  <tbody>\n{''.join(rows)}  </tbody>\n</table>\n</div>"
    )
    yield code(2, "weights.head()", display({"text/html": table.splitlines(True)}))
    yield code(3, "plt.plot(losses)\nplt.show()", display({"image/png": picture(chance)}))


def generated(sections: int) -> bytes:
    chance = random.Random(sections)
    cells = [cell for number in range(sections) for cell in section(number, chance)]
    metadata = {"language_info": {"name": "python", "pygments_lexer": "ipython3"}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook, indent=1).encode()


def notebooks() -> Iterator[tuple[str, bytes, int | None]]:
    """Each one's name and content, and the pictures that its page must have, if that is known."""
    for sections in SECTIONS:
        yield f"a notebook of {5 * sections} cells", generated(sections), sections
    if folder := os.environ.get("BENCHMARK_NOTEBOOKS"):
        for file in sorted(Path(folder).rglob("*.ipynb")):
            yield file.name, file.read_bytes(), None


def run(bench: Bench) -> list[Row]:
    rows: list[Row] = []
    for work, content, pictures in notebooks():
        if not bench.wants(work):
            continue
        folder = bench.project({})
        (folder / "templates" / "page.ipynb").write_bytes(content)
        trial = subprocess.run([bench.binary], cwd=folder, capture_output=True, check=False)
        if trial.returncode != 0 and pictures is None:
            print(f"    left out: report exits with {trial.returncode}", file=sys.stderr)
            continue
        ours = bench.report(folder, "build")
        command = [*PEER.split(), "templates/page.ipynb", "--output-dir", "peer"]
        theirs = best(partial(once, command, folder))
        pages = [(folder / side / "page.html").read_bytes() for side in ("reports", "peer")]
        if pictures and any(page.count(b"image/png;base64") < pictures for page in pages):
            sys.exit(f"a page of {work} lacks a picture")
        sizes: Row = {"page_bytes": len(pages[0]), "peer_page_bytes": len(pages[1])}
        rows.append({"work": work, "peer": PEER, **ours.beside(theirs), **sizes})
    return rows
