"""Sets up both sides, and says what they ran on."""

import os
import platform
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from measure import Row

ROOT = Path(__file__).resolve().parent.parent
REQUIREMENTS = ROOT / "benches" / "requirements.txt"


def install_peers(venv: Path) -> None:
    if not venv.exists():
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    install = ["-m", "pip", "install", "--quiet", "--requirement", str(REQUIREMENTS)]
    subprocess.run([venv / "bin" / "python", *install], check=True, stdout=sys.stderr)


def free_peers(venv: Path) -> None:
    """Lets the peers find their own programs, and OpenBLAS pick its best kernel."""
    os.environ["PATH"] = f"{venv / 'bin'}{os.pathsep}{os.environ['PATH']}"
    for name in ["OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"]:
        os.environ.pop(name, None)


def build_release() -> Path:
    target = ROOT / "target"
    subprocess.run(["cargo", "build", "--release", "--target-dir", target], check=True, cwd=ROOT)
    return target / "release" / "report"


def describe() -> Row:
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", cpuinfo.read_text() if cpuinfo.exists() else "")
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    rust = subprocess.check_output(["rustc", "--version"], text=True, cwd=ROOT).split()[1]
    names = [line.split("==")[0] for line in REQUIREMENTS.read_text().split()]
    versions = [f"{name} {version(name)}" for name in names]
    return {
        "machine": f"{model[1] if model else platform.processor()}, {os.cpu_count()} cores, "
        f"{memory:.0f} GiB, {platform.system()} on {platform.machine()}",
        "software": ", ".join([f"Rust {rust}", f"Python {platform.python_version()}", *versions]),
        "load": round(os.getloadavg()[0], 1),
    }
