"""How much memory a process's descendants hold. What they have only reserved doesn't count."""

import re
from contextlib import suppress
from glob import iglob
from pathlib import Path

import psutil


def descendants_hold_more_than(limit: int) -> bool:
    pids = [process.pid for process in psutil.Process().children(recursive=True)]
    sizes = {pid: _bytes_in(pid, "status", b"VmRSS|VmSwap") for pid in pids}
    if sum(sizes.values()) <= limit:
        return False
    total = 0
    for pid, size in sizes.items():  # Forks share pages, which must count only once.
        try:
            total += _bytes_in(pid, "smaps_rollup", b"Pss|SwapPss")
        except PermissionError:
            total += size
    return total > limit


def _bytes_in(pid: int, file: str, fields: bytes) -> int:
    """The sum of some fields in /proc. A thread that has ended shows none, even if it was first."""
    for path in iglob(f"/proc/{pid}/task/*/{file}"):
        with suppress(FileNotFoundError, ProcessLookupError):
            text = Path(path).read_bytes()
            if sizes := re.findall(rb"^(?:%b):\s+(\d+) kB" % fields, text, re.MULTILINE):
                return 1024 * sum(map(int, sizes))
    return 0
