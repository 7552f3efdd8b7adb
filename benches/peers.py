"""The peers' side of the work on tables. Imports are not timed. Prints one JSON object."""

import json
import sys
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import linprog
from sklearn.linear_model import Perceptron

from measure import timed


def read(path: str) -> tuple[Any, Any]:
    frame = pd.read_csv(path)
    labels = frame.pop("label").to_numpy()
    return frame.to_numpy(dtype=np.float64), labels


def train(path: str, epochs: str) -> dict[str, object]:
    model = Perceptron(penalty=None, shuffle=False, tol=None, max_iter=int(epochs))
    seconds, _ = timed(lambda: model.fit(*read(path)))
    return {"seconds": seconds, "line": [*model.coef_[0].tolist(), float(model.intercept_[0])]}


def verdict(path: str, cap_seconds: str) -> dict[str, object]:
    def solve() -> int:
        rows, labels = read(path)
        signed = np.column_stack([rows, np.ones(len(rows))]) * (2.0 * labels - 1)[:, None]
        result = linprog(
            np.zeros(signed.shape[1]),
            A_ub=-signed,
            b_ub=-np.ones(len(rows)),
            bounds=(None, None),
            method="highs",
            options={"time_limit": float(cap_seconds)},
        )
        return int(result.status)

    seconds, status = timed(solve)
    verdicts = {0: "separable", 1: "capped", 2: "inseparable"}
    return {"seconds": seconds, "verdict": verdicts.get(status, "failed")}


if __name__ == "__main__":
    task = {"train": train, "verdict": verdict}[sys.argv[1]]
    print(json.dumps(task(*sys.argv[2:])))
