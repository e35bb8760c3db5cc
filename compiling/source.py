"""A module's text, edited so that every line keeps its number, and tracebacks stay true."""

import ast
from pathlib import Path

INDENT = "    "


class SourceFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        text = path.read_text(encoding="utf-8")
        self.tree = ast.parse(text)
        self._lines = text.splitlines()

    @property
    def module_name(self) -> str:
        return ".".join(self.path.with_suffix("").parts).removesuffix(".__init__")

    @property
    def classes(self) -> list[ast.ClassDef]:
        return [node for node in self.tree.body if isinstance(node, ast.ClassDef)]

    def line(self, number: int) -> str:
        return self._lines[number - 1]

    def set_line(self, number: int, text: str) -> None:
        self._lines[number - 1] = text

    def fill_blank(self, number: int, text: str) -> None:
        if self.line(number).strip():
            raise ValueError(f"{self.path}, line {number}: it must be blank, to hold {text!r}")
        self.set_line(number, text)

    def erase(self, first: int, last: int) -> None:
        for number in range(first, last + 1):
            self.set_line(number, "")

    def append(self, text: str) -> None:
        self._lines += text.split("\n")

    def replace_text(self, old: str, new: str) -> None:
        self._lines = [line.replace(old, new) for line in self._lines]

    def save(self) -> None:
        self.path.write_text("\n".join(self._lines) + "\n", encoding="utf-8")


def last_line(node: ast.AST) -> int:
    number: int = node.end_lineno  # type: ignore[attr-defined]
    return number


def first_line(node: ast.stmt) -> int:
    """With its decorators."""
    decorators: list[ast.expr] = getattr(node, "decorator_list", [])
    return decorators[0].lineno if decorators else node.lineno


def decorators_of(node: ast.stmt) -> list[str]:
    return [ast.unparse(each) for each in getattr(node, "decorator_list", [])]
