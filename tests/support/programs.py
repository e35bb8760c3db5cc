"""Programs that misbehave to order, and a way to see whether a process is still there."""

import os
import shlex
import sys
import time
from pathlib import Path
from textwrap import dedent, indent

EXAMPLES = Path(__file__).parents[2] / "examples"

_PROGRAM = """\
import json, os, signal, subprocess, sys, time

def send(**message):
    print(json.dumps(message), flush=True)

def own_up(pid):
    with open("pids", "a") as file:
        print(pid, file=file)

own_up(os.getpid())
{at_start}
asked = 0
for line in sys.stdin.buffer:
    with open(f"heard-{{os.getpid()}}", "ab") as file:
        file.write(line)
    message = json.loads(line)
    if message["type"] == "hello":
        send(type="ready", **{wants!r})
{when_ready}
    elif message["type"] == "request":
        asked += 1
        id, default = message["id"], message["default"]
{when_asked}
        send(id=id, choice=default)
{at_end}
"""


def python_command(path):
    return "cmd:" + shlex.join([sys.executable, "-S", str(path)])


def program(when_asked="", *, at_start="", when_ready="", at_end="", wants=None):
    """A `cmd:` bot that takes the default, with this code let into it."""
    inner = {"when_asked": when_asked, "when_ready": when_ready}
    inner = {name: indent(dedent(code), " " * 8) for name, code in inner.items()}
    text = _PROGRAM.format(
        at_start=dedent(at_start), at_end=dedent(at_end), wants=wants or {}, **inner
    )
    Path("odd program.py").write_text(text, encoding="utf-8")
    return python_command("odd program.py")


def pids():
    """Those that have owned up, in order."""
    path = Path("pids")
    return [int(pid) for pid in path.read_text().split()] if path.exists() else []


def running():
    return [pid for pid in pids() if _exists(pid)]


def _exists(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
