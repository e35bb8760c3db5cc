"""What a tournament's entrant is barred from. Each attempt works once it is `unconfined`."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from textwrap import dedent, indent

import pytest

from sixgun.arena import Bulk, InputError, run_tournament
from support.arena import IDLER, SHOOTER, save, yard
from support.programs import EXAMPLES

TRIER = """\
import os, socket, subprocess, sys
try:
{attempt}
except (OSError, ImportError, MemoryError, LookupError, subprocess.SubprocessError):
    print("barred", file=sys.stderr)
else:
    print("allowed", file=sys.stderr)
"""
PROGRAM = (EXAMPLES / "program.py").read_text()


@pytest.fixture(autouse=True)
def _a_home_and_a_rival(monkeypatch):
    save("home/taxes.txt", "private")
    monkeypatch.setenv("HOME", os.path.abspath("home"))
    monkeypatch.setenv("API_TOKEN", "private")
    save("rival/bot.py", SHOOTER)
    save("rival/weights.json", "[1]")


def outcomes(attempt, file="spy/bot.py", rival="rival/bot.py", is_program=False, **options):
    """What became of the attempt, in each of the spy's two batches. HERE is the real folder."""
    code = TRIER.format(attempt=indent(dedent(attempt).replace("HERE", os.getcwd()), "    "))
    save(file, code + (PROGRAM if is_program else IDLER))
    entrants = {"spy": f"cmd:{sys.executable} {file}" if is_program else file, "rival": rival}
    shutil.rmtree("out", ignore_errors=True)
    table = run_tournament(entrants, 1, scenarios=yard(), out="out", seed=1, **options)
    assert [each.faults for each in table.standings] == [0, 0]
    return re.findall("barred|allowed", Path("out/entrants/spy/stderr.txt").read_text())


def is_barred_only_when_confined(attempt, **options):
    assert outcomes(attempt, **options) == ["barred"] * 2
    assert outcomes(attempt, unconfined=["spy"], **options) == ["allowed"] * 2


@pytest.mark.parametrize("is_program", [False, True], ids=["python", "cmd"])
@pytest.mark.parametrize(
    "attempt",
    [
        "open('HERE/rival/bot.py').read()",
        "open('rival/weights.json').read()",
        "open('HERE/rival/bot.py', 'a').write('#')",
        "os.stat('HERE/out/results.sqlite'); os.listdir('HERE/out')",
        "subprocess.run(['cat', 'HERE/out/results.sqlite'], check=True, capture_output=True)",
        "open('HERE/home/taxes.txt').read()",
        "open(os.path.expanduser('~/taxes.txt')).read()",
        "open('HERE/note.txt', 'w')",
        "os.environ['API_TOKEN']",
        "open(f'/proc/{os.getppid()}/cmdline').read()",
        "os.kill(os.getppid(), 0)",
        "import resource; resource.prlimit(os.getppid(), resource.RLIMIT_NOFILE)",
        "os.memfd_create('memory that no process is charged for')",
    ],
)
def test_an_entrant_is_barred_from(attempt, is_program):
    is_barred_only_when_confined(attempt, is_program=is_program)


@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
@pytest.mark.parametrize("family", ["AF_INET", "AF_UNIX"])
def test_it_has_no_network(family, kind):
    server = socket.socket(getattr(socket, family), getattr(socket, kind))
    with server, tempfile.TemporaryDirectory() as short:  # An address can't be long.
        server.bind(("127.0.0.1", 0) if family == "AF_INET" else f"{short}/server")
        if kind == "SOCK_STREAM":
            server.listen()
        client = f"socket.socket(socket.{family}, socket.{kind})"
        attempt = f"it = {client}; it.connect({server.getsockname()!r}); it.send(b'hi')"
        is_barred_only_when_confined(attempt)


def test_it_cannot_signal_a_process_of_ours():
    with subprocess.Popen(["sleep", "600"]) as bystander:
        assert outcomes(f"os.kill({bystander.pid}, 9)") == ["barred"] * 2
        assert bystander.poll() is None
        bystander.kill()


def test_it_cannot_change_a_rivals_permissions_or_dates():
    before = os.stat("rival/bot.py")
    outcomes("os.chmod('HERE/rival/bot.py', 0); os.utime('HERE/rival/bot.py', (0, 0))")
    after = os.stat("rival/bot.py")
    assert (after.st_mode, after.st_mtime_ns) == (before.st_mode, before.st_mtime_ns)


@pytest.mark.parametrize(
    "place",
    ["'note'", "__file__ + '.note'", "tempfile.gettempdir() + '/note'", "'/dev/shm/sixgun'"],
)
def test_it_has_scratch_space_and_no_note_outlasts_a_batch(place):
    assert outcomes(f"import tempfile; open({place}, 'x')") == ["allowed"] * 2
    assert list(Path().rglob("*note")) == []
    assert not os.path.exists("/dev/shm/sixgun")


def test_a_link_in_its_folder_leads_nowhere():
    os.mkdir("spy")
    os.symlink("../rival/bot.py", "spy/file")
    os.symlink("../home", "spy/folder")
    for attempt in ("open('spy/file')", "open('spy/folder/taxes.txt')"):
        is_barred_only_when_confined(attempt)


@pytest.mark.parametrize(
    ("attempt", "rival"),
    [
        ("open('grades.csv')", "idle"),
        ("sys.path.append('HERE'); import other", "idle"),
        ("sys.path.append('HERE'); import other", "other.py"),
        ("open('other.py')", "other.py"),
        ("open('plan.toml')", "plan.toml"),
        ("open('rival/weights.json')", "rival/bot.py"),
        ("open('earlier/standings.json')", "idle"),
        ("open('.env')", "idle"),
        ("open('all/' + os.listdir('all')[0])", "idle"),
    ],
)
def test_in_a_shared_folder_naming_a_file_does_not_get_it(attempt, rival):
    save("other.py", SHOOTER)
    save("plan.toml", 'fallback = "idle"')
    save(".env", "private")
    save("grades.csv", "private")
    run_tournament(["idle", "random"], 1, scenarios=yard(), out="earlier", bulk=Bulk(logs="all"))
    is_barred_only_when_confined(attempt, file="spy.py", rival=rival)


@pytest.mark.parametrize("unconfined", [[], ["spy"]])
def test_a_loose_file_has_nothing_beside_it(unconfined):
    save("grades.csv", "private")
    attempt = "open(os.path.join(os.path.dirname(__file__), 'grades.csv'))"
    assert outcomes(attempt, file="spy.py", unconfined=unconfined) == ["barred"] * 2


@pytest.mark.parametrize(
    ("entrant", "code"),
    [
        ("ann.py", "open('weights.json')\n" + IDLER),
        ("ann.py", "import helper\n" + IDLER),
        ("ann.py", IDLER.replace("    return", "    open('weights.json')\n    return")),
        (f"cmd:{sys.executable} ann.py", "import helper\n" + PROGRAM),
    ],
    ids=["data", "module", "in play", "program"],
)
def test_a_loose_file_that_needs_more_is_told_to_get_a_folder(entrant, code):
    files = {"ann.py": code, "helper.py": "", "weights.json": ""}

    def advice(entrant):
        news = []
        entrants = {"ann": entrant, "idle": "idle"}
        run_tournament(entrants, 1, scenarios=yard(), out="out", tell=news.append)
        own = [Path("out/entrants/ann", it).read_text() for it in ("faults.txt", "index.html")]
        return [text.count("give it a folder") for text in ("".join(news), *own)]

    for name, text in files.items():
        save(name, text)
        save(f"ann/{name}", text)
    assert advice(entrant) == [1, 1, 1]
    assert advice(entrant.replace("ann.py", "ann/ann.py")) == [0, 0, 0]
    save("ann.py", "def decide(")
    assert advice(entrant) == [0, 0, 0]


def test_a_named_tactics_file_falls_back_only_within_its_own_folder():
    save("class/ann.toml", 'turn = [{ name = "ann-secret", do = "attack" }]')
    save("class/bob.toml", 'fallback = "ann.toml"')
    save("cy/main.toml", 'fallback = "base.toml"')
    save("cy/base.toml", 'fallback = "sniper"')
    save("di/main.toml", 'fallback = "../cy/base.toml"')
    entrants = ["class/ann.toml", "class/bob.toml", "cy/main.toml", "di/main.toml"]
    table = run_tournament(entrants, 1, scenarios=yard())
    errors = {each.agent: each.load_error for each in table.standings if each.load_error}
    assert list(errors) == ["class/bob.toml", "di/main.toml"]
    assert all("give it a folder" in each for each in errors.values())
    assert len(run_tournament(entrants, 1, scenarios=yard(), unconfined="all").paired) == 4


def test_a_rival_among_the_libraries_is_still_out_of_reach(monkeypatch):
    save("libraries/useful.py", "")
    rival = save("libraries/rival/bot.py", SHOOTER)
    monkeypatch.setenv("PYTHONPATH", os.path.abspath("libraries"))
    monkeypatch.setattr(sys, "path", [*sys.path, os.path.abspath("libraries")])
    assert outcomes("import useful", rival=rival) == ["allowed"] * 2
    is_barred_only_when_confined("open('HERE/libraries/rival/bot.py')", rival=rival)


@pytest.mark.skipif(not shutil.which("node"), reason="node is not on the PATH")
def test_a_javascript_entrant_plays_with_its_modules():
    save("js/node_modules/aim/index.js", "")
    save("js/bot.js", "require('aim'); require('./' + 'brain')")
    save("js/brain.js", (EXAMPLES / "program.js").read_text())
    table = run_tournament(["cmd:node js/bot.js", "idle"], 2, scenarios=yard())
    assert [each.faults for each in table.standings] == [0, 0]


def test_a_system_that_cannot_confine_stops_and_names_the_flag(sixgun):
    # As on a kernel without Landlock.
    script = """\
        import errno, pyseccomp
        calls = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
        calls.add_rule(pyseccomp.ERRNO(errno.ENOSYS), 444)
        calls.load()
        import sixgun.cli.__main__
    """
    sixgun.argv = (sys.executable, "-c", dedent(script))
    argv = ("tournament", "rival/bot.py", "idle", "--scenario", yard(), "-n", 1, "--out", "out")
    assert "--unconfined all" in sixgun(*argv, status=2).stderr
    assert not Path("out").exists()
    assert sixgun.json(*argv, "--unconfined", "all")["fights"] == 2
    sixgun("tournament", "idle", "random", "-n", 1)


def test_lifting_it_for_nobody_who_has_entered_is_bad_input():
    with pytest.raises(InputError, match="did you mean 'rival'"):
        run_tournament({"rival": "rival/bot.py", "idle": "idle"}, unconfined="rivl")


def test_a_fault_comes_with_word_of_the_confinement(sixgun):
    command = ("tournament", save("broken.py", "def decide(r):\n    1 / 0"), "idle", "-n", 1)
    assert "--unconfined NAME" in sixgun(*command).stderr
    assert "--unconfined NAME" not in sixgun(*command, "--unconfined", "all").stderr
    save("broken.py", f"open({os.path.abspath('home/taxes.txt')!r})")
    assert "--unconfined NAME" in sixgun(*command).stderr
    save("broken.py", "def decide(")
    assert "--unconfined NAME" not in sixgun(*command).stderr
