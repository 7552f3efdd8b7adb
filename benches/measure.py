"""Times whole processes, and the peers' work within one."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

HERE = Path(__file__).resolve().parent
# Carries the setting to the peers' own processes.
SECONDS_VARIABLE = "BENCHMARK_SECONDS"

T = TypeVar("T")
Command = Sequence[str | Path]
# One line of a group's results, in seconds and bytes.
Row = dict[str, str | int | float]


@dataclass
class Repeats:
    """Each side is repeated for this long, or this many turns. Its best time counts."""

    enough_seconds: float = float(os.environ.get(SECONDS_VARIABLE, "1.5"))
    most_turns: int = 60


repeats = Repeats()


def repeat_for(seconds: float) -> None:
    repeats.enough_seconds = seconds
    os.environ[SECONDS_VARIABLE] = str(seconds)


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: int
    output: str

    def beside(self, peer: "Timing") -> Row:
        ours: Row = {"seconds": self.seconds, "bytes": self.peak_bytes}
        return ours | {"peer_seconds": peer.seconds, "peer_bytes": peer.peak_bytes}


def once(command: Command, folder: Path) -> Timing:
    with tempfile.NamedTemporaryFile("r") as figures:
        stopwatch: Command = [sys.executable, "-I", "-S", HERE / "stopwatch.py", figures.name]
        done = subprocess.run(
            [*stopwatch, *command], cwd=folder, capture_output=True, text=True, check=False
        )
        if done.returncode != 0:
            sys.exit(f"{' '.join(map(str, command))} failed in {folder}:\n{done.stderr}")
        seconds, peak_bytes = figures.read().split()
    return Timing(float(seconds), int(peak_bytes), done.stdout)


def best(turn: Callable[[], Timing], fewest_turns: int = 2) -> Timing:
    timings = [turn() for _ in range(fewest_turns)]
    while len(timings) < repeats.most_turns:
        if sum(each.seconds for each in timings) >= repeats.enough_seconds:
            break
        timings.append(turn())
    return min(timings, key=lambda timing: timing.seconds)


def timed(work: Callable[[], T], warm_seconds: float = 4.5) -> tuple[float, T]:
    """The best time. Only work so slow that warming up cannot matter gets a single turn."""
    times: list[float] = []
    while len(times) < repeats.most_turns:
        if times and sum(times) >= (repeats.enough_seconds if times[1:] else warm_seconds):
            break
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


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
