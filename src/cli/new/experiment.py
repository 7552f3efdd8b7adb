"""An experiment to replace with your own: how far do two estimators land from a true centre?"""

import csv
import random
import statistics

SEEDS = 20
POINTS = 50
# The share of points that are drawn with ten times the spread.
OUTLIERS = 0.1

# A row for each run: its settings, then what it measured.
with open("results/EXPERIMENT.csv", "w", newline="") as file:
    results = csv.writer(file)
    results.writerow(["method", "seed", "error"])
    for seed in range(SEEDS):
        draw = random.Random(seed)
        sample = [draw.gauss(0, 10 if draw.random() < OUTLIERS else 1) for _ in range(POINTS)]
        middle_half = sorted(sample)[POINTS // 4 : -(POINTS // 4)]
        for method, points in [("Plain", sample), ("Trimmed", middle_half)]:
            results.writerow([method, seed, round(abs(statistics.fmean(points)), 4)])
