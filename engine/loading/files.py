"""Finding and reading the TOML files that people write: scenarios, tactics and trails."""

import re
import stat
import tomllib
from importlib import import_module
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..file_errors import file_errors
from ..words import find, printable, unknown

MAX_FILE_BYTES = 1_000_000
# tomllib's time and memory grow with the square of a dotted key's length.
_ENDLESS_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){64}""")
# Python refuses to print a number this long, so no message could quote it.
_ENDLESS_NUMBER = re.compile(r"\b(?:0[xob][0-9a-fA-F_]{1000}|[0-9_]{4000})")
# The commonest slips that TOML forbids: how the line looks, and the fix.
_SLIPS = (
    (r"\x00", "Save the file as UTF-8."),
    (r"\r.", "Save the file with LF or CRLF line ends, not CR alone."),
    (r"^```", "Remove the Markdown fence."),
    (r"[\u2018\u2019\u201c\u201d]\s*([,\]}]|$)", 'Use straight quotes (") in place of curly ones.'),
    (r"[^\S \t]|[\u200b\ufeff]", "Replace the no-break or invisible space with a plain one."),
    (r"=\s*(True|False|TRUE|FALSE)\b", "Write true and false in lower case."),
    (r"(^|[=\[,])\s*\{[^}]*$", "Keep a { ... } table on one line, however long."),
    (r",\s*\}", "Remove the comma before the }."),
    (r"^\[+(?i:combatants|zones)\]", "Each of these blocks has double brackets: [[ ]]."),
    (r"^(\{\s*)?[\w-]+\s*:", "Write key = value, with = in place of the colon."),
    (r"(^|[{,]\s*)[\w-]+\s*=\s*\[?\s*(?!true\b|false\b)[^\W\d]", "Put text in quotes."),
)


def bundled(subfolder: str = "") -> dict[str, Path]:
    """The files that ship with sixgun, by name: scenarios, or a subfolder's, like "tactics"."""
    folder = Path(import_module("sixgun.scenarios").__path__[0], subfolder)
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def locate(reference: str | Path, what: str, subfolder: str = "") -> Path:
    """The file meant by a path or a bundled name. A file that exists comes first."""
    path, known = Path(reference), bundled(subfolder)
    name = find(str(reference), known)
    with file_errors(str(path)[:100]):
        if name and not path.is_file():
            return known[name]
        if path.suffix or len(path.parts) > 1 or path.exists():
            return path
        if Path(f"{path}.toml").is_file():
            return Path(f"{path}.toml")
    raise InputError(unknown(what, str(reference), known))


def read_text(path: Path, *, may_stream: bool = False) -> str:
    """A pipe or a device could block for ever, so only a path that the user typed `may_stream`."""
    try:
        with file_errors(path):
            if not (may_stream or stat.S_ISREG(path.stat().st_mode)):
                raise InputError(f"{path}: this is not an ordinary file")
            with path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path}: the file is larger than the limit of 1 MB")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{path}, line {line}: this is not UTF-8; save the file as UTF-8"
        ) from None


def parse_toml(text: str, source: str) -> dict[str, Any]:
    try:
        if _ENDLESS_KEY.search(text):
            raise RecursionError
        if _ENDLESS_NUMBER.search(text):
            raise InputError(f"{source}: a number here is far too large")
        return tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{source}: the file is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{source}: not valid TOML: {error}{_culprit(text, error)}") from None


def _culprit(text: str, error: ValueError) -> str:
    """The line that tomllib stopped at and, for the commonest slips, the fix."""
    found = re.search(r"\(at line (\d+), column \d+\)$", str(error))
    lines = text.split("\n") if found else text.rstrip().split("\n")
    line = lines[int(found[1]) - 1 if found else -1].strip(" \t\r")[:200]
    fixes = [fix for slip, fix in _SLIPS if re.search(slip, line)]
    if str(error).startswith(("Cannot overwrite", "Duplicate")) and not line.startswith("["):
        fixes = ["This key is given twice; keep one of them."]
    if str(error).startswith("Unclosed array") and found and line.startswith("{"):
        fixes = ["Put a comma after each { ... } of a list."]
    if str(error).startswith("Illegal character '\\n'"):
        fixes.append("A closing quote is missing.")
    is_left_open = not found and text.count("[") > text.count("]")
    if str(error).startswith(("Invalid value", "Unclosed array")) and is_left_open:
        fixes.append("A list has no closing ].")
    return "".join(f"\n    {each}" for each in [printable(line[:100]), *fixes[:1]] if each)
