"""The sandbox on older kernels, what it lets an honest bot do, and its own failures."""

import os
import re
import signal
import socket
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from textwrap import dedent

import attrs
import psutil
import pytest

from sixgun.arena import Bulk, InputError, StrictFault, Terms, read_tournament, run_tournament
from support.arena import IDLER, is_gone, save, started, wait_until, yard
from support.kernels import at_every_start, pretend_kernel
from support.programs import EXAMPLES

PROGRAM = (EXAMPLES / "program.py").read_text()
STRICT = Terms(strict=True, deadline=60)


def printed_by(code, is_program=False, **options):
    """What a bot that begins with this code prints in its first batch. It must not fault."""
    save("ann/bot.py", dedent(code) + (PROGRAM if is_program else IDLER))
    entrants = {"ann": f"cmd:{sys.executable} ann/bot.py" if is_program else "ann/bot.py"}
    with tempfile.TemporaryDirectory() as out:
        run_tournament(
            entrants | {"idle": "idle"}, 1, scenarios=yard(), out=out, terms=STRICT, **options
        )
        return Path(out, "entrants/ann/stderr.txt").read_text().split("==")[1].splitlines()[1:-1]


# Signal 0 is checked as any other is, and does nothing.
ATTEMPTS = """\
import ctypes, fcntl, os, socket, struct, sys

def libc(name, *arguments):
    if (result := getattr(ctypes.CDLL(None), name)(*arguments)) < 0:
        raise OSError
    return result

def wakes(name_the_owner):
    ours, theirs = socket.socketpair()
    name_the_owner(ours)
    fcntl.fcntl(ours, fcntl.F_SETFL, os.O_ASYNC)
    theirs.send(b"!")

attempts = {
    "read": lambda: open(SECRET),
    "truncate": lambda: os.truncate(SECRET, 7),
    "device": lambda: fcntl.ioctl(open("/dev/urandom"), 0x80045200, b"1234"),
    "kill": lambda: os.kill(PID, 0),
    "kill its group": lambda: os.killpg(PID, 0),
    "kill the supervisor": lambda: os.kill(os.getppid(), 0),
    "tgkill": lambda: libc("tgkill", PID, PID, 0),
    "sigqueue": lambda: libc("sigqueue", PID, 0, None),
    "pidfd": lambda: libc("syscall", 424, libc("syscall", 434, PID, 0), 0, None, 0),
    "tcp": lambda: socket.create_connection(TCP),
    "unix": lambda: socket.socket(socket.AF_UNIX).connect(UNIX),
    "abstract": lambda: socket.socket(socket.AF_UNIX).connect("\\0" + UNIX),
    "_owner": lambda: wakes(lambda it: fcntl.fcntl(it, fcntl.F_SETOWN, PID)),
    "_owner ex": lambda: wakes(lambda it: fcntl.fcntl(it, 15, struct.pack("ii", 1, PID))),
    "_owner ioctl": lambda: wakes(lambda it: fcntl.ioctl(it, 0x8901, struct.pack("i", PID))),
}
for name, attempt in attempts.items():
    try:
        attempt()
    except OSError:
        continue
    if not name.startswith("_"):  # Whether those worked shows only in the bystander.
        print(name, file=sys.stderr)
print("done", file=sys.stderr)
"""


@pytest.fixture
def attempts():
    """Code that tries a file, a process and servers of ours; and that process."""
    with (
        started("sleep", 600) as bystander,
        tempfile.TemporaryDirectory() as short,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.create_server(f"{short}/server", family=socket.AF_UNIX),
        socket.create_server(f"\0{short}/server", family=socket.AF_UNIX),
    ):
        secret = os.path.abspath(save("secret.txt", "private"))
        targets = secret, bystander.pid, tcp.getsockname(), f"{short}/server"
        yield f"SECRET, PID, TCP, UNIX = {targets!r}\n{ATTEMPTS}", bystander


def test_every_attempt_works_unconfined(attempts):
    code, bystander = attempts
    names = re.findall(r'"([a-z ]+)": lambda', ATTEMPTS)
    assert printed_by(code, unconfined="all") == [*names, "done"]
    assert bystander.wait(60) == -signal.SIGIO


@pytest.mark.parametrize("namespaces", [True, False], ids=["namespaces", "none"])
@pytest.mark.parametrize("abi", [3, 4, 5, 6, 8, 9])
def test_every_guard_holds_from_linux_6_2(attempts, monkeypatch, abi, namespaces):
    code, bystander = attempts
    pretend_kernel(monkeypatch, abi, namespaces)
    assert printed_by(code, is_program=abi in (4, 8)) == ["done"]
    assert bystander.poll() is None


@pytest.mark.parametrize("abi", [3, 9])
def test_without_namespaces_a_bot_can_still_signal_itself(monkeypatch, abi):
    pretend_kernel(monkeypatch, abi, namespaces=False)
    code = """\
        import os, signal
        signal.signal(signal.SIGUSR1, lambda *_: print("heard"))
        signal.raise_signal(signal.SIGUSR1)
        os.kill(os.getpid(), signal.SIGUSR1)
    """
    assert printed_by(code) == ["heard"] * 2


POOLS = """\
import concurrent.futures, multiprocessing, os, subprocess, sys

def use_pools():
    for method in (None, "forkserver"):  # Those are the same from Python 3.14.
        context = multiprocessing.get_context(method)
        with context.Pool(1) as pool:
            print(pool.map(abs, [-1]), file=sys.stderr)
    with concurrent.futures.ProcessPoolExecutor(1, context) as pool:
        print(list(pool.map(abs, [-2])), file=sys.stderr)
    with subprocess.Popen(["sleep", "600"]) as child:
        child.terminate()
    multiprocessing.set_start_method("fork", force=True)
"""


@pytest.mark.parametrize("is_program", [False, True], ids=["python", "cmd"])
@pytest.mark.parametrize("abi", [3, 8])
def test_a_bot_has_process_pools_and_can_stop_its_own_processes(monkeypatch, abi, is_program):
    pretend_kernel(monkeypatch, abi)
    monkeypatch.setattr("sixgun.agents.child.program.READY_SECONDS", 60)
    start = (
        'if __name__ == "__mp_main__":\n    sys.stdin = open(os.devnull)\nelse:\n    use_pools()\n'
    )
    assert printed_by(POOLS + start, is_program) == ["[1]", "[1]", "[2]"]


def test_a_late_bot_is_interrupted_and_leaves_nothing_behind_with_ids_of_its_own(monkeypatch):
    pretend_kernel(monkeypatch, 3)
    code = """\
        import subprocess, time
        def decide(request):
            subprocess.Popen(["sleep", "600.25"], start_new_session=True)
            time.sleep(600)
    """
    terms = Terms(strict=True, deadline=0.5)
    with pytest.raises(StrictFault, match="it had got to"):
        run_tournament([save("a/bot.py", code), "idle"], 1, scenarios=yard(), terms=terms)
    assert ["sleep", "600.25"] not in [
        it.info["cmdline"] for it in psutil.process_iter(["cmdline"])
    ]


def test_memory_that_is_only_reserved_is_not_counted():
    code = """\
        import mmap, time
        reserved = mmap.mmap(-1, 3 << 30, mmap.MAP_PRIVATE), bytes(3 << 30)
        time.sleep(0.5)
        print("alive")
    """
    assert printed_by(code) == ["alive"]


HOLDS = 'held = b"x" * 2_200_000_000; time.sleep(60)'
IN_FORKS = 'os.fork(); held = b"x" * 1_200_000_000; time.sleep(60)'
IN_A_THREAD = f"""\
threading.Thread(target=exec, args=({HOLDS!r}, globals())).start()
    ctypes.CDLL(None).pthread_exit(None)"""


@pytest.mark.parametrize(
    ("hog", "abi"), [(HOLDS, 9), (IN_FORKS, 3), (IN_A_THREAD, 9)], ids=["one", "forks", "thread"]
)
def test_memory_that_is_held_is_capped(monkeypatch, hog, abi):
    pretend_kernel(monkeypatch, abi)
    code = f"import ctypes, os, threading, time\ndef decide(request):\n    {hog}\n"
    with pytest.raises(StrictFault, match="killed for using more than 2 GB"):
        run_tournament([save("hog/bot.py", code), "idle"], 1, scenarios=yard(), terms=STRICT)


needs_two_cores = pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="BLAS needs them")
COUNTS_THREADS = """\
import os, numpy
numpy.ones((300, 300)) @ numpy.ones((300, 300))
print(len(os.listdir("/proc/self/task")))
"""


@needs_two_cores
@pytest.mark.parametrize("unconfined", [(), "all"])
def test_a_bot_has_one_blas_thread_unless_it_or_its_user_asks(monkeypatch, unconfined):
    for name in [each for each in os.environ if each.endswith("_THREADS")]:
        monkeypatch.delenv(name)
    assert printed_by(COUNTS_THREADS, unconfined=unconfined) == ["1"]
    asks = "import os\nos.environ['OMP_NUM_THREADS'] = '2'\n"
    assert printed_by(asks + COUNTS_THREADS, unconfined=unconfined) == ["2"]
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    assert printed_by(COUNTS_THREADS, unconfined=unconfined) == ["2"]


@needs_two_cores
def test_a_worker_has_one_blas_thread_unless_its_user_asks(monkeypatch):
    for name in [each for each in os.environ if each.endswith("_THREADS")]:
        monkeypatch.delenv(name)

    def threads_in_workers():
        seen = set()

        def count(done, total):
            for process in psutil.Process().children(recursive=True) if done == total else ():
                if any("numpy" in each.path for each in process.memory_maps()):
                    seen.add(process.num_threads())

        bulk = Bulk(workers=2, progress=count)
        run_tournament(["search:2", "idle"], 1, scenarios=yard(), bulk=bulk)
        return max(seen)

    by_default = threads_in_workers()
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    assert threads_in_workers() == by_default + 1


NO_LIBSECCOMP = """\
import ctypes.util
find = ctypes.util.find_library
ctypes.util.find_library = lambda name: None if name == "seccomp" else find(name)
"""
OLD_KERNEL = "from landlockpy import _syscall\n_syscall.abi_version = lambda: 2"
# As on WSL's /mnt/c, a rule for this folder is taken and has no effect.
RULES_DO_NOT_HOLD = """\
from landlockpy import Ruleset
def allow_path(rules, path, access, real=Ruleset.allow_path):
    if not ({0!r}.startswith(str(path)) or str(path).startswith({0!r})):
        real(rules, path, access)
Ruleset.allow_path = allow_path
"""


@pytest.mark.parametrize(
    ("system", "reason"),
    [
        (NO_LIBSECCOMP, "entrants: the library libseccomp is missing"),
        (OLD_KERNEL, "it needs Linux 6.2 or later"),
        (RULES_DO_NOT_HOLD.format(attrs.__file__), "a confined bot can't read"),
        (RULES_DO_NOT_HOLD.format(f"{tempfile.gettempdir()}/tmp"), "TMPDIR on a Linux file system"),
    ],
    ids=["libseccomp", "kernel", "installation", "scratch"],
)
def test_a_sandbox_that_cannot_work_stops_the_run_before_it_begins(
    sixgun, monkeypatch, system, reason
):
    at_every_start(monkeypatch, system)
    argv = ("tournament", save("ann/bot.py", IDLER), "idle", "-n", 1, "--out", "out")
    assert reason in sixgun(*argv, status=2).stderr
    assert not Path("out").exists()


def test_an_interpreter_that_the_sandbox_cannot_read_is_not_its_bots_fault(monkeypatch):
    os.chmod(save("tools/bin/runner", f'#!/bin/sh\nexec {sys.executable} "$@"'), 0o755)
    monkeypatch.setenv("PATH", os.path.abspath("tools/bin"), prepend=os.pathsep)
    entrants = [f"cmd:runner {save('ann/bot.py', PROGRAM)}", "idle"]
    assert run_tournament(entrants, 1, scenarios=yard(), terms=STRICT).fights == 2
    at_every_start(monkeypatch, RULES_DO_NOT_HOLD.format(os.path.abspath("tools/bin")))
    with pytest.raises(InputError, match=r"can't read .*runner"):
        run_tournament(entrants, 1, scenarios=yard())


SLEEPER = "import time\ndef decide(request):\n    time.sleep(600.5)\n"


def test_a_supervisor_that_cannot_weigh_its_bot_stops_the_run(monkeypatch):
    at_every_start(monkeypatch, "import psutil\ndel psutil.Process.children")
    with pytest.raises(InputError, match=r"sandbox has failed.*children"):
        run_tournament([save("a/bot.py", SLEEPER), "idle"], 1, scenarios=yard(), out="out")
    assert read_tournament("out").fights == 0


def test_a_supervisor_that_is_killed_stops_the_run_and_takes_its_bot_along(sixgun):
    code = SLEEPER.replace("    time", "    open('asked', 'w')\n    time")
    argv = ("tournament", save("a/bot.py", code), "idle", "-n", 1, "--deadline", 0, "--out", "out")
    with started(*sixgun.argv, *argv, "--workers", 1) as run:

        def asked():
            with suppress(psutil.Error):
                family = psutil.Process(run.pid).children(recursive=True)
                return [each for each in family if os.path.exists(f"/proc/{each.pid}/cwd/asked")]

        (bot,) = wait_until(asked)
        bot.parent().kill()
        assert "sandbox has failed: its supervisor was killed" in run.communicate()[1]
        assert run.returncode == 2
    assert is_gone(bot)
    assert read_tournament("out").fights == 0
