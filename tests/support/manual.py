"""Following a page of the manual from top to bottom, in the working directory.

What is done with a block depends on the words after its opening fence:

- With `title="FILE"` it is saved as that file, and with `ends="FILE"` as that file's last lines.
- Any other `python` or `sh` block is run. It must exit with 0, or with its `status="N"`.
- A `text output` block has lines that the last one printed. `…` stands for any that are left out.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
TUTORIALS = [page for page in PAGES if page.parent.name == "tutorials"]
FENCED = re.compile(r"^```(\w+)([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
RUNNERS = {"python": [sys.executable, "-c"], "sh": ["bash", "-e", "-c"]}


class Block(NamedTuple):
    language: str
    words: str
    text: str

    def given(self, key):
        found = re.search(rf'{key}="([^"]+)"', self.words)
        return found and found[1]


def blocks_in(page):
    return [Block(*parts) for parts in FENCED.findall(page.read_text("utf-8"))]


def follow(page, after_each=lambda block: None):
    printed = ""
    for block in blocks_in(page):
        if file := block.given("title"):
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(block.text, encoding="utf-8")
        elif file := block.given("ends"):
            lines = Path(file).read_text("utf-8").splitlines(keepends=True)
            kept = lines[: -block.text.count("\n")]
            Path(file).write_text("".join(kept) + block.text, encoding="utf-8")
        elif block.words.strip() == "output":
            assert shows(printed, block.text), f"{block.text}\nis not in\n\n{printed}"
        elif block.language in RUNNERS and (shutil.which("node") or "node " not in block.text):
            printed = _run(block)
        after_each(block)


def shows(printed, excerpt):
    """Whether each stretch of the excerpt's lines was printed, in that order."""
    rest = "".join(f"\n{line.rstrip()}" for line in printed.splitlines()) + "\n"
    for stretch in filter(None, excerpt.split("…\n")):
        _, found, rest = rest.partition(f"\n{stretch}")
        if not found:
            return False
        rest = f"\n{rest}"
    return True


def _run(block):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [*RUNNERS[block.language], block.text],
        input="",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=os.environ | {"PATH": path},
    )
    assert done.returncode == int(block.given("status") or 0), (
        f"{block.text}\n{done.stdout[-3000:]}"
    )
    return done.stdout
