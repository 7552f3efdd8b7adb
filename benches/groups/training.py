"""CSV file to weights, beside pandas and scikit-learn."""

import json
import statistics
import sys

from datasets import Shape
from measure import Bench, peer
from printing import duration, ratio, table
from write_ups import from_file, write_up

TARGET_EACH = 2
TARGET_MEAN = 3
# With the epochs for each.
SHAPES = [
    (Shape(200, 60, "6 digits", "random labels"), 50_000),
    (Shape(1_000, 10, "17 digits", "noisy"), 10_000),
    (Shape(5_000, 100, "17 digits", "nearly separable"), 500),
    (Shape(1_000_000, 2, "17 digits", "noisy"), 5),
    (Shape(1_000_000, 2, "6 digits", "nearly separable"), 50),
    (Shape(1_000_000, 2, "integers", "noisy"), 1),
    (Shape(100_000, 20, "17 digits", "noisy"), 5),
    (Shape(100_000, 20, "exponents", "noisy"), 20),
    (Shape(100_000, 20, "6 digits", "noisy"), 100),
    (Shape(100_000, 20, "integers", "nearly separable"), 5),
    (Shape(20_000, 784, "integers", "noisy"), 5),
    (Shape(20_000, 784, "6 digits", "nearly separable"), 100),
]
EXPRESSION = "[run.main.weights, run.main.bias, run.main.epoch_count]"


def run(bench: Bench) -> str:
    rows, ratios = [], []
    for shape, epochs in SHAPES:
        if not bench.wants(str(shape)):
            continue
        csv = shape.csv(bench.scratch)
        folder = bench.project({"page": write_up(from_file(csv), f"max_epochs = {epochs}")}, [csv])
        ours = bench.report(folder, "facts", "templates/page.md", EXPRESSION)
        weights, bias, epochs_run = json.loads(ours.output)
        # scikit-learn would go on past a clean epoch, so it is given those that `report` ran.
        theirs = peer("train", csv, epochs_run)
        if [*weights, bias] != theirs["line"]:
            sys.exit(f"the weights differ on {shape}")
        ratios.append(theirs["seconds"] / ours.seconds)
        times = [duration(theirs["seconds"]), duration(ours.seconds), duration(ours.cpu_seconds)]
        rows.append([str(shape), f"{epochs_run:,}", *times, ratio(ratios[-1], TARGET_EACH)])
    if ratios:
        mean = ratio(statistics.geometric_mean(ratios), TARGET_MEAN)
        rows.append(["Geometric mean", "", "", "", "", mean])
    headings = ["Table", "Epochs", "pandas, scikit-learn", "`report`", "Its CPU time", "Faster by"]
    return table("CSV file to identical weights", headings, rows)
