"""A small even fight, and bots to put in it."""

import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from textwrap import dedent

import psutil

YARD = """\
name = "Yard"

[rules]
max_rounds = 12

[[combatants]]
name = "Ada"
side = "law"
skills = { guns = 3 }
stats = { stress_boxes = 3 }

[[combatants]]
name = "Bart"
side = "gang"
skills = { guns = 3 }
stats = { stress_boxes = 3 }
"""
THIRD_SIDE = '\n[[combatants]]\nname = "Cy"\nside = "wolves"\n'
DEPUTY = '\n[[combatants]]\nname = "Cy"\nside = "law"\n'

SHOOTER = """\
def decide(request):
    attacks = [option for option in request.options if option.kind == "attack"]
    return attacks[0] if attacks else request.default
"""
IDLER = "def decide(request):\n    return request.default\n"
RAISER = "def decide(request):\n    raise ValueError('jammed')\n"
READER = """\
from pathlib import Path

ANGRY = (Path(__file__).parent / "data" / "mood.txt").read_text() == "angry"

def decide(request):
    attacks = [option for option in request.options if option.kind == "attack"]
    return attacks[0] if attacks and ANGRY else request.default
"""
HANGER = "import time\ndef decide(request):\n    time.sleep(600)\n"
# What it does depends on all that it has ever been asked, which it keeps in a module of its own.
MOODY = """\
import mood

def decide(request):
    mood.asked += 1
    attacks = [option for option in request.options if option.kind == "attack"]
    return attacks[0] if attacks and mood.asked % 7 < 4 else request.default
"""


def save(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text), encoding="utf-8")
    return name


def yard(more=""):
    return save("yard.toml", YARD + more)


def moody(folder="moody"):
    save(f"{folder}/mood.py", "asked = 0\n")
    return save(f"{folder}/bot.py", MOODY)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def started(*argv, **options):
    """A process that is killed afterwards, with its descendants, if it is still there."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    with subprocess.Popen(list(map(str, argv)), text=True, start_new_session=True, **streams) as it:
        try:
            yield it
        finally:
            if it.poll() is None:
                for process in [*psutil.Process(it.pid).children(recursive=True), it]:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()
