"""Two words on one seat or one key are refused, since one of them would be dropped in silence."""

import pytest

from sixgun.agents.lineup import assign
from sixgun.arena import InputError, open_scenario, run_fight, simulate
from sixgun.solo.trail.staging import seats_for
from support.arena import yard
from support.corral import lines_of
from support.trails import stop, write_trail


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--agent law=idle --agent law=random", "two agents, 'idle' and 'random'"),
        ("--agent law=idle --agent LAW=random", "two agents"),
        ("--set Law.agent=idle --agent law=random", "two agents"),
        ("--set ada.agent=idle --set ada.AGENT=random", "two agents"),
        ("--set ada.skills.guns=1 --set Ada.skills.guns=2", "set twice, to 1 and 2"),
        ("--rules wild --set rules.preset=farwest", "set twice"),
    ],
)
def test_flags_that_disagree(sixgun, flags, complaint):
    assert complaint in sixgun("run", yard(), *flags.split(), status=2).stderr


def test_flags_that_agree_or_refine(sixgun):
    flags = "--set law.skills.guns=1 --set ada.skills.guns=2 --set ada.skills.guns=2"
    seats = "--agent ada=random --agent law=idle"
    sixgun("run", yard(), *flags.split(), *seats.split(), "--log", "a.jsonl")
    header = lines_of("a.jsonl")[0]
    assert header["agents"]["Ada"] == "random"
    assert header["scenario"]["combatants"][0]["skills"]["guns"] == 2


def test_asking_two_agents_for_one_seat(sixgun):
    run_fight(yard(), log="a.jsonl")
    done = sixgun("replay", "a.jsonl", "--ask", "law=idle", "--ask", "law=random", status=2)
    assert "two agents" in done.stderr


@pytest.mark.parametrize("call", [run_fight, simulate])
def test_two_spellings_in_a_dict(call):
    with pytest.raises(InputError, match="Ada is given two agents, as 'Law' and as 'law'"):
        call(yard(), agents={"Law": "idle", "law": "random"})


def test_a_block_and_a_group_of_the_same_people():
    scenario = open_scenario(yard(), {"bart.count": 2, "bart.group": "pack"})
    casting = {"bart": "idle", "pack": "random"}
    with pytest.raises(InputError, match="Bart 1 is given two agents"):
        assign(scenario, casting)
    assert seats_for(scenario, casting) == {"pack": "random"}  # A ride may come to this midway.


def test_a_combatant_beats_a_group_of_which_he_is_all():
    scenario = open_scenario(yard(), {"bart.group": "pack"})
    assert assign(scenario, {"bart": "idle", "pack": "random"}) == {"Bart": "idle"}


@pytest.mark.parametrize(("role", "who"), [("ada", "ADA"), ("law", "law"), ("law", "ada")])
def test_a_seat_that_is_played_and_given_to_a_bot(sixgun, role, who):
    done = sixgun("play", yard(), "--as", role, "--agent", f"{who}=idle", status=2)
    assert "--as and --agent both fill the seat" in done.stderr


@pytest.mark.parametrize(
    ("flags", "ada"),
    [
        ("--agent ada=idle", "idle"),
        ("--agent law=idle", "human"),
        ("--as ada --as ADA --agent ada=human", "human"),
    ],
)
def test_who_gets_the_players_seat(sixgun, flags, ada):
    sixgun("play", yard(), *flags.split(), "--log", "a.jsonl", input="quit\n")
    assert lines_of("a.jsonl")[0]["agents"]["Ada"] == ada


def test_a_rider_by_both_his_names(sixgun):
    seats = ("--agent", "you=idle", "--agent", "ada=random")
    done = sixgun("trail", write_trail(stop("One")), *seats, status=2)
    assert "the rider is given two agents" in done.stderr
