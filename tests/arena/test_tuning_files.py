"""What `tune` may change in a tactics file, and how that is written back."""

import tomllib
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

from sixgun.agents.tactics import load_tactics
from sixgun.arena.tuning.drafts import first_draft
from sixgun.arena.tuning.edits import edits_of
from sixgun.arena.tuning.relocating import relocated
from sixgun.arena.tuning.rewriting import rewritten
from sixgun.cli.checking import check
from sixgun.engine.loading.files import bundled
from support.arena import YARD, save

LISTED = """\
# c1
"Keep Scramble" = 1  # c2
Turn = [  # c3
  # c4, with a comma
  # { name = "a", if = "vigour < 50%", do = "flee" },
  { name = "a", if = "vigour < 50%", do = "flee" },  # c5

  { If = ["Ammo<=1 OR luck < .2", "armed"], do = "reload", pinned = false }, { do = "bandage" }
  # c6
  , { name = "c # d", do = "attack", target = [
    "hurt",  # c7
    "nearest"] }  # c8
  # c9
]  # c10
answers.challenge = "refuse"  # c11
answers.standoff = "point"
answers.invoke = [{ if = "margin >= -1", do = "bonus" }, "decisive"]
answers.duel = { if = "excess > 2", do = "steady" }
answers.react.if = "beat > 1"
answers.react.do = "shoot"
"""
BLOCKS = '''\
description = """
[[turn]]
"""

# c1
[[turn]]  # c2
name = "a"
# c3
if = "vigour < 50%"  # c4
do = "flee"
buy = "step"  # c5

# c6

# c7
  [[turn]]
  do = "attack"
  if = [
    "chance > 20%",  # c8
    # c9
  ]

[[answers.invoke]]
do = "bonus"
if = "short <= 2"  # c10

[answers.duel]  # c11
do = "steady"
if = "excess > 2"

[[turn]]
do = "defend"'''
SCATTERED = '''\
keep_scramble = 1
fallback = "base.toml"
description = """
[not a heading]
# nor a comment"""
# above cower
[[turn]]
name = "cower"  # beside cower
do = "defend"
# below cower

[[test]]
scenario = "test-street"
expect = { rustler = "defend" }

# A loose remark.

# above answers
[answers]
# above challenge
challenge = "accept"

# above shoot
[[turn]]
name = "shoot"
do = "attack"

# above the second test
[[test]]
scenario = "test-street"
expect = { rustler = "defend" }
'''
STARTER = Path(__file__).parents[2] / "cli/starters/tactics.toml"


def draft_of(text):
    save("base.toml", 'name = "Base"')
    return first_draft(tomllib.loads(text), load_tactics("t", Path(save("t.toml", text))).chain[0])


def meaning(draft):
    kept = [each for each in draft.rules if not each.is_dropped]
    return draft.keep_scramble, [(it.kind, it.rule.action.word, it.entries) for it in kept]


def comments(text):
    return [line[line.index("# c") :] for line in text.splitlines() if "# c" in line]


@pytest.mark.parametrize(
    "text",
    [LISTED, BLOCKS, SCATTERED, STARTER.read_text(), bundled("tactics")["coward"].read_text()],
    ids=["listed", "blocks", "scattered", "starter", "coward"],
)
def test_any_run_of_edits_is_written_as_it_was_played_with_every_comment(text):
    rng, first = Random(1), draft_of(text)
    for _ in range(4):
        draft = first
        for _ in range(12):
            edits = list(edits_of(draft, ()))
            part = rng.choice(sorted({edit.part for edit, _ in edits}))
            draft = rng.choice([changed for edit, changed in edits if edit.part == part])
            written = rewritten(text.encode(), first, draft).decode()
            assert meaning(draft_of(written)) == meaning(draft)
            assert [each for each in comments(text) if each not in written] == []
            assert tomllib.loads(written).get("test") == tomllib.loads(text).get("test")


def test_a_moved_rule_takes_its_comments_and_a_dropped_one_becomes_one():
    text = """turn = [
  # Runs.
  { do = "flee" },  # Early.
  { do = "defend" },
  # Shoots.
  { do = "attack" }
]
"""
    first = draft_of(text)
    flee, defend, attack = first.rules
    rules = (evolve(attack, buy=("steady",)), flee, evolve(defend, is_dropped=True))
    assert rewritten(text.encode(), first, evolve(first, rules=rules)).decode().splitlines() == [
        "turn = [",
        "  # Shoots.",
        '  { do = "attack", buy = "steady" },',
        "  # Runs.",
        '  { do = "flee" },  # Early.',
        '  # dropped by tune: { do = "defend" }',
        "]",
    ]


def test_rules_that_stand_apart_keep_their_comments_and_nothing_else_moves():
    first = draft_of(SCATTERED)
    cower, shoot, challenge = first.rules
    cower_text = SCATTERED[SCATTERED.index("# above cower") : SCATTERED.index("\n[[test]]")]
    shoot_text = '# above shoot\n[[turn]]\nname = "shoot"\ndo = "attack"\n'

    def written(**changes):
        return rewritten(SCATTERED.encode(), first, evolve(first, **changes)).decode()

    top, middle, bottom = SCATTERED.replace(shoot_text, cower_text).split(cower_text)
    assert written(rules=(shoot, cower, challenge)) == (
        top + shoot_text + middle + cower_text + bottom
    )
    dropped = written(rules=(evolve(cower, is_dropped=True), shoot, challenge))
    assert dropped.startswith(f"{top}\n# above cower\n# dropped by tune: [[turn]]\n")
    assert dropped.endswith(middle + shoot_text + bottom)
    unanswered = written(rules=(cower, shoot, evolve(challenge, is_dropped=True)))
    assert unanswered == SCATTERED.replace('"accept"', "[]")
    assert written(keep_scramble=2) == SCATTERED.replace("= 1", "= 2")
    moved = relocated(SCATTERED.encode(), Path(), Path("new")).decode()
    assert moved == SCATTERED.replace("base.toml", "../base.toml")


def test_a_path_is_found_under_whichever_heading_it_has():
    save("base.toml", "")
    text = """\
[[test]]
scenario = "test-street"
[test.set]
"al.agent" = "base.toml"
[[test]]
[[test.scenario.combatants]]
agent = "idle"
[[test.scenario.combatants]]
agent = "base.toml"  # Moves.
[test.set]
"al.agent" = "base.toml"  # Moves.
"""
    moved = relocated(text.encode(), Path(), Path("new")).decode()
    assert moved == text.replace('"base.toml"  #', '"../base.toml"  #')


def test_a_file_with_every_rule_dropped_still_loads():
    first = draft_of(text := '[[turn]]\ndo = "flee"\n')
    empty = evolve(first, rules=(evolve(first.rules[0], is_dropped=True),))
    Path("t.toml").write_bytes(rewritten(text.encode(), first, empty))
    assert load_tactics("t", Path("t.toml")).chain[0].every_rule == []


def test_the_byte_order_mark_and_the_line_ends_are_kept():
    first = draft_of(BLOCKS)
    content = BLOCKS.replace("\n", "\r\n").encode("utf-8-sig")
    written = rewritten(content, first, evolve(first, keep_scramble=2, rules=first.rules[::-1]))
    assert written.startswith(b"\xef\xbb\xbfkeep_scramble = 2\r\n")
    assert written.count(b"\n") == written.count(b"\r\n")


def test_a_pinned_rule_is_never_changed_dropped_or_passed():
    first = draft_of(bundled("tactics")["coward"].read_text())
    pinned = first.rules[3]
    drafts = [draft for _, draft in edits_of(first, {pinned.rule, "keep_scramble"})]
    assert len(drafts) > 50
    assert all(draft.rules[3] == pinned for draft in drafts)
    assert {draft.keep_scramble for draft in drafts} == {first.keep_scramble}


def test_paths_lead_to_the_same_files_from_another_folder():
    save("old/lib/base.toml", 'turn = [{ do = "defend" }]')
    save("old/yard.toml", YARD)
    text = """\
fallback = "lib/base.toml"  # Mine.
[[test]]
scenario = "yard"
expect = { ada = "defend" }
[[test]]
scenario = "test-street"
expect = { rustler = "defend" }
[[test]]
scenario.combatants = [
  { name = "Al", side = "law" },
  { name = "Bo", side = "gang", agent = "lib/base.toml" },
]
set = { "al.agent" = "lib/base.toml" }
expect = { Al = "defend" }
"""
    moved = relocated(text.encode(), Path("old"), Path("new/er")).decode()
    assert moved.startswith('fallback = "../../old/lib/base.toml"  # Mine.\n')
    findings = check(save("new/er/t.toml", moved), None).findings
    assert [(it.verdict, it.message) for it in findings] == [("ok", "")] * 3
