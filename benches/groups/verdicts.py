"""CSV file to a separability verdict, beside pandas and scipy's linprog."""

import json
import sys

from datasets import Shape
from measure import Bench, peer
from printing import duration, ratio, table
from write_ups import from_file, write_up

TARGET = 3
CAP_SECONDS = 20
SHAPES = [
    Shape(100_000, 20, "17 digits", "separable"),
    Shape(100_000, 20, "17 digits", "noisy"),
    Shape(100_000, 2, "6 digits", "separable"),
    Shape(100_000, 2, "6 digits", "nearly separable"),
    Shape(20_000, 50, "integers", "nearly separable"),
    Shape(5_000, 100, "17 digits", "separable"),
    Shape(5_000, 100, "17 digits", "noisy"),
    Shape(5_000, 100, "6 digits", "nearly separable"),
    Shape(1_000, 30, "6 digits", "noisy"),
    Shape(200, 60, "6 digits", "separable"),
    Shape(200, 60, "6 digits", "random labels"),
]


def run(bench: Bench) -> str:
    rows = []
    for shape in SHAPES:
        if not bench.wants(str(shape)):
            continue
        csv = shape.csv(bench.scratch)
        folder = bench.project({"page": write_up(from_file(csv))}, [csv])
        ours = bench.report(folder, "facts", "templates/page.md", "data.table.separability")
        theirs = peer("verdict", csv, CAP_SECONDS)
        verdict, time = json.loads(ours.output), duration(theirs["seconds"])
        times = ratio(theirs["seconds"] / ours.seconds, TARGET)
        if theirs["verdict"] in ("capped", "failed") and verdict != "undecided":
            time, times = f"{time} ({theirs['verdict']}, with no verdict)", f"over {times}"
        elif theirs["verdict"] != verdict:
            sys.exit(f"on {shape}, report says {verdict} and linprog {theirs['verdict']}")
        rows.append([str(shape), verdict, time, duration(ours.seconds), times])
    headings = ["Table", "Verdict", "pandas, linprog", "`report`", "Faster by"]
    return table("CSV file to a verdict", headings, rows)
