"""pandas and polars at work on a file of results. Imports are not timed.

Usage: results_peers.py LIBRARY WORK LOG SIZES. It prints one JSON object.
"""

import io
import json
import resource
import sys
from collections.abc import Callable
from typing import Any

from measure import timed

Work = Callable[[], list[float]]


def plotter() -> Callable[[list[tuple[Any, Any]]], None]:
    from matplotlib.backends.backend_svg import FigureCanvasSVG
    from matplotlib.figure import Figure

    def draw(lines: list[tuple[Any, Any]]) -> None:
        figure = Figure()
        FigureCanvasSVG(figure)
        axes = figure.subplots()
        for x, y in lines:
            axes.plot(x, y)
        figure.savefig(io.StringIO(), format="svg")

    # The first figure loads fonts, which is as good as an import.
    draw([])
    return draw


def with_pandas(work: str, log: str, sizes: str) -> Work:
    import pandas as pd

    draw = plotter() if work == "plot" else None

    def run() -> list[float]:
        rows = pd.read_csv(log) if log.endswith(".csv") else pd.read_json(log, lines=True)
        if draw:
            draw([(own.step, own.loss) for _, own in rows.groupby("model")])
            return [rows.loss.iloc[-1]]
        if work == "summarise":
            return list(rows.groupby("model").loss.agg(["mean", "std", "min", "max"])["mean"])
        if work == "select":
            pairs = [(f"model{m}", f"set{d}") for m in range(4) for d in range(5)]
            return [rows.loss[(rows.model == m) & (rows.dataset == d)].mean() for m, d in pairs]
        if work == "sort":
            return [rows.sort_values("loss", kind="stable").loss.iloc[len(rows) // 2]]
        if work == "lowest ids":
            return list(rows.sort_values("loss", kind="stable").loss.iloc[:5])
        if work == "sort ids":
            return [rows.sort_values("id", kind="stable").loss.iloc[-1]]
        if work == "merge":
            return [rows.merge(pd.read_csv(sizes), on="model", validate="m:1").width.mean()]
        cells = rows.pivot_table("loss", "model", "dataset", aggfunc=["mean", "std"])
        return list(cells["mean"].to_numpy().ravel())

    return run


def with_polars(work: str, log: str, sizes: str) -> Work:
    import polars as pl

    draw = plotter() if work == "plot" else None
    loss = pl.col("loss")
    spread = [loss.mean(), loss.std().alias("sd")]

    def run() -> list[float]:
        rows = pl.read_csv(log) if log.endswith(".csv") else pl.read_ndjson(log)
        if draw:
            draw([(own["step"], own["loss"]) for own in rows.partition_by("model")])
            return [rows["loss"][-1]]
        if work == "summarise":
            ends = [loss.min().alias("min"), loss.max().alias("max")]
            return list(rows.group_by("model").agg(*spread, *ends)["loss"])
        if work == "select":
            pairs = [(f"model{m}", f"set{d}") for m in range(4) for d in range(5)]
            return [rows.filter(model=m, dataset=d).select(loss.mean()).item() for m, d in pairs]
        if work == "sort":
            return [rows.sort("loss", maintain_order=True)["loss"][len(rows) // 2]]
        if work == "lowest ids":
            return list(rows.sort("loss", maintain_order=True)["loss"][:5])
        if work == "sort ids":
            return [rows.sort("id", maintain_order=True)["loss"][-1]]
        if work == "merge":
            merged = rows.join(pl.read_csv(sizes), on="model", validate="m:1")
            return [merged.select(pl.col("width").mean()).item()]
        cells = rows.group_by("model", "dataset").agg(*spread).pivot("dataset", index="model")
        return list(cells.select(pl.col("^loss_.*$")).to_numpy().ravel())

    return run


def peak_bytes() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024)


def main(library: str, work: str, log: str, sizes: str) -> None:
    run = {"pandas": with_pandas, "polars": with_polars}[library](work, log, sizes)
    imported = peak_bytes()
    peaks: list[int] = []

    def turn() -> list[float]:
        answers = run()
        peaks.append(peak_bytes())
        return answers

    seconds, answers = timed(turn, warm_seconds=0.5)
    memory = {"bytes": peaks[0], "import_bytes": imported}
    print(json.dumps({"seconds": seconds, "answers": list(map(float, answers)), **memory}))


if __name__ == "__main__":
    main(*sys.argv[1:])
