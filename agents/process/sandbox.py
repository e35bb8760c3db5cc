"""What a confined bot may reach: its scratch folder, and the system's programs and libraries."""

import os
import shutil
import site
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from glob import glob
from pathlib import Path

import attrs

MEMORY_BYTES = 2 << 30
FILE_BYTES = 1 << 30
SYSTEM_FOLDERS = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")

# Not all of /etc, which has secrets, nor of /proc, which has sixgun's command line.
_SYSTEM_FILES = (
    *("/etc/ld.so.*", "/etc/localtime", "/etc/timezone", "/etc/locale.alias", "/etc/os-release"),
    *("/etc/passwd", "/etc/group", "/etc/nsswitch.conf", "/etc/mime.types", "/etc/ssl/openssl.cnf"),
    *("/etc/python3*", "/etc/java*", "/etc/perl", "/etc/php", "/etc/R", "/etc/crypto-policies"),
    *("/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/proc/sys/vm"),
    *("/sys/devices/system/cpu", "/sys/kernel/mm", "/dev/random", "/dev/urandom"),
)
# What a program in PREFIX/bin needs of PREFIX. The rest may be private, as in ~/.local.
_BESIDE_PROGRAMS = ("lib", "lib64", "libexec", "conf", "versions", "version", "pyvenv.cfg")


@attrs.frozen
class Sandbox:
    scratch: Path
    readable: tuple[Path, ...]
    listable: tuple[Path, ...]  # Folders of libraries that have something private among them.
    needed: tuple[Path, ...]  # Installed files. If one can't be read, the sandbox is at fault.


def sandbox_for(scratch: Path, program: str, private: Iterable[Path]) -> Sandbox:
    """`private` stays out of reach even where it lies among the libraries, as in /usr/src/app."""
    personal = {Path.home().resolve(), Path(tempfile.gettempdir()).resolve(), *private}
    holders = {parent for path in personal for parent in path.parents}
    waiting = {path.resolve() for path in _installations(program) if os.path.exists(path)}
    readable, listable = [], []
    while waiting:
        path = waiting.pop()
        if path in personal or path == Path(path.anchor):
            continue
        if path not in holders:
            readable.append(path)
            continue
        listable.append(path)
        with suppress(OSError):
            waiting.update(each for each in path.iterdir() if not each.is_symlink())
    needed = [Path(each) for each in (__file__, os.__file__, attrs.__file__)]
    if (found := shutil.which(program)) and os.access(found, os.R_OK):
        file = Path(found).resolve()
        if any(map(file.is_relative_to, readable)):
            needed.append(file)
    return Sandbox(scratch, tuple(readable), tuple(listable), tuple(needed))


def _installations(program: str) -> Iterator[Path]:
    yield from map(Path, SYSTEM_FOLDERS)
    for pattern in _SYSTEM_FILES:
        yield from map(Path, glob(pattern))
    yield from map(Path, filter(os.path.isabs, sys.path[1:]))  # The first is the caller's own.
    yield Path(site.getusersitepackages())
    for package in ("engine", "agents", "arena", "scenarios"):  # An editable install is elsewhere.
        yield Path(__file__).parents[2] / package
    programs = [Path(each) for each in (sys.executable, shutil.which(program)) if each]
    folders = [Path(each) for each in os.get_exec_path() if os.path.isabs(each)]
    folders += [path.parent for each in programs for path in (each, each.resolve())]
    for folder in folders:
        yield folder
        if folder.name in ("bin", "shims") and folder.parent != Path.home():
            yield from (folder.parent / name for name in _BESIDE_PROGRAMS)
