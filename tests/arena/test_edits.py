"""Files that change while fights are being played, and files that a bot keeps beside it."""

from pathlib import Path

import pytest

from sixgun.arena import Bulk, InputError, belongings, run_tournament, simulate
from sixgun.arena.belongings import data_paths
from sixgun.arena.luggage import Luggage
from support.arena import DEPUTY, IDLER, READER, SHOOTER, YARD, save, yard

FIELD = {"x": "x/bot.py", "idle": "idle", "random": "random"}


def held(entrants=FIELD, progress=None, **options):
    """The table, and the news."""
    news = []
    options = {"scenarios": yard(), "out": "out", "seed": 1, "tell": news.append} | options
    table = run_tournament(entrants, 1, bulk=Bulk(workers=1, progress=progress), **options)
    return table, "\n".join(news)


def once_at(fights, edit):
    edits = [edit]
    return lambda done, total: done >= fights and edits and edits.pop()()


@pytest.mark.parametrize(
    ("code", "file", "first", "second"),
    [(IDLER, "x/bot.py", IDLER, SHOOTER), (READER, "x/data/mood.txt", "calm", "angry")],
    ids=["code", "data"],
)
def test_an_edit_during_play_never_gives_a_mixed_table(code, file, first, second):
    save("x/bot.py", code)
    save(file, first)
    before, _ = held(out=None)
    edited, news = held(progress=once_at(3, lambda: save(file, second)))
    assert "changed during play" in news
    assert edited == held(out=None)[0] != before

    save(file, first)
    restored, news = held()
    assert restored == before
    assert "x has changed" in news


def test_an_edit_that_is_undone_costs_only_the_stints_in_play():
    save("x/bot.py", IDLER)
    table, news = held(progress=once_at(3, lambda: save("x/bot.py", IDLER)))
    assert table.finished
    assert "set aside" in news
    assert "played again" not in news


def test_an_entrant_that_rewrites_itself_holds_up_nobody_else():
    save("x/bot.py", "open(__file__, 'a').write('#')\n" + IDLER)
    with pytest.raises(InputError, match="keeps changing"):
        held()
    save("x/bot.py", IDLER)
    assert "has 2 of 6 fights" in held()[1]


def test_a_file_that_a_bot_makes_is_its_output_and_one_that_is_added_is_a_change():
    save("x/bot.py", "LOG, LATER = 'log.txt', 'later.txt'\nopen(LOG, 'a').write('up')\n" + IDLER)
    entrants = {"x": "x/bot.py", "idle": "idle"}
    assert "x's output" in held(entrants)[1]
    assert Path("log.txt").read_text() == "upup"
    assert "changed" not in held(entrants)[1]
    save("x/later.txt", "")
    assert "x has changed" in held(entrants)[1]


def test_a_seat_filled_by_agent_is_watched_too():
    save("x/bot.py", READER)
    save("x/data/mood.txt", "calm")
    scenario = save("posse.toml", YARD + DEPUTY)
    options = {"scenarios": scenario, "agents": {"cy": "x/bot.py"}}
    held(["idle", "random"], **options)
    save("x/data/mood.txt", "angry")
    news = held(["idle", "random"], **options)[1]
    assert "all pairings are played again" in news
    assert "resuming" not in news
    save("x/data/mood.txt", "calm")
    with pytest.raises(InputError, match="different tournament"):
        held(["idle", "random"], once_at(1, lambda: save("x/bot.py", IDLER)), **options)


def test_an_edit_stops_a_sim():
    bulk = Bulk(workers=1, progress=once_at(1, lambda: save("bot.py", SHOOTER)))
    with pytest.raises(InputError, match=r"bot\.py changed during the run"):
        simulate(yard(), 150, agents={"law": save("bot.py", IDLER)}, bulk=bulk)


@pytest.mark.parametrize(
    "spelling",
    [
        'Path(__file__).parent / "data" / "k1.txt"',
        'os.path.join(HERE, "data", name)',
        'HERE / f"data/k{n}.txt"',
        'HERE + "/data/k1.txt"',
        '(HERE / "data").glob("*.txt")',
    ],
)
def test_data_in_a_subfolder_is_followed_however_it_is_spelled(spelling):
    for name in ("data/k1.txt", "data/.secret", "diary/monday.txt"):
        save(f"x/{name}", "1")
    parcels = Luggage.of(save("x/bot.py", spelling)).parcels
    assert {parcel.path.name for parcel in parcels} == {"bot.py", "k1.txt"}


def test_what_a_bot_only_writes_and_what_lies_outside_are_not_followed():
    for name in ("x/log.txt", "x/bot.json"):
        save(name, "")
    code = "open('log.txt', 'a'), '.', '..', '/', '', HERE.with_suffix('.json')"
    assert data_paths(save("x/bot.py", code)) == [Path("x/bot.json").absolute()]


def test_a_folder_over_the_limit_is_owned_up_to(monkeypatch):
    monkeypatch.setattr(belongings, "MAX_FOLDER_FILES", 1)
    for name in ("mood", "more"):
        save(f"x/data/{name}.txt", "calm")
    assert "not watched" in held([save("x/bot.py", READER), "idle"])[1]
    with pytest.raises(InputError, match="over the limit"):
        Luggage.of("x/bot.py")
