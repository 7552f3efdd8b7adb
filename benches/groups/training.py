"""CSV file to weights, beside pandas and scikit-learn."""

import json
import sys

from datasets import Shape
from measure import Bench, Row, peer
from write_ups import from_file, write_up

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
BODY = "The weights are {{ run.main.weights }}, and the bias is {{ run.main.bias }}."
EXPRESSION = "[run.main.weights, run.main.bias, run.main.epoch_count]"


def run(bench: Bench) -> list[Row]:
    rows: list[Row] = []
    for shape, epochs in SHAPES:
        if not bench.wants(str(shape)):
            continue
        csv = shape.csv(bench.scratch)
        text = write_up(from_file(csv), f"max_epochs = {epochs}", BODY)
        folder = bench.project({"page": text}, [csv])
        ours = bench.report(folder, "build")
        # A page rounds the weights, so their last digits are asked for apart.
        exact = bench.report(folder, "facts", "templates/page.md", EXPRESSION)
        weights, bias, epochs_run = json.loads(exact.output)
        # scikit-learn would go on past a clean epoch, so it is given those that `report` ran.
        theirs = peer("train", csv, epochs_run)
        if [*weights, bias] != theirs["line"]:
            sys.exit(f"the weights differ on {shape}")
        times: Row = {"seconds": ours.seconds, "facts_seconds": exact.seconds}
        work: Row = {"work": str(shape), "epochs": epochs_run}
        rows.append({**work, **times, "peer_seconds": theirs["seconds"]})
    return rows
