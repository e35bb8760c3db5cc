"""A tournament plays a copy of a bot. Elsewhere it runs in place, and an edit never mixes in."""

import os
import py_compile
import re
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from sixgun.agents import load_agent
from sixgun.agents.bot_files import own_files
from sixgun.arena import Bulk, InputError, Terms, run_fight, run_tournament, simulate
from sixgun.engine.log.reader import read_log
from support.arena import DEPUTY, IDLER, READER, SHOOTER, YARD, save, started, wait_until, yard
from support.programs import EXAMPLES, program

FIELD = {"x": "x/bot.py", "idle": "idle", "random": "random"}
IMPORTER = "from plan import decide\n"
LATE_IMPORTER = "def decide(request):\n    import plan\n    return plan.decide(request)\n"
FORGIVING_IMPORTER = """\
def decide(request):
    for attempt in range(2):
        try:
            import plan
            return plan.decide(request)
        except BaseException:
            pass
    return request.default
"""
BY_PATH = """\
from importlib.util import module_from_spec, spec_from_file_location
spec = spec_from_file_location("plan", __file__.replace("bot.py", "plan.py"))
spec.loader.exec_module(plan := module_from_spec(spec))
decide = plan.decide
"""
ONE_FOLDER_UP = "import sys, pathlib\nsys.path.append(str(pathlib.Path(__file__).parents[1]))\n"
PROGRAM = (EXAMPLES / "program.py").read_text()
MEEK_PROGRAM = PROGRAM.replace('"attack"', '"no such kind"')
PYTHON = f"cmd:{sys.executable}"

# A bot's reference and its files; and then an edit that changes how it plays.
EDITS = {
    "code": ("bot.py", {"bot.py": IDLER}, "bot.py", SHOOTER),
    "late import": (
        "x/bot.py",
        {"x/bot.py": FORGIVING_IMPORTER, "x/plan.py": IDLER},
        "x/plan.py",
        SHOOTER,
    ),
    "import by path": (
        "x/bot.py",
        {"x/bot.py": BY_PATH, "x/plan.py": IDLER},
        "x/plan.py",
        SHOOTER,
    ),
    "module": ("kit.bot:decide", {"kit/bot.py": IDLER}, "kit/bot.py", SHOOTER),
    "helper above its code": (
        "x/src/bot.py",
        {"x/src/bot.py": ONE_FOLDER_UP + LATE_IMPORTER, "x/plan.py": IDLER},
        "x/plan.py",
        SHOOTER,
    ),
    "program": (f"{PYTHON} bot.py", {"bot.py": MEEK_PROGRAM}, "bot.py", PROGRAM),
    "program's helper, in a shell": (
        f"cmd:sh -c 'exec {sys.executable} x/bot.py'",
        {"x/bot.py": "import plan", "x/plan.py": MEEK_PROGRAM},
        "x/plan.py",
        PROGRAM,
    ),
    "program as a module": (f"{PYTHON} -m bot", {"bot.py": MEEK_PROGRAM}, "bot.py", PROGRAM),
}
DATA = ("x/bot.py", {"x/bot.py": READER, "x/data/mood.txt": "calm"}, "x/data/mood.txt", "angry")


def held(entrants=FIELD, progress=None, **options):
    """The table, and the news."""
    news = []
    options = {"scenarios": yard(), "out": "out", "seed": 1, "tell": news.append} | options
    table = run_tournament(entrants, 2, bulk=Bulk(workers=1, progress=progress), **options)
    return table, "\n".join(news)


def editable(reference, files, edited, text):
    """A bot, and a listener or a progress function that edits it."""
    for name, content in files.items():
        save(name, content)
    return reference, lambda *news: save(edited, text)


def stopped_by(file):
    message = f"^{re.escape(os.path.abspath(file))} changed during the run"
    return pytest.raises(InputError, match=message)


@pytest.mark.parametrize("case", EDITS.values(), ids=EDITS)
def test_an_edit_stops_a_sim_and_the_next_plays_the_new_code(case):
    reference, edit = editable(*case)

    def odds(**bulk):
        return simulate(yard(), 8, seed=1, agents={"law": reference}, bulk=Bulk(workers=1, **bulk))

    before = odds()
    with stopped_by(case[2]):
        odds(progress=edit)
    after = odds()
    assert after != before
    assert before.faults == after.faults == 0


@pytest.mark.parametrize("name", ["code", "late import", "program"])
def test_an_edit_between_batches_stops_a_sim_with_several_workers(name):
    reference, edit = editable(*EDITS[name])
    bulk = Bulk(workers=2, progress=lambda done, total: done and edit())
    with stopped_by(EDITS[name][2]):
        simulate(yard(), 500, agents={"law": reference, "gang": save("b.py", IDLER)}, bulk=bulk)


def test_a_bot_that_is_loaded_plays_its_old_code_until_it_is_closed():
    save("plan.py", IDLER)
    with closing(load_agent(save("bot.py", IMPORTER))) as bot:
        fight = partial(run_fight, yard(), seed=1, agents={"law": bot})
        before = fight()
        assert fight(listeners=[lambda event: save("plan.py", SHOOTER)]) == before
        bot.restart()
        with stopped_by("plan.py"):
            fight()
        bot.close()
        assert fight() != before


@pytest.mark.parametrize("text", [SHOOTER, "def decide(", None], ids=["sound", "broken", "gone"])
def test_a_bot_that_is_restarted_after_a_hang_never_plays_an_edit(text):
    def edit(event):
        if event.event == "fault":
            os.remove("bot.py")
            if text:
                save("bot.py", text)

    agents = {"law": save("bot.py", "def decide(request):\n    sum(range(10**14))")}
    with stopped_by("bot.py"):
        run_fight(yard(), agents=agents, terms=Terms(deadline=0.05), listeners=[edit])


def test_putting_an_older_folder_in_a_bots_place_is_an_edit():
    def swap(done, total):
        os.rename("x", "old")
        os.rename("y", "x")

    save("y/bot.py", SHOOTER)
    with stopped_by("x/bot.py"):
        simulate(yard(), 1, agents={"law": save("x/bot.py", IDLER)}, bulk=Bulk(progress=swap))


@pytest.mark.parametrize(("module", "file"), [("plan", "plan.py"), ("kit.plan", "kit/plan.py")])
def test_deleting_a_helper_is_an_edit(module, file):
    save("kit/__init__.py", "")
    save(file, IDLER)
    agents = {"law": save("bot.py", FORGIVING_IMPORTER.replace("plan", module))}
    with stopped_by(file):
        simulate(yard(), 1, agents=agents, bulk=Bulk(progress=lambda *_: os.remove(file)))


def test_an_edit_in_a_programs_last_fight_stops_a_sim():
    bot = program("open('plan.py', 'a').write('#')")
    with stopped_by(save("plan.py", "")):
        simulate(yard(), 1, agents={"law": f"{bot} plan.py"})


def test_an_edit_to_a_module_that_it_never_imports_stops_nothing():
    agents = {"law": save("bot.py", IDLER)}
    save("other.py", "")
    bulk = Bulk(progress=lambda *_: save("other.py", "#"))
    assert simulate(yard(), 1, agents=agents, bulk=bulk).faults == 0


@pytest.mark.parametrize("is_program", [False, True])
def test_run_stops_with_status_2_and_charges_nobody(sixgun, is_program):
    edit = "open('plan.py', 'a').write('#')\n"
    save("plan.py", SHOOTER)
    if is_program:
        bot = f"{program(edit)} plan.py"
    else:
        farewell = "import atexit\natexit.register(lambda: open('saved', 'w'))\n"
        bot = save("bot.py", farewell + edit + FORGIVING_IMPORTER)
    done = sixgun("run", yard(), "--agent", f"law={bot}", "--log", "log", status=2)
    assert "plan.py changed during the run" in done.stderr
    assert "Traceback" not in done.stderr
    assert (read_log(Path("log")).ending.faults, read_log(Path("log")).ending.winner) == (0, None)
    assert is_program or Path("saved").exists()


def test_data_and_generated_code_are_no_edit():
    diarist = program("open(sys.argv[1], 'a').write('asked')")
    code = """\
        import os, sys, tempfile
        with tempfile.TemporaryDirectory() as folder:
            open(os.path.join(folder, "generated.py"), "w").close()
            sys.path.append(folder)
            import generated
        def decide(request):
            return request.default
    """
    agents = {"law": f"{diarist} {save('diary.txt', '')}", "gang": save("bot.py", code)}
    assert run_fight(yard(), agents=agents).faults == 0
    assert "asked" in Path("diary.txt").read_text()


def test_bytecode_is_neither_trusted_nor_written():
    stale = py_compile.PycInvalidationMode.UNCHECKED_HASH
    cache = Path(py_compile.compile(save("x/plan.py", "1 / 0"), invalidation_mode=stale))
    save("x/plan.py", IDLER)
    assert run_fight(yard(), agents={"law": save("x/bot.py", IMPORTER)}).faults == 0
    assert os.listdir(cache.parent) == [cache.name]


@pytest.mark.parametrize(
    ("name", "unconfined"),
    [
        *((name, ()) for name in ("code", "data", "module", "helper above its code", "program")),
        *((name, "x") for name in ("late import", "program's helper, in a shell")),
        ("program as a module", "x"),
    ],
)
def test_an_edit_during_a_tournament_changes_nothing_and_the_rerun_notices_it(name, unconfined):
    reference, edit = editable(*EDITS.get(name, DATA))
    hold = partial(held, {"x": reference, "idle": "idle"}, unconfined=unconfined)
    before, _ = hold(out=None)
    assert [each.faults for each in before.standings] == [0, 0]
    assert hold(edit)[0] == before
    after, news = hold()
    assert "x has changed" in news
    assert after == hold(out=None)[0] != before
    assert "changed" not in hold()[1]


def test_an_entrant_cannot_stop_a_tournament_by_saying_that_it_has_changed():
    code = """\
        import gc, os
        from sixgun.agents.child.protocol import Changed, as_line
        def decide(request):
            for each in gc.get_objects():
                if getattr(type(each), "__name__", "") == "BufferedWriter" and not each.closed:
                    os.write(each.fileno(), as_line(Changed(__file__)))
            return request.default
    """
    table, _ = held([save("bot.py", code), "idle"], unconfined="all")
    assert table.finished
    assert table.standings[-1].faults
    with stopped_by("bot.py"):
        run_fight(yard(), agents={"law": "bot.py"})


def test_an_unconfined_loose_file_is_told_to_get_a_folder_too():
    save("plan.py", IDLER)
    news = held([save("bot.py", IMPORTER), "idle"], unconfined="all")[1]
    assert "No module named 'plan'" in news
    assert "give it a folder of its own" in news


def test_a_stray_file_or_a_rivals_edit_does_not_change_an_entrant_in_a_shared_folder():
    entrants = [save("a.py", IDLER), save("b.py", IDLER), "idle"]
    held(entrants)
    save("notes.txt", "")
    save("b.py", SHOOTER)
    assert [line for line in held(entrants)[1].splitlines() if "changed" in line] == [
        "b.py has changed, so its pairings are played again"
    ]


def test_lifting_an_entrants_confinement_plays_it_again():
    save("x/bot.py", IDLER)
    held()
    assert "x has changed" in held(unconfined=["X"])[1]


def test_a_seat_filled_by_agent_is_known_by_its_files_too():
    save("x/bot.py", READER)
    save("x/data/mood.txt", "calm")
    options = {"scenarios": save("posse.toml", YARD + DEPUTY), "agents": {"cy": "x/bot.py"}}
    held(["idle", "random"], **options)
    save("x/data/mood.txt", "angry")
    news = held(["idle", "random"], **options)[1]
    assert "all pairings are played again" in news
    assert "resuming" not in news
    save("x/bot.py", IDLER)
    with pytest.raises(InputError, match="different tournament"):
        held(["idle", "random"], **options)


LEARNER = """\
import atexit
from pathlib import Path

MEMORY = Path(__file__).with_name("memory.txt")
atexit.register(MEMORY.write_text, (MEMORY.read_text() if MEMORY.exists() else "") + "+")
"""


@pytest.mark.parametrize("bot", ["bot.py", "x/bot.py"])
def test_what_a_bot_writes_beside_its_code_is_kept(bot):
    agents = {"law": save(bot, LEARNER + IDLER)}
    run_fight(yard(), agents=agents)
    simulate(yard(), 100, agents=agents, bulk=Bulk(workers=1))
    assert Path(bot).with_name("memory.txt").read_text() == "+++"


@pytest.mark.parametrize("command", ["run", "sim"])
def test_its_file_is_the_real_one_and_a_kill_loses_nothing_that_it_wrote(sixgun, command):
    code = """\
        import builtins, pathlib, time
        def decide(request):
            pathlib.Path(__file__).with_name("note").write_text(f"{__file__} {builtins.open}")
            open("asked", "w")
            time.sleep(600)
    """
    seat = ("--agent", f"law={save('x/bot.py', code)}", "--deadline", 600)
    with started(*sixgun.argv, command, yard(), *seat) as run:
        wait_until(Path("asked").exists)
        run.kill()
    assert Path("x/note").read_text() == f"{os.path.abspath('x/bot.py')} <built-in function open>"


def test_a_bot_reads_back_what_it_has_written():
    save("count.txt", "0")
    code = "open('count.txt').read()\nopen('count.txt', 'w').write('1')\n"
    code += "assert open('count.txt').read() == '1'\n"
    assert run_fight(yard(), agents={"law": save("bot.py", code + IDLER)}).faults == 0
    assert Path("count.txt").read_text() == "1"


def test_a_bot_reads_back_what_it_has_saved_atomically():
    save("count.txt", "0")
    code = """\
        import os
        class Bot:
            def __init__(self):
                count = int(open("count.txt").read())
                with open("count.new", "w") as file:
                    print(count + 1, file=file)
                os.replace("count.new", "count.txt")
            def decide(self, request):
                return request.default
    """
    simulate(yard(), 60, agents={"law": save("bot.py", code)}, bulk=Bulk(workers=1))
    assert Path("count.txt").read_text() == "60\n"


def test_a_log_beside_its_code_grows_in_place_and_two_bots_can_share_it():
    code = "print('up', file=open(__file__[:-4] + 'log', 'a'), flush=True)\n" + IDLER
    seen = []
    agents = {"law": save("x/a.py", code), "gang": save("x/b.py", code)}
    for _ in range(2):
        run_fight(
            yard(), agents=agents, listeners=[lambda _: seen.append(Path("x/log").read_text())]
        )
    assert (seen[0], seen[-1]) == ("up\n" * 2, "up\n" * 4)
    assert sorted(os.listdir("x")) == ["a.py", "b.py", "log"]


def test_a_helper_in_a_shared_folder_above_is_watched_in_a_sim_and_missing_in_a_tournament():
    save("plan.py", IDLER)
    agents = {"law": save("x/bot.py", ONE_FOLDER_UP + LATE_IMPORTER)}
    bulk = Bulk(progress=lambda done, total: save("plan.py", SHOOTER))
    with stopped_by("plan.py"):
        simulate(yard(), 8, seed=1, agents=agents, bulk=bulk)
    held()
    assert "No module named 'plan'" in Path("out/entrants/x/faults.txt").read_text()


def test_outside_a_tournament_a_bot_reaches_the_rest_of_its_project():
    save("project/lib/plan.py", SHOOTER)
    code = "import sys, pathlib\nsys.path.append(str(pathlib.Path(__file__).parents[1] / 'lib'))\n"
    bot = save("project/bots/bot.py", code + LATE_IMPORTER)
    assert run_fight(yard(), agents={"law": bot}).faults == 0


def test_a_folder_over_the_limit_is_left_out_of_a_tournament_and_read_in_place_elsewhere(
    monkeypatch,
):
    monkeypatch.setattr(own_files, "MAX_FILES", 1)
    for name in ("mood", "more"):
        save(f"x/data/{name}.txt", "calm")
    assert run_fight(yard(), agents={"law": save("x/bot.py", READER)}).faults == 0
    assert "over an entrant's limit" in held()[0].standings[-1].load_error


def test_no_copy_is_left_behind(sixgun):
    os.mkdir("temp")
    env = os.environ | {"TMPDIR": os.path.abspath("temp")}
    bot = save("x/bot.py", IDLER)
    sixgun("run", yard(), "--agent", f"law={bot}", env=env)
    sixgun("tournament", bot, "idle", "-n", 1, env=env)
    assert os.listdir("temp") == []
