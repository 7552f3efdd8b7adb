"""Trains three models on scikit-learn's digits, and writes the files that the worked example reads."""

import csv
import json
from pathlib import Path

from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier

HERE = Path(__file__).parent
HIDDEN_LAYERS = {"linear": (), "narrow": (16,), "wide": (128,)}


def main() -> None:
    pixels, digits = load_digits(return_X_y=True)
    scores: list[tuple[str, int, float]] = []
    losses: list[str] = []
    for name, layers in HIDDEN_LAYERS.items():
        for seed in range(5):
            train_x, test_x, train_y, test_y = train_test_split(
                pixels / 16, digits, random_state=seed, stratify=digits
            )
            model = MLPClassifier(layers, learning_rate_init=0.005, random_state=seed)
            for epoch in range(1, 13):
                model.partial_fit(train_x, train_y, classes=range(10))
                loss = round(float(model.loss_), 4)
                row = {"model": name, "seed": seed, "epoch": epoch, "loss": loss}
                losses.append(json.dumps(row) + "\n")
            scores.append((name, seed, round(model.score(test_x, test_y), 4)))
    with (HERE / "scores.csv").open("w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerows([("model", "seed", "accuracy"), *scores])
    (HERE / "losses.jsonl").write_text("".join(losses))


if __name__ == "__main__":
    main()
