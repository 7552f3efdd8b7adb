"""Times whole processes, and the peers' work within one."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
# Each side is repeated until it has had this long, or this many turns. Its best time counts.
ENOUGH_SECONDS = 1.5
MOST_TURNS = 15

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    output: str


def once(command: Command, folder: Path) -> Timing:
    with tempfile.NamedTemporaryFile("r") as figures:
        stopwatch: Command = [sys.executable, "-I", "-S", HERE / "stopwatch.py", figures.name]
        done = subprocess.run(
            [*stopwatch, *command], cwd=folder, capture_output=True, text=True, check=False
        )
        if done.returncode != 0:
            sys.exit(f"{' '.join(map(str, command))} failed in {folder}:\n{done.stderr}")
        seconds, cpu_seconds, peak_bytes = figures.read().split()
    return Timing(float(seconds), float(cpu_seconds), int(peak_bytes), done.stdout)


def best(turn: Callable[[], Timing], fewest_turns: int = 2) -> Timing:
    timings = [turn() for _ in range(fewest_turns)]
    while len(timings) < MOST_TURNS and sum(each.seconds for each in timings) < ENOUGH_SECONDS:
        timings.append(turn())
    return min(timings, key=lambda timing: timing.seconds)


def peer(task: str, *arguments: object) -> Any:
    """What a task of peers.py found, in a process of its own."""
    command = [sys.executable, str(HERE / "peers.py"), task, *map(str, arguments)]
    return json.loads(subprocess.check_output(command))


@dataclass(frozen=True)
class Bench:
    binary: Path
    scratch: Path
    only: str
    sonar: Path | None

    def wants(self, name: str) -> bool:
        if self.only in name:
            print(f"  {name}", file=sys.stderr, flush=True)
        return self.only in name

    def project(self, write_ups: dict[str, str], files: Sequence[Path] = ()) -> Path:
        """A new project folder, whose templates/ holds these write-ups and files."""
        folder = self.scratch / "project"
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "templates").mkdir(parents=True)
        for name, text in write_ups.items():
            (folder / "templates" / f"{name}.md").write_text(text)
        for file in files:
            (folder / "templates" / file.name).hardlink_to(file)
        return folder

    def report(self, folder: Path, *arguments: str) -> Timing:
        def turn() -> Timing:
            if arguments[0] != "check":
                shutil.rmtree(folder / "reports", ignore_errors=True)
            return once([self.binary, *arguments], folder)

        return best(turn)
