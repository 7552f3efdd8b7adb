"""Fills .fuzz/corpus/ from the strings in the tests, the test cases, the docs and the templates."""

import hashlib
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RUST_STRING = re.compile(r'r#"(.*?)"#|"((?:[^"\\]|\\.)*)"', re.DOTALL)
ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "\n": ""}


def texts(*patterns: str) -> list[str]:
    return [path.read_text() for pattern in patterns for path in ROOT.glob(pattern)]


def unescape(text: str) -> str:
    return re.sub(r"(?s)\\(.)", lambda match: ESCAPES.get(match[1], match[1]), text)


def strings(*patterns: str) -> list[str]:
    found = [match for text in texts(*patterns) for match in RUST_STRING.findall(text)]
    return [raw or unescape(plain) for raw, plain in found]


def save(target: str, seeds: list[str]) -> None:
    folder = ROOT / ".fuzz/corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    for seed in (seed.encode() for seed in seeds if len(seed) > 10):
        (folder / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


prose = texts("templates/*.md", "docs/writing.md")
headers = [header for text in prose for header in re.findall(r"(?s)\+\+\+\n.*?\+\+\+\n", text)]
paragraphs = [paragraph for text in prose for paragraph in text.split("\n\n")]
save("table", strings("tests/suite/files/*.rs") + texts("templates/study/*.csv"))
save("front_matter", headers + texts("tests/cases/spec/*.md"))
save("write_up", paragraphs + strings("tests/suite/guard/*.rs", "tests/suite/page/*.rs"))
