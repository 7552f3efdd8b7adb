"""Asking whether anything is stale: `report check` beside `dvc status`, on one project."""

import json
import os
import sys
from functools import partial
from pathlib import Path

from datasets import cached
from measure import Bench, Row, best, once

TRAIN = """\
from pathlib import Path
sizes = [path.stat().st_size for path in sorted(Path("data").iterdir())]
rows = [f"{model},{seed},{(sum(sizes) + seed) % 97 / 100}" for model in "ab" for seed in range(10)]
Path("runs.csv").write_text("\\n".join(["model,seed,score", *rows]) + "\\n")
"""
SUMMARY = """\
from pathlib import Path
runs = len(Path("runs.csv").read_text().split()) - 1
Path("summary.json").write_text(f'{{"runs": {runs}}}')
"""
WRITE_UP = """\
+++
facts.runs = { file = "../runs.csv" }
facts.summary = { file = "../summary.json" }
+++

We made {{ facts.summary.runs }} runs.

{{ table(facts.runs | summarise("model", "score")) }}
"""
# Each step's script, its other input, and its output.
STEPS = {"train": (TRAIN, "data", "runs.csv"), "summary": (SUMMARY, "runs.csv", "summary.json")}
DATA_FILES = 4
PROJECTS = {"A small project": 10_000, "Large inputs": 100_000_000}


def fill(size: int, path: Path) -> None:
    path.write_bytes(b"0.25,0.75\n" * (size // 10))


def project(bench: Bench, file_bytes: int) -> Path:
    folder = bench.project({"page": WRITE_UP})
    (folder / "data").mkdir()
    for number in range(DATA_FILES):
        name = f"part-{number}-{file_bytes}.csv"
        (folder / "data" / name).hardlink_to(cached(bench.scratch, name, partial(fill, file_bytes)))
    plan, stages = "", {}
    for name, (script, source, output) in STEPS.items():
        (folder / f"{name}.py").write_text(script)
        command, inputs = f"python {name}.py", [f"{name}.py", source]
        plan += f'[step.{name}]\ncommand = "{command}"\ninputs = {inputs}\noutputs = ["{output}"]\n'
        stages[name] = {"cmd": command, "deps": inputs, "outs": [output]}
    (folder / "report.toml").write_text(plan)
    (folder / "dvc.yaml").write_text(json.dumps({"stages": stages}))
    for setup in ["init --no-scm", "config core.check_update false", "repro"]:
        once(["dvc", *setup.split()], folder)
    once([bench.binary, "run"], folder)
    return folder


def run(bench: Bench) -> list[Row]:
    os.environ.update(DVC_NO_ANALYTICS="1", DVC_SITE_CACHE_DIR=str(bench.scratch / "dvc"))
    rows: list[Row] = []
    for name in filter(bench.wants, PROJECTS):
        folder = project(bench, PROJECTS[name])
        ours = bench.report(folder, "check")
        theirs = best(partial(once, ["dvc", "status"], folder), fewest_turns=3)
        if "up to date" not in theirs.output:
            sys.exit(f"dvc finds the project stale:\n{theirs.output}")
        rows.append(
            {"work": name, "input_bytes": DATA_FILES * PROJECTS[name], **ours.beside(theirs)}
        )
    return rows
