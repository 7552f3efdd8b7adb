"""Every other command and feature, at its usual size and at ten times that."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import write_ups
from datasets import Labels, Shape
from environment import ROOT
from measure import Bench, Row, Timing, once
from write_ups import from_file, write_up

# A timing, and the largest page that it wrote.
Result = tuple[Timing, int | None]


def written(bench: Bench, folder: Path, *arguments: str) -> Result:
    timing = bench.report(folder, *arguments)
    return timing, max(page.stat().st_size for page in (folder / "reports").glob("*.html"))


def built(bench: Bench, text: str, *files: Path) -> Result:
    return written(bench, bench.project({"page": text}, files), "build")


def fact(bench: Bench, text: str, expression: str, *files: Path) -> Result:
    folder = bench.project({"page": text}, files)
    return bench.report(folder, "facts", "templates/page.md", expression), None


def diagnosis(bench: Bench, file: Path) -> Result:
    arguments = ["data", f"templates/{file.name}", "--label", "label", "--out", "reports"]
    return written(bench, bench.project({}, [file]), *arguments)


def csv_diagnosis(labels: Labels, bench: Bench, rows: int) -> Result:
    return diagnosis(bench, Shape(rows, 20, "17 digits", labels).csv(bench.scratch))


def xlsx_diagnosis(bench: Bench, rows: int) -> Result:
    return diagnosis(bench, Shape(rows, 20).xlsx(bench.scratch))


def site(bench: Bench, pages: int) -> Path:
    return bench.project({f"page-{number}": write_ups.published() for number in range(pages)})


def build(bench: Bench, pages: int) -> Result:
    return written(bench, site(bench, pages), "build")


def check(bench: Bench, pages: int) -> Result:
    folder = site(bench, pages)
    once([bench.binary, "build"], folder)
    return bench.report(folder, "check"), None


def sweep(bench: Bench, seeds: int) -> Result:
    run = f'{write_ups.PUBLISHED_RUN}\n[sweep.luck]\nrun = "main"\nseeds = {seeds}'
    body = "{{ describe(sweep.luck) }}\n\n{{ figure(sweep.luck) }}"
    return built(bench, write_up('generate = "two-lines"\nhold_out = 4', run, body))


def cross_validation(bench: Bench, rows: int) -> Result:
    csv = Shape(rows, 20).csv(bench.scratch)
    text = write_up(from_file(csv), "folds = 10\nshuffle = 0\nmax_epochs = 50")
    return fact(bench, text, "run.main.cross_validation.accuracy", csv)


def margin(bench: Bench, rows: int) -> Result:
    csv = Shape(rows, 20, "6 digits", "separable").csv(bench.scratch)
    return fact(bench, write_up(from_file(csv)), "data.table.margin", csv)


def exact_arithmetic(bench: Bench, rows: int) -> Result:
    csv = Shape(rows, 20).csv(bench.scratch)
    text = write_up(from_file(csv), 'arithmetic = "exact"\nmax_epochs = 100')
    return fact(bench, text, "run.main.train.accuracy", csv)


def long_write_up(bench: Bench, lines: int) -> Result:
    return built(bench, write_ups.long(lines))


def crowded_figure(bench: Bench, points: int) -> Result:
    data = f'generate = "blobs"\npoints = {points}'
    return built(bench, write_up(data, "max_epochs = 5", '{{ figure(run.main, "boundary") }}'))


def committed_pages(bench: Bench) -> Result:
    folder = bench.project({})
    for name in ["templates", "src", "benches/results"]:
        shutil.copytree(ROOT / name, folder / name, dirs_exist_ok=True)
    for name in ["report.toml", "report.lock"]:
        shutil.copy(ROOT / name, folder / name)
    return written(bench, folder, "build")


def sonar(bench: Bench, file: Path) -> Result:
    data = 'file = "sonar.csv"\nlabel = 61\npositive = "M"'
    body = '{{ describe(run.main) }}\n\n{{ figure(run.main, "mistakes") }}'
    folder = bench.project({"page": write_up(data, "max_epochs = 300000", body)})
    shutil.copy(file, folder / "templates" / "sonar.csv")
    return written(bench, folder, "build")


FEATURES: list[tuple[str, int, Callable[[Bench, int], Result]]] = [
    ("A diagnosis, {:,} × 20, noisy", 1_000, partial(csv_diagnosis, "noisy")),
    ("A diagnosis, {:,} × 20, noisy", 100_000, partial(csv_diagnosis, "noisy")),
    ("A diagnosis, {:,} × 20, separable", 100_000, partial(csv_diagnosis, "separable")),
    ("A diagnosis, {:,} × 20, ten classes", 10_000, partial(csv_diagnosis, "ten classes")),
    ("A diagnosis, {:,} × 20, xlsx", 5_000, xlsx_diagnosis),
    ("Building {:,} pages", 200, build),
    ("Checking {:,} pages", 200, check),
    ("A write-up of {:,} lines", 5_000, long_write_up),
    ("A sweep of {:,} seeds", 20_000, sweep),
    ("10 folds of 50 epochs, {:,} × 20", 10_000, cross_validation),
    ("The margin, {:,} × 20", 100_000, margin),
    ("100 exact epochs, {:,} × 20", 10_000, exact_arithmetic),
    ("A figure of {:,} points", 100_000, crowded_figure),
]


def cells(result: Result | None, prefix: str = "") -> Row:
    """Empty for what was not measured."""
    values = [result[0].seconds, result[0].peak_bytes, result[1]] if result else [None] * 3
    names = [prefix + name for name in ["seconds", "bytes", "page_bytes"]]
    return {name: value or "" for name, value in zip(names, values, strict=True)}


def row(name: str, usual: Result, tenfold: Result | None = None) -> Row:
    return {"work": name, **cells(usual), **cells(tenfold, "tenfold_")}


def run(bench: Bench) -> list[Row]:
    rows = []
    for layout, usual, measure in FEATURES:
        if bench.wants(name := layout.format(usual)):
            rows.append(row(name, measure(bench, usual), measure(bench, 10 * usual)))
    if bench.wants(name := "All the committed pages"):
        rows.append(row(name, committed_pages(bench)))
    if bench.sonar and bench.wants(name := "Sonar, to its first clean epoch"):
        rows.append(row(name, sonar(bench, bench.sonar)))
    return rows
