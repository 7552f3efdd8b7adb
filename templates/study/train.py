"""Trains four classifiers on three synthetic tasks, and writes the results that study.md reads.

It writes the same bytes on every machine. So it draws only with `random()`, adds only with `fsum`,
and calls no function, such as `exp`, whose last digit depends on the system's maths library.
"""

import csv
import json
import math
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from random import Random
from typing import Protocol

HERE = Path(__file__).parent
SEEDS = 10
EPOCHS = 60
LEARNING_RATE = 0.02
LABEL_NOISE = 0.05
SIZES = {"train": 200, "validation": 200, "test": 1000}
WIDTHS = {"Narrow": 4, "Wide": 32}
SWEEP_SEEDS = 3
SWEEP_WIDTHS = [2, 4, 8, 16, 32]
SWEEP_RATES = [0.005, 0.01, 0.02, 0.04]

# Whether a point of the square from -2 to 2 is in the positive class.
TASKS: dict[str, Callable[[float, float], bool]] = {
    "Plane": lambda x, y: y > x / 2,
    "Disc": lambda x, y: x * x + y * y < 8 / math.pi,
    "Zigzag": lambda x, y: y > 3 * abs(abs(x) - 1) - 1.5,
}

# Two coordinates, and a label of -1 or 1.
Point = tuple[float, float, int]
Row = dict[str, str | float]


class Model(Protocol):
    def score(self, x: float, y: float) -> float: ...

    def nudge(self, x: float, y: float, step: float) -> None:
        """Moves each weight by `step` times the score's derivative."""


class Linear:
    """A weighted sum of fixed features."""

    def __init__(self, features: Callable[[float, float], list[float]]) -> None:
        self.features = features
        self.weights = [0.0] * len(features(0, 0))

    def score(self, x: float, y: float) -> float:
        return math.fsum(w * f for w, f in zip(self.weights, self.features(x, y), strict=True))

    def nudge(self, x: float, y: float, step: float) -> None:
        for position, feature in enumerate(self.features(x, y)):
            self.weights[position] += step * feature


class Network:
    """One hidden layer of rectified linear units."""

    def __init__(self, width: int, random: Random) -> None:
        # Each unit has two weights in, a bias, and a weight out.
        limits = [1, 1, 1, 1 / math.sqrt(width)]
        self.units = [[limit * (2 * random.random() - 1) for limit in limits] for _ in range(width)]
        self.bias = 0.0

    def score(self, x: float, y: float) -> float:
        active = [out * h for a, b, c, out in self.units if (h := a * x + b * y + c) > 0]
        return math.fsum(active) + self.bias

    def nudge(self, x: float, y: float, step: float) -> None:
        self.bias += step
        for unit in self.units:
            a, b, c, out = unit
            if (h := a * x + b * y + c) > 0:
                back = step * out
                unit[:] = a + back * x, b + back * y, c + back, out + step * h


MODELS: dict[str, Callable[[Random], Model]] = {
    "Linear": lambda _: Linear(lambda x, y: [1, x, y]),
    "Quadratic": lambda _: Linear(lambda x, y: [1, x, y, x * x, x * y, y * y]),
    "Narrow": lambda random: Network(WIDTHS["Narrow"], random),
    "Wide": lambda random: Network(WIDTHS["Wide"], random),
}


def draw(task: str, seed: int) -> dict[str, list[Point]]:
    """Every model gets the same points for a seed, so its runs can be compared in pairs."""
    random = Random(f"{task} {seed}")

    def point() -> Point:
        x, y = 4 * random.random() - 2, 4 * random.random() - 2
        is_flipped = random.random() < LABEL_NOISE
        return x, y, 1 if TASKS[task](x, y) != is_flipped else -1

    return {split: [point() for _ in range(size)] for split, size in SIZES.items()}


def fit(model: Model, points: list[Point], rate: float, random: Random) -> Iterator[int]:
    # ANCHOR: fit
    for epoch in range(1, EPOCHS + 1):
        step = rate * (EPOCHS + 1 - epoch) / EPOCHS
        for x, y, label in sorted(points, key=lambda _: random.random()):
            shortfall = 1 - label * model.score(x, y)
            if shortfall > 0:
                model.nudge(x, y, step * 2 * shortfall * label)
        yield epoch
    # ANCHOR_END: fit


def loss(model: Model, points: list[Point]) -> float:
    shortfalls = [max(0, 1 - label * model.score(x, y)) for x, y, label in points]
    return round(math.fsum(each * each for each in shortfalls) / len(points), 4)


def accuracy(model: Model, points: list[Point]) -> float:
    right = [label for x, y, label in points if label * model.score(x, y) > 0]
    return len(right) / len(points)


def compare_models() -> tuple[list[Row], list[Row]]:
    """A row for each run, and one for each epoch of the runs on the zigzag."""
    scores: list[Row] = []
    losses: list[Row] = []
    for task in TASKS:
        for name, make in MODELS.items():
            for seed in range(SEEDS):
                data, random = draw(task, seed), Random(seed)
                model = make(random)
                for epoch in fit(model, data["train"], LEARNING_RATE, random):
                    if task == "Zigzag":
                        both = {part: loss(model, data[part]) for part in ["train", "validation"]}
                        losses.append({"model": name, "seed": seed, "epoch": epoch, **both})
                score = accuracy(model, data["test"])
                scores.append({"task": task, "model": name, "seed": seed, "accuracy": score})
    return scores, losses


def sweep() -> Iterator[Row]:
    for width in SWEEP_WIDTHS:
        for rate in SWEEP_RATES:
            for seed in range(SWEEP_SEEDS):
                data, random = draw("Zigzag", seed), Random(seed)
                model = Network(width, random)
                list(fit(model, data["train"], rate, random))
                yield {
                    "width": width,
                    "rate": rate,
                    "seed": seed,
                    "accuracy": accuracy(model, data["validation"]),
                    "diverged": not math.isfinite(model.score(0, 0)),
                }


def save(name: str, rows: Iterable[Row]) -> None:
    listed = list(rows)
    with (HERE / name).open("w", newline="") as file:
        writer = csv.DictWriter(file, listed[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(listed)


def main() -> None:
    scores, losses = compare_models()
    save("scores.csv", scores)
    save("losses.csv", losses)
    save("sweep.csv", sweep())
    widths = {name.lower(): width for name, width in WIDTHS.items()}
    rates = {"learning_rate": LEARNING_RATE, "label_noise": LABEL_NOISE}
    settings = {"seeds": SEEDS, "epochs": EPOCHS, **rates, "points": SIZES, "widths": widths}
    (HERE / "settings.json").write_text(json.dumps(settings, indent=2) + "\n", newline="\n")


if __name__ == "__main__":
    main()
