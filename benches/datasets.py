"""Seeded input files, written once into the scratch folder."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import openpyxl
from numpy.typing import NDArray

FORMATS = {"17 digits": "%r", "6 digits": "%.6g", "integers": "%d", "exponents": "%.18e"}
Labels = Literal["separable", "nearly separable", "noisy", "random labels", "ten classes"]
# The share of labels that are flipped, besides that of the row farthest from the line.
FLIPPED = {"nearly separable": 0.002, "noisy": 0.1, "random labels": 0.5}


def cached(folder: Path, name: str, write: Callable[[Path], object]) -> Path:
    path = folder / "data" / name
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        partial = path.with_name(f"partial-{name}")
        write(partial)
        partial.rename(path)
    return path


@dataclass(frozen=True)
class Shape:
    rows: int
    features: int
    values: Literal["17 digits", "6 digits", "integers", "exponents"] = "6 digits"
    labels: Labels = "noisy"

    def __str__(self) -> str:
        return f"{self.rows:,} × {self.features}, {self.values}, {self.labels}"

    def draw(self) -> tuple[NDArray[np.float64], list[int]]:
        random = np.random.default_rng([self.rows, self.features])
        points = random.standard_normal((self.rows, self.features))
        normal = random.standard_normal(self.features)
        normal /= np.linalg.norm(normal)
        is_positive = points @ normal > 0
        # A gap that outlasts rounding, and is too narrow for a perceptron to find at once.
        points += np.outer(np.where(is_positive, 0.02, -0.02), normal)
        if self.values == "integers":
            points = np.clip(np.round(128 + 32 * points), 0, 255)
        if self.labels == "ten classes":
            return points, points[:, :10].argmax(axis=1).tolist()
        if self.labels in FLIPPED:
            is_positive ^= random.random(self.rows) < FLIPPED[self.labels]
            is_positive[np.argmax(points @ normal)] = False
        return points, is_positive.astype(int).tolist()

    def headings(self) -> list[str]:
        return [f"x{number + 1}" for number in range(self.features)] + ["label"]

    def file_name(self, extension: str) -> str:
        stem = f"{self.rows}x{self.features}-{self.values}-{self.labels}"
        return f"{stem.replace(' ', '-')}.{extension}"

    def csv(self, folder: Path) -> Path:
        def write(path: Path) -> None:
            layout = ",".join([FORMATS[self.values]] * self.features + ["%d\n"])
            with path.open("w") as file:
                file.write(",".join(self.headings()) + "\n")
                for point, label in zip(*self.draw(), strict=True):
                    file.write(layout % (*point.tolist(), label))

        return cached(folder, self.file_name("csv"), write)

    def xlsx(self, folder: Path) -> Path:
        def write(path: Path) -> None:
            workbook = openpyxl.Workbook(write_only=True)
            sheet = workbook.create_sheet()
            sheet.append(self.headings())
            for point, label in zip(*self.draw(), strict=True):
                sheet.append([*point.round(6).tolist(), label])
            workbook.save(path)

        return cached(folder, self.file_name("xlsx"), write)
