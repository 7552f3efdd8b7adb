"""The write-ups that are timed."""

from pathlib import Path

# The points of the 2026 run in Mihai Nadăș's notebook "A perceptron you can audit".
TRAIN = [
    [5, 10, 1], [65, 130, 1], [16, 16, 0], [82, 82, 0], [3, 6, 1], [75, 150, 1], [11, 22, 1],
    [30, 30, 0], [18, 18, 0], [14, 14, 0], [32, 32, 0], [77, 154, 1], [55, 110, 1], [93, 186, 1],
    [12, 12, 0], [4, 4, 0],
]  # fmt: skip
HELD_OUT = [[29, 58, 1], [36, 36, 0], [27, 54, 1], [70, 70, 0]]
PUBLISHED_DATA = f"train = {TRAIN}\nheld_out = {HELD_OUT}"
PUBLISHED_RUN = 'rule = "prediction"\nlearning_rate = 0.01'


def write_up(data: str, run: str = "", body: str = "") -> str:
    return (
        f'+++\ntitle = "A benchmark"\n[data.table]\n{data}\n'
        f'[run.main]\ndata = "table"\n{run}\n+++\n\n{body}\n'
    )


def from_file(table: Path) -> str:
    return f'file = "{table.name}"\nlabel = "label"'


def published() -> str:
    blocks = [
        "describe(run.main)",
        "table(run.main)",
        'figure(data.table, "points")',
        'figure(run.main, "boundary")',
        'figure(run.main, "mistakes")',
    ]
    return write_up(PUBLISHED_DATA, PUBLISHED_RUN, "\n\n".join(f"{{{{ {b} }}}}" for b in blocks))


def long(lines: int) -> str:
    section = (
        "## Looking at the run again\n\n"
        "The perceptron reads the rows in order, and moves its line whenever it is surprised.\n"
        "Its tally is {{ run.main.train.correct }} of {{ run.main.train.total }}, which is\n"
        "{{ run.main.train.accuracy | percent }} of the rows, with a score of $w \\cdot x + b$.\n\n"
        'The line {{ claim(run.main.separates, "separates") }} the classes. One of the questions\n'
        "that remain is what happens to *new* points, such as those in [the appendix](#top).\n\n"
        "- The bias is {{ run.main.bias }}.\n"
    )
    body = (section + "\n") * (lines // (section.count("\n") + 1))
    return write_up(PUBLISHED_DATA, PUBLISHED_RUN, body)
