"""A file of results to a page, beside pandas and polars."""

import json
import re
import sys
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from datasets import cached
from measure import HERE, Bench, Row, once

ROWS = [100_000, 1_000_000]
FORMATS = {"CSV": "csv", "JSON Lines": "jsonl"}
PLACES = 5
SHOWN = f"fixed({PLACES})"
SELECTIONS = [f'where(model="model{m}", dataset="set{d}")' for m in range(4) for d in range(5)]
WORKS = {
    "summarise": '{% set groups = facts.log | summarise("model", "loss") %}\n'
    "{{ table(groups) }}\n\n"
    f"{{% for group in groups %}}\n- {{{{ group.mean | {SHOWN} }}}}\n{{% endfor %}}",
    "select": "\n".join(
        f'- {{{{ facts.log | {s} | mean("loss") | {SHOWN} }}}}' for s in SELECTIONS
    ),
    "sort": '{% set sorted = facts.log | sort(attribute="loss") %}\n'
    f"{{{{ sorted[(sorted | length) // 2].loss | {SHOWN} }}}}",
    "merge": f'{{{{ facts.log | merge(facts.sizes, on="model") | mean("width") | {SHOWN} }}}}',
    "pivot": '{{ pivot(facts.log, rows="model", columns="dataset", value="loss", '
    f"format={PLACES}) }}}}",
    "plot": '{{ plot(facts.log, x="step", y="loss", series="model") }}\n\n'
    f"{{{{ facts.log[-1].loss | {SHOWN} }}}}",
    "lowest ids": '{{ table((facts.log | sort(attribute="loss"))[:5], '
    f'formats={{"loss": {PLACES}}}) }}}}',
    "sort ids": f'{{{{ (facts.log | sort(attribute="id") | last).loss | {SHOWN} }}}}',
}


def log(folder: Path, rows: int, extension: str, has_ids: bool) -> Path:
    """Four models in turn, each with a noisy loss that falls at every step. Ids never repeat."""

    def write(path: Path) -> None:
        random = np.random.default_rng(0)
        row = np.arange(rows)
        losses = (1 + row % 4) * np.exp(-2 * row / rows) * random.uniform(0.8, 1.2, rows)
        columns = [row // 4, row % 4, random.integers(5, size=rows), losses]
        head, line = {
            "csv": ("step,model,dataset,loss\n", "%d,model%d,set%d,%r\n"),
            "jsonl": ("", '{"step": %d, "model": "model%d", "dataset": "set%d", "loss": %r}\n'),
        }[extension]
        if has_ids:
            columns.insert(0, random.permutation(rows))
            head, line = {
                "csv": (f"id,{head}", f"sample_%07d,{line}"),
                "jsonl": (head, '{"id": "sample_%07d", ' + line[1:]),
            }[extension]
        cells = zip(*(column.tolist() for column in columns), strict=True)
        path.write_text(head + "".join(line % each for each in cells))

    return cached(folder, f"results-{rows}{'-ids' * has_ids}.{extension}", write)


def peer(library: str, work: str, folder: Path, file: Path) -> Any:
    command = [sys.executable, str(HERE / "results_peers.py"), library, work, file.name]
    return json.loads(once([*command, "sizes.csv"], folder / "templates").output)


def check(name: str, page: str, answers: list[float]) -> None:
    shown = [float(number) for number in re.findall(rf"(?<![\d.])\d+\.\d{{{PLACES}}}(?!\d)", page)]
    for answer in answers:
        if not any(abs(answer - number) <= 0.501 * 10**-PLACES for number in shown):
            sys.exit(f"the page for {name} lacks the answer {answer}")


def run(bench: Bench) -> list[Row]:
    results: list[Row] = []
    for rows, (kind, extension), (work, body) in product(ROWS, FORMATS.items(), WORKS.items()):
        name = f"{work}, {kind}, {rows:,} rows"
        if not bench.wants(name):
            continue
        file = log(bench.scratch, rows, extension, work.endswith("ids"))
        sizes = 'facts.sizes.file = "sizes.csv"\n' if work == "merge" else ""
        front = f'+++\ntitle = "A benchmark"\nfacts.log.file = "{file.name}"\n{sizes}+++\n'
        folder = bench.project({"page": f"{front}\n{body}\n"}, [file])
        widths = "".join(f"model{model},{16 << model}\n" for model in range(4))
        (folder / "templates" / "sizes.csv").write_text(f"model,width\n{widths}")
        ours = bench.report(folder, "build")
        pandas, polars = (peer(library, work, folder, file) for library in ["pandas", "polars"])
        page = (folder / "reports" / "page.html").read_text()
        check(name, page, pandas["answers"] + polars["answers"])
        results.append(
            {
                "work": work,
                "format": kind,
                "rows": rows,
                "seconds": ours.seconds,
                "bytes": ours.peak_bytes,
                "pandas_seconds": pandas["seconds"],
                "pandas_bytes": pandas["bytes"],
                "pandas_import_bytes": pandas["import_bytes"],
                "polars_seconds": polars["seconds"],
            }
        )
    return results
