"""Runs one command, then writes its seconds and peak memory to a file.

A process starts with its parent's peak memory as its own, so this parent imports almost nothing.
"""

import os
import sys
import time

if __name__ == "__main__":
    figures, *command = sys.argv[1:]
    start = time.perf_counter()
    child = os.posix_spawnp(command[0], command, os.environ)
    _, status, usage = os.wait4(child, 0)
    seconds = time.perf_counter() - start
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    with open(figures, "w") as file:
        print(seconds, peak, file=file)
    sys.exit(os.waitstatus_to_exitcode(status))
