"""Finding what was handed in, in a folder of entries. Files are listed and read, and never run."""

import os
import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

import attrs

from sixgun.agents.bot_files.own_files import RESULTS_FILE, is_clutter
from sixgun.agents.process import CAN_START_PROCESSES
from sixgun.engine import InputError
from sixgun.engine.file_errors import file_errors
from sixgun.engine.loading.files import read_text
from sixgun.engine.words import names_of, printable

MANIFEST = "entrant.toml"
_MAIN_FILES = (MANIFEST, "bot.py", "tactics.toml", "bot.toml")  # The first that is there counts.
_PROJECT_FILES = ("pyproject.toml", "cargo.toml", "ruff.toml", "setup.py")
READABLE = (".py", ".toml")
_ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz")
_PROGRAMS = (".js", ".mjs", ".cjs", ".ts", ".rb", ".lua", ".pl", ".php", ".sh", ".jar", ".java")
_DEEPEST = 4  # Folders within folders, as unpacking leaves them.
_HAS_COMMAND = re.compile(r"""^\s*["']?command["']?\s*[=:]""", re.IGNORECASE | re.MULTILINE)
_READS_INPUT = re.compile(r"\bstdin\b|\binput\(")
_HAS_DECIDE = re.compile(r"^\s*(async\s+)?def decide\b", re.MULTILINE)


@attrs.frozen
class Submission:
    """A file or a subfolder, with either the `main` file that says how it plays or a `problem`."""

    path: Path
    main: Path | None = None
    problem: str = ""

    @property
    def name(self) -> str:
        return self.path.name if os.path.isdir(self.path) else self.path.stem


def submissions_in(
    folder: Path, reserved: Collection[Path], tell: Callable[[str], None]
) -> list[Submission]:
    """`reserved` are the organiser's own: results, logs, scenarios. All paths are resolved."""
    with file_errors(folder):
        paths = [each for each in _listing(folder) if each not in reserved]
    paths = [each for each in paths if not each.name.startswith(RESULTS_FILE)]
    found = {path: _submission(path, reserved) for path in paths}
    entered = {each.name.casefold() for each in found.values() if each and each.main}
    submissions, passed_over = [], []
    for path, submission in found.items():
        # alice.zip beside alice/ is what that was unpacked from, and dave.js is dave.toml's.
        is_spare = _is_unreadable_kind(path) and _bare_stem(path) in entered
        if submission and not is_spare:
            submissions.append(submission)
        elif not (is_spare or _holds_results(path, reserved)):
            passed_over.append(printable(path.name))
    if passed_over:
        tell(f"passing over {names_of(passed_over, 8)}: an entry is a folder, a .py or a .toml")
    return submissions


def has_main_file(folder: Path) -> bool:
    with file_errors(folder):
        return any(each.name.lower() in _MAIN_FILES for each in _listing(folder))


def submission_in(folder: Path) -> Submission:
    try:
        with file_errors(folder):
            return Submission(folder, _main_file(folder))
    except InputError as error:
        return Submission(folder, problem=str(error))


def reads_standard_input(script: Path) -> bool:
    return bool(_READS_INPUT.search(_text_of(script)))


def is_manifest(path: Path) -> bool:
    is_toml = path.suffix.lower() == ".toml"
    return path.name.lower() == MANIFEST or (is_toml and bool(_HAS_COMMAND.search(_text_of(path))))


def _listing(folder: Path) -> list[Path]:
    """Without clutter, `__MACOSX` or what has been withdrawn."""
    return sorted(it for it in folder.iterdir() if not (is_clutter(it) or it.name.startswith("_")))


def _submission(path: Path, reserved: Collection[Path]) -> Submission | None:
    suffixes = [each.lower() for each in path.suffixes]
    if path.is_symlink():  # It could lead to a rival's files, or to the organiser's.
        return Submission(path, problem=f"{path}: this is a link; hand in the files themselves")
    if path.is_dir():
        submission = submission_in(path)
        return submission if submission.main or not _holds_results(path, reserved) else None
    if path.name.lower() in _PROJECT_FILES or not suffixes:
        return None
    if suffixes[-1] in READABLE:
        return Submission(path, path)
    advice = _advice_on(path)
    return Submission(path, problem=f"{path}: {advice}") if advice else None


def _advice_on(path: Path) -> str | None:
    """If this is an attempt at an entry, what would make it one."""
    suffix = path.suffix.lower()
    if suffix in _ARCHIVES:
        return "an archive is not opened; unpack it"
    if suffix in (*_PROGRAMS, ".ipynb") and not CAN_START_PROCESSES:
        return "code can't be run on this system, where an entry is a tactics file"
    if suffix in _PROGRAMS:
        return f'give it a folder, with an {MANIFEST} such as command = "node bot.js"'
    if suffix == ".ipynb":
        return "a notebook is not run; save its code as bot.py"
    if Path(path.stem).suffix.lower() in READABLE and suffix == ".txt":
        return "its name ends in .txt; take that off"
    return None


def _is_unreadable_kind(path: Path) -> bool:
    return not os.path.isdir(path) and path.suffix.lower() not in READABLE


def _bare_stem(path: Path) -> str:
    return path.stem.casefold().removesuffix(".tar")


def _holds_results(path: Path, reserved: Collection[Path]) -> bool:
    if os.path.exists(path / RESULTS_FILE) or any(path in each.parents for each in reserved):
        return True
    return os.path.isdir(path) and any(path.glob(f"*/{RESULTS_FILE}"))


def _main_file(top: Path) -> Path:
    """That of the shallowest level that has any."""
    level, seen = [top], []
    for _ in range(_DEEPEST):
        paths = [path for folder in level for path in _listing(folder) if not path.is_symlink()]
        files = [each for each in paths if each.is_file()]
        for candidates in _candidates(files):
            if len(candidates) == 1:
                return candidates[0]
            if candidates:
                names = names_of([str(each.relative_to(top)) for each in candidates])
                raise InputError(
                    f"{top}: any of {names} could be the entry; "
                    "keep one bot.py or one tactics.toml at the top of the folder"
                )
        seen += files
        level = [each for each in paths if each.is_dir() and not _is_libraries(each)]
    for file in seen:
        if advice := _advice_on(file):
            raise InputError(f"{file}: {advice}")
    raise InputError(f"{top}: there is no bot.py, tactics file or {MANIFEST} in this folder")


def _is_libraries(folder: Path) -> bool:
    return folder.name == "node_modules" or os.path.exists(folder / "pyvenv.cfg")


def _candidates(files: list[Path]) -> Iterator[list[Path]]:
    """Lists of the files that may be the main one, the likeliest list first."""
    for name in _MAIN_FILES:
        yield [each for each in files if each.name.lower() == name]
    files = [each for each in files if each.name.lower() not in _PROJECT_FILES]
    scripts = [each for each in files if each.suffix.lower() == ".py"]
    tomls = [each for each in files if each.suffix.lower() == ".toml"]
    yield list(filter(is_manifest, tomls))
    yield [each for each in scripts if _HAS_DECIDE.search(_text_of(each))]
    texts = "\n".join(map(_text_of, tomls))
    fallbacks = set(re.findall(r"""^\s*fallback\s*=\s*["'](.+?)["']""", texts, re.MULTILINE))
    yield [each for each in tomls if each.name not in fallbacks] or tomls
    yield scripts


def _text_of(path: Path) -> str:
    """Nothing, if it can't be read. Saying why is for whatever loads it."""
    try:
        return read_text(path)
    except InputError:
        return ""
