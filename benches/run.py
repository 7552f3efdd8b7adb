"""Times `report` beside its peers, and saves the results that templates/performance.md reads."""

import argparse
import csv
import importlib
import json
import os
import sys
import tempfile
import time
import traceback
from pathlib import Path
from typing import TextIO

import environment
import measure
from measure import Bench, Row

GROUPS = sorted(path.stem for path in (measure.HERE / "groups").glob("[!_]*.py"))


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)} [default: all]")
    parser.add_argument(
        "--only", default="", help="only the rows whose name holds this text; nothing is saved"
    )
    parser.add_argument(
        "--seconds",
        type=float,
        default=measure.repeats.enough_seconds,
        help="how long each measurement is repeated for [default: %(default)s]",
    )
    parser.add_argument(
        "--scratch",
        type=Path,
        default=Path(tempfile.gettempdir()) / "report-benchmark",
        help="where the peers and the generated tables are kept between runs",
    )
    parser.add_argument(
        "--results", type=Path, default=measure.HERE / "results", help="where results are saved"
    )
    parser.add_argument("--venv", type=Path, help="an environment that already has the peers")
    parser.add_argument("--binary", type=Path, help="a `report` to time in place of a new build")
    parser.add_argument("--sonar", type=Path, help="UCI's sonar table, as CSV with no header")
    chosen = parser.parse_args()
    if unknown := sorted(set(chosen.groups) - set(GROUPS)):
        parser.error(f"there is no group {unknown[0]}; choose from {', '.join(GROUPS)}")
    return chosen


def write(rows: list[Row], file: TextIO) -> None:
    writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    for row in rows:
        rounded = {key: f"{cell:.4g}" for key, cell in row.items() if isinstance(cell, float)}
        writer.writerow(row | rounded)


def save(folder: Path, group: str, rows: list[Row], conditions: Row) -> None:
    """Groups may be run on different days, so each has its own conditions."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / f"{group}.csv").open("w") as file:
        write(rows, file)
    path = folder / "conditions.json"
    known = json.loads(path.read_text()) if path.exists() else {}
    path.write_text(json.dumps(known | {group: conditions}, indent=2, sort_keys=True) + "\n")


def main() -> None:
    chosen = options()
    scratch = chosen.scratch.resolve()
    scratch.mkdir(parents=True, exist_ok=True)
    venv = (chosen.venv or scratch / "venv").resolve()
    if Path(sys.prefix).resolve() != venv:
        if not chosen.venv:
            environment.install_peers(venv)
        # The groups need the peers' libraries, so start again among them.
        python = venv / "bin" / "python"
        os.execv(python, [python, *sys.argv])

    environment.free_peers(venv)
    measure.repeat_for(chosen.seconds)
    binary = chosen.binary.resolve() if chosen.binary else environment.build_release()
    bench = Bench(binary, scratch, chosen.only, chosen.sonar and chosen.sonar.resolve())
    failed = []
    for group in chosen.groups or GROUPS:
        started = time.monotonic()
        conditions = environment.describe() | {"repeated_for": chosen.seconds}
        try:
            rows = importlib.import_module(f"groups.{group}").run(bench)
        except (Exception, SystemExit):  # noqa: BLE001 - The other groups are still worth having.
            traceback.print_exc()
            failed.append(group)
            continue
        print(f"{group}, in {time.monotonic() - started:.0f} s:")
        if rows:
            write(rows, sys.stdout)
        if rows and not chosen.only:
            save(chosen.results, group, rows, conditions)
        sys.stdout.flush()
    if failed:
        sys.exit(f"these groups failed, and keep their earlier results: {', '.join(failed)}")
    print("Run `report`, reread reports/performance.html, then run `report accept`.")


if __name__ == "__main__":
    main()
