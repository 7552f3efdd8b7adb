"""CSV file to a separability verdict, beside pandas and scipy's linprog."""

import json
import sys

from datasets import Shape
from measure import Bench, Row, peer
from write_ups import from_file

FACT = "data.table.separability"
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


def run(bench: Bench) -> list[Row]:
    rows: list[Row] = []
    for shape in SHAPES:
        if not bench.wants(str(shape)):
            continue
        csv = shape.csv(bench.scratch)
        text = f"+++\n[data.table]\n{from_file(csv)}\n+++\n\nThe table is {{{{ {FACT} }}}}.\n"
        folder = bench.project({"page": text}, [csv])
        ours = bench.report(folder, "build")
        asked = bench.report(folder, "facts", "templates/page.md", FACT)
        verdict = json.loads(asked.output)
        theirs = peer("verdict", csv, CAP_SECONDS)
        if verdict == "undecided" or theirs["verdict"] not in (verdict, "capped", "failed"):
            sys.exit(f"on {shape}, report says {verdict} and linprog {theirs['verdict']}")
        verdicts: Row = {"work": str(shape), "verdict": verdict, "peer_verdict": theirs["verdict"]}
        times: Row = {"seconds": ours.seconds, "facts_seconds": asked.seconds}
        rows.append({**verdicts, **times, "peer_seconds": theirs["seconds"]})
    return rows
