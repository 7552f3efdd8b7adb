"""Lists the numbers that `report` calls stale over the history of a repository's notebooks.

Usage: python3 benches/stale_history.py BINARY REPOSITORY

Each saved version is accepted, and then checked against the next one and against the last.
Nothing from the repository is run.
"""

import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

STALE = re.compile(r"stale number: it says (.*), so write (.*)\n *“(.*)” (.*)")


def edits(repository: str) -> dict[str, list[tuple[str, str]]]:
    """For each notebook, its blobs before and after each commit, the oldest first."""
    options = "--all --reverse --topo-order --no-merges --no-renames --raw --format="
    command = ["git", "-C", repository, "log", *options.split(), "--diff-filter=M", "--", "*.ipynb"]
    found = defaultdict(list)
    for line in subprocess.check_output(command, text=True).splitlines():
        if line.startswith(":"):
            change, path = line.split("\t")
            found[path].append((change.split()[2], change.split()[3]))
    return found


def review(binary: Path, repository: str, before: str, after: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for blob, verb in ((before, "build"), (after, "check")):
            show = ["git", "-C", repository, "cat-file", "blob", blob]
            content = subprocess.run(show, capture_output=True, check=False)
            # A partial clone lacks the largest files.
            if content.returncode != 0:
                return ""
            Path(folder, "page.ipynb").write_bytes(content.stdout)
            command = [str(binary), verb, "page.ipynb"]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        return done.stderr


def main(binary: str, repository: str) -> None:
    seen = set()
    for path, steps in edits(repository).items():
        last = steps[-1][1]
        for before, after in dict.fromkeys([*steps, *((before, last) for before, _ in steps)]):
            said = review(Path(binary).resolve(), repository, before, after)
            for typed, write, sentence, move in STALE.findall(said):
                if (typed, sentence) not in seen:
                    seen.add((typed, sentence))
                    print(path, before, after, typed, write, move, sentence, sep="\t", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
