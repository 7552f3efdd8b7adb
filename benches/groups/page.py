"""Source to page, as whole processes."""

import sys
from functools import partial

import notebooks
import write_ups
from measure import Bench, Row, best, once

NOTEBOOKS = {
    "jupyter nbconvert --execute": "--to html page.ipynb --output peer.html",
    "marimo export html": "page.py --force --output peer.html",
}


def check(name: str, html: str, figure: str) -> None:
    if "0.44" not in html or html.count(figure) < 3:
        sys.exit(f"the page from {name} lacks the learned weights or a figure")


def run(bench: Bench) -> list[Row]:
    folder = bench.project({"page": write_ups.published()})
    (folder / "page.ipynb").write_text(notebooks.jupyter())
    (folder / "page.py").write_text(notebooks.marimo())
    rows: list[Row] = []
    for name in filter(bench.wants, NOTEBOOKS):
        ours = bench.report(folder, "build")
        check("report", (folder / "reports" / "page.html").read_text(), "<svg")
        command = f"{name} {NOTEBOOKS[name]}".split()
        theirs = best(partial(once, command, folder), fewest_turns=3)
        check(name, (folder / "peer.html").read_text(), "image/png;base64")
        rows.append({"peer": name, **ours.beside(theirs)})
    return rows
