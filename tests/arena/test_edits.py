"""A bot plays as it was when the command began, and what it writes is never lost."""

import os
import sys
from functools import partial
from pathlib import Path

import pytest

from sixgun.agents.bot_files import own_files
from sixgun.arena import Bulk, InputError, run_fight, run_tournament, simulate
from support.arena import DEPUTY, IDLER, READER, SHOOTER, YARD, save, yard
from support.programs import EXAMPLES

FIELD = {"x": "x/bot.py", "idle": "idle", "random": "random"}
LATE_IMPORTER = "def decide(request):\n    import plan\n    return plan.decide(request)\n"
BY_BARE_NAME = READER.replace('(Path(__file__).parent / "data" / "mood.txt")', 'Path("mood.txt")')
BY_COMPUTED_NAME = READER.replace('"data" / "mood.txt"', '"DATA/MOOD.TXT".lower()')
BY_PATTERN = READER.replace(
    '(Path(__file__).parent / "data" / "mood.txt")', 'next(Path(__file__).parent.glob("*.mood"))'
)
ONE_FOLDER_UP = "import sys, pathlib\nsys.path.append(str(pathlib.Path(__file__).parents[1]))\n"
PROGRAM = (EXAMPLES / "program.py").read_text()
MEEK_PROGRAM = PROGRAM.replace('"attack"', '"no such kind"')
PYTHON = f"cmd:{sys.executable}"

# A bot's reference and its files; and then an edit that changes how it plays.
EDITS = {
    "code": ("x/bot.py", {"x/bot.py": IDLER}, "x/bot.py", SHOOTER),
    "late import": ("bot.py", {"bot.py": LATE_IMPORTER, "plan.py": IDLER}, "plan.py", SHOOTER),
    "module": ("kit.bot:decide", {"kit/bot.py": IDLER}, "kit/bot.py", SHOOTER),
    "data": ("bot.py", {"bot.py": READER, "data/mood.txt": "calm"}, "data/mood.txt", "angry"),
    "bare name": ("bot.py", {"bot.py": BY_BARE_NAME, "mood.txt": "calm"}, "mood.txt", "angry"),
    "computed name": (
        "x/bot.py",
        {"x/bot.py": BY_COMPUTED_NAME, "x/data/mood.txt": "calm"},
        "x/data/mood.txt",
        "angry",
    ),
    "pattern": ("bot.py", {"bot.py": BY_PATTERN, "my.mood": "calm"}, "my.mood", "angry"),
    "hidden file": (
        "x/bot.py",
        {"x/bot.py": READER.replace('"data" / "mood.txt"', '".mood"'), "x/.mood": "calm"},
        "x/.mood",
        "angry",
    ),
    "helper above its code": (
        "x/src/bot.py",
        {"x/src/bot.py": ONE_FOLDER_UP + LATE_IMPORTER, "x/plan.py": IDLER},
        "x/plan.py",
        SHOOTER,
    ),
    "program": (f"{PYTHON} bot.py", {"bot.py": MEEK_PROGRAM}, "bot.py", PROGRAM),
    "program in a shell": (
        f"cmd:sh -c 'exec {sys.executable} x/bot.py'",
        {"x/bot.py": MEEK_PROGRAM},
        "x/bot.py",
        PROGRAM,
    ),
    "program as a module": (f"{PYTHON} -m bot", {"bot.py": MEEK_PROGRAM}, "bot.py", PROGRAM),
}


def held(entrants=FIELD, progress=None, **options):
    """The table, and the news."""
    news = []
    options = {"scenarios": yard(), "out": "out", "seed": 1, "tell": news.append} | options
    table = run_tournament(entrants, 2, bulk=Bulk(workers=1, progress=progress), **options)
    return table, "\n".join(news)


@pytest.fixture(params=EDITS.values(), ids=EDITS)
def editable(request):
    """A bot, and a progress function that edits it before its first fight."""
    reference, files, edited, text = request.param
    for name, content in files.items():
        save(name, content)
    return reference, lambda done, total: save(edited, text)


@pytest.mark.parametrize("actors", [False, True])
def test_an_edit_during_a_sim_changes_nothing_until_the_next(editable, actors):
    reference, edit = editable

    def odds(progress=None):
        bulk = Bulk(workers=1, progress=progress, actors=actors)
        return simulate(yard(), 8, seed=1, agents={"law": reference}, bulk=bulk)

    before = odds()
    assert before.faults == 0
    assert odds(edit) == before != odds()


def test_an_edit_during_a_tournament_changes_nothing_and_the_rerun_notices_it(editable):
    reference, edit = editable
    entrants = {"x": reference, "idle": "idle"}
    # Only a bot that is not confined has the files that its code merely names.
    unconfined = "x" if reference == "bot.py" or Path("x/.mood").exists() else ()
    hold = partial(held, entrants, unconfined=unconfined)
    before, _ = hold(out=None)
    assert [each.faults for each in before.standings] == [0, 0]
    assert hold(edit)[0] == before
    after, news = hold()
    assert "x has changed" in news
    assert after == hold(out=None)[0] != before
    assert "changed" not in hold()[1]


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


def test_it_never_replaces_an_edit_made_meanwhile(capsys):
    save("x/memory.txt", "old")
    bulk = Bulk(workers=1, progress=lambda done, total: save("x/memory.txt", "edited"))
    simulate(yard(), 1, agents={"law": save("x/bot.py", LEARNER + IDLER)}, bulk=bulk)
    assert {path.read_text() for path in Path("x").glob("memory*")} == {"edited", "old+"}
    assert "by somebody else meanwhile" in capsys.readouterr().err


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


def test_a_helper_in_a_shared_folder_above_is_frozen_too():
    save("plan.py", IDLER)
    agents = {"law": save("x/bot.py", ONE_FOLDER_UP + LATE_IMPORTER)}
    before = simulate(yard(), 8, seed=1, agents=agents)
    bulk = Bulk(progress=lambda done, total: save("plan.py", SHOOTER))
    assert simulate(yard(), 8, seed=1, agents=agents, bulk=bulk) == before
    assert simulate(yard(), 8, seed=1, agents=agents) != before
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
