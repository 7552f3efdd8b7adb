"""Figures and tables as Markdown."""

from collections.abc import Sequence


def figure(value: float) -> str:
    """To about three digits."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}"


def duration(seconds: float) -> str:
    return f"{figure(seconds * 1000)} ms" if seconds < 1 else f"{seconds:.2f} s"


def size(count: int) -> str:
    return f"{count / 1e3:.0f} kB" if count < 1e6 else f"{figure(count / 1e6)} MB"


def ratio(value: float, target: float) -> str:
    return f"{figure(value)}×{shortfall(value >= target)}"


def shortfall(is_met: bool) -> str:
    return "" if is_met else " **(short)**"


def table(title: str, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in [headings, ["---"] * len(headings), *rows]]
    return "\n".join([f"## {title}", "", *lines])
