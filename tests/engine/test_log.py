import contextlib
import json
from pathlib import Path

import pytest
import structlog
from hypothesis import given
from hypothesis import strategies as st

from sixgun.arena import run_fight
from sixgun.engine import InputError
from sixgun.engine.events import Event
from sixgun.engine.log import reader
from sixgun.engine.log.reader import read_log
from sixgun.engine.log.rerun import Diverged, verify
from sixgun.engine.narration import Narrator
from sixgun.engine.terms import Terms
from support.fights import events_of, street

LOG = Path("fight.jsonl")
STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture
def lines():
    run_fight(street(), seed=4, agents={"Hand": "random"}, log=LOG)
    return [json.loads(line) for line in LOG.read_text().splitlines()]


def rewrite(lines):
    LOG.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return read_log(LOG)


def first(lines, name):
    return next(line for line in lines if line["event"] == name)


def test_every_line_has_its_event_seq_and_round(lines):
    assert [line["seq"] for line in lines] == list(range(len(lines)))
    assert (lines[0]["event"], lines[0]["format"], lines[0]["seed"]) == ("encounter_started", 2, 4)
    assert lines[0]["agents"]["Hand 1"] == "random"
    assert first(lines, "showdown_step")["round"] == 0
    assert first(lines, "declared")["round"] == 1
    assert (lines[-1]["event"], lines[-1]["round"]) == ("encounter_ended", lines[-1]["rounds"])


def test_a_log_reads_back_as_the_events_that_were_written():
    events = events_of(street(), log=LOG)
    assert read_log(LOG).events == events


def test_logging_leaves_structlogs_global_configuration_alone(lines):
    assert not structlog.is_configured()


def test_a_callers_logger_gets_each_event_with_the_fight_round_and_seat(lines):
    captured = structlog.testing.LogCapture()
    logger = structlog.wrap_logger(None, [captured]).bind(table=3)
    run_fight(street(), seed=4, agents={"Hand": "random"}, logger=logger)
    assert [
        (each["event"], each["seq"], each["round"], each["seat"]) for each in captured.entries
    ] == [(line["event"], line["seq"], line["round"], line.get("actor")) for line in lines]
    bound = {(each["fight"], each["seed"], each["table"]) for each in captured.entries}
    assert bound == {(street().name, 4, 3)}
    assert not structlog.is_configured()


def test_a_log_that_processors_have_added_to_still_verifies(lines):
    def add_table(logger, level, entry):
        return entry | {"table": Path("three")}

    run_fight(street(), seed=4, agents={"Hand": "random"}, log=LOG, processors=[add_table])
    verify(read_log(LOG))
    for plain, text in zip(lines, LOG.read_text().splitlines(), strict=True):
        line = json.loads(text)
        assert plain.keys() <= line.keys()
        assert (line["table"], line["seat"]) == (repr(Path("three")), plain.get("actor"))


def test_a_processor_may_drop_events_but_needs_a_log(lines):
    def only_attacks(logger, level, entry):
        if entry["event"] != "attack":
            raise structlog.DropEvent
        return entry

    run_fight(street(), seed=4, agents={"Hand": "random"}, log=LOG, processors=[only_attacks])
    kept = [json.loads(line)["seq"] for line in LOG.read_text().splitlines()]
    assert kept == [line["seq"] for line in lines if line["event"] == "attack"] != []
    with pytest.raises(InputError, match="give a `log`"):
        run_fight(street(), processors=[only_attacks])


@pytest.mark.parametrize("processor", [structlog.processors.JSONRenderer(), lambda *_: None])
def test_a_processor_that_would_spoil_the_log_is_refused(processor):
    with pytest.raises(InputError, match="must return the line's dict"):
        run_fight(street(), seed=4, log=LOG, processors=[processor])


def test_a_log_is_read_from_a_path_given_as_text(lines):
    assert read_log(str(LOG)).events == read_log(LOG).events


def test_a_log_verifies_without_its_scenario_file_or_its_agents():
    def flaky(request):
        return None if request.rng.random() < 0.3 else request.options[0]

    run_fight(street(), seed=1, agents={"outlaws": flaky}, terms=Terms(max_faults=2), log=LOG)
    Path("street.toml").unlink()
    log = read_log(LOG)
    assert any(event.event == "fault" and event.forfeits for event in log.events)
    verify(log)


@pytest.mark.parametrize(
    ("event", "key", "value"),
    [
        ("attack", "damage", 99),
        ("scramble_rolled", "die", 7),
        ("declared", "round", 9),
        ("declared", "seq", 0),
        ("decided", "choice", {"kind": "flee"}),
        ("decided", "actor", "Nobody"),
        ("encounter_ended", "winner", "nobody"),
    ],
)
def test_verifying_names_the_first_line_that_was_tampered_with(lines, event, key, value):
    line = first(lines, event)
    number = line["seq"] + 1
    line[key] = value
    with pytest.raises(Diverged, match=f"line {number}:"):
        verify(rewrite(lines))


def test_a_changed_seed_or_a_missing_line_fails_to_verify(lines):
    with pytest.raises(Diverged):
        verify(rewrite([lines[0] | {"seed": 5}, *lines[1:]]))
    for missing in (3, len(lines) - 2):
        with pytest.raises(Diverged):
            verify(rewrite(lines[:missing] + lines[missing + 1 :]))


def test_a_log_cut_anywhere_reads_and_verifies_up_to_the_cut(lines):
    whole = LOG.read_bytes()
    for end in range(whole.index(b"\n"), len(whole) - 1, 397):
        LOG.write_bytes(whole[:end])
        log = read_log(LOG)
        assert log.ending is None
        assert len(log.lines) >= whole[:end].count(b"\n")
        verify(log)


def test_a_log_saved_on_windows_is_the_same_log(lines):
    clean = read_log(LOG).events
    LOG.write_bytes(b"\xef\xbb\xbf" + LOG.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert read_log(LOG).events == clean


def test_a_newer_format_is_refused_by_name(lines):
    with pytest.raises(InputError, match="format 3"):
        rewrite([lines[0] | {"format": 3}, *lines[1:]])


def test_a_log_from_other_rules_is_readable_but_not_re_run(lines):
    log = rewrite([lines[0] | {"rules_version": 0}, *lines[1:]])
    assert len(log.lines) == len(lines)
    with pytest.raises(Diverged, match="retold, but not re-run"):
        verify(log)


def test_damage_in_the_middle_is_not_taken_for_a_cut(lines):
    text = LOG.read_text().splitlines()
    text[5] = text[5][:10]
    LOG.write_text("\n".join(text))
    with pytest.raises(InputError, match="line 6: not valid JSON"):
        read_log(LOG)


def test_an_overlong_line_is_refused(lines, monkeypatch):
    monkeypatch.setattr(reader, "MAX_LINE_BYTES", 100)
    with pytest.raises(InputError, match="line 1: longer than the limit"):
        read_log(LOG)


def test_a_log_never_replaces_a_file_of_another_kind():
    scenario = street()
    with pytest.raises(InputError, match="is not a log"):
        run_fight(scenario, log="street.toml")
    assert Path("street.toml").read_text().startswith('\nname = "Street"')


@pytest.mark.parametrize("path", sorted(STORED.glob("log-format-*.jsonl")), ids=lambda p: p.name)
def test_logs_of_every_released_format_still_open_whole(path):
    log = read_log(path)
    assert len(log.lines) == len(path.read_bytes().splitlines())
    narrator = Narrator()
    told = [passage for event in log.events for passage in narrator.tell(event)]
    assert any(passage.tone == "result" for passage in told)
    verify(log)


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@given(data=st.data(), junk=JUNK)
def test_any_one_value_of_a_log_can_be_junk_without_a_traceback(tmp_path_factory, data, junk):
    lines = [json.loads(line) for line in (STORED / "log-format-1.jsonl").read_text().splitlines()]
    spot = lines[data.draw(st.just(0) | st.integers(0, len(lines) - 1))]
    key = data.draw(st.sampled_from(sorted(spot)))
    while isinstance(spot[key], dict) and spot[key] and data.draw(st.booleans()):
        spot = spot[key]
        key = data.draw(st.sampled_from(sorted(spot)))
    spot[key] = junk
    path = tmp_path_factory.mktemp("junk") / "junk.jsonl"
    path.write_text("\n".join(map(json.dumps, lines)))
    with contextlib.suppress(InputError):
        log, narrator = read_log(path), Narrator()
        assert all("\x1b" not in str(each) for event in log.events for each in narrator.tell(event))
        verify(log)


def test_the_manual_lists_every_event_with_its_fields():
    rows = (STORED.parents[1] / "docs/logs.md").read_text().splitlines()
    for event in Event.__subclasses__():
        name = f"`{event.__struct_config__.tag}`"
        (row,) = [row for row in rows if row.startswith("|") and name in row.split("|")[1]][:1]
        assert all(f"`{field}" in row for field in event.__struct_fields__[:-1]), name
