"""Times `report` beside its peers, and prints the tables of docs/performance.md."""

import argparse
import importlib
import os
import sys
import tempfile
from pathlib import Path

import environment
from measure import Bench

GROUPS = ["page", "training", "verdicts", "features"]


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)} [default: all]")
    parser.add_argument("--only", default="", help="only the rows whose name holds this text")
    parser.add_argument(
        "--scratch",
        type=Path,
        default=Path(tempfile.gettempdir()) / "report-benchmark",
        help="where the peers and the generated tables are kept between runs",
    )
    parser.add_argument("--venv", type=Path, help="an environment that already has the peers")
    parser.add_argument("--binary", type=Path, help="a `report` to time in place of a new build")
    parser.add_argument("--sonar", type=Path, help="UCI's sonar table, as CSV with no header")
    chosen = parser.parse_args()
    if unknown := sorted(set(chosen.groups) - set(GROUPS)):
        parser.error(f"there is no group {unknown[0]}; choose from {', '.join(GROUPS)}")
    return chosen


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
    binary = chosen.binary.resolve() if chosen.binary else environment.build_release()
    bench = Bench(binary, scratch, chosen.only, chosen.sonar and chosen.sonar.resolve())
    print(environment.describe())
    for group in chosen.groups or GROUPS:
        print(f"\n{importlib.import_module(f'groups.{group}').run(bench)}", flush=True)


if __name__ == "__main__":
    main()
