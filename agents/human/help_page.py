"""`help`: what to type at the table, and how to read it."""

from sixgun.engine import View

from ..presentation.pages import Paragraph, goal_of

PROP, WATCHED = "*", "!"  # These are their marks on the map.
_COMMANDS = (
    ("3", "take that choice; or find it with the arrows, then Enter"),
    ("shoot NAME", "or say it: `mo al`, `shoot b`, `step al, then shoot b`"),
    ("Tab, Ctrl-P", "complete what you are typing; bring back an earlier line"),
    ("watch ZONE", "hold a shot for the first enemy in or out"),
    ("hint", "a good player's whole turn, and its odds; `ok` plays it"),
    ("posse", "play your whole side, or give orders: `order NAME hold`"),
    ("look [NAME]", "the ground and everybody on it, or one sheet, zone or prop"),
    ("rules [TOPIC]", "how this works; `rules forecasts` explains the risks"),
    ("story, dice", "all that has happened so far; the sums behind each roll"),
    ("undo", "go back to your last decision, with the same dice"),
    ("ask all", "be asked even the small questions; `ask less` stops that"),
    ("save fate", "be asked about aspects only for a free tag or a knockout"),
    ("quit", "leave; the fight is saved, as it is after Ctrl-C"),
)
_PROP_COMMAND = ("take PROP", "or `use` it, or `shoot` it; `look PROP` says what it does")


def help_page(view: View) -> list[Paragraph]:
    commands = (*_COMMANDS, _PROP_COMMAND) if view.props else _COMMANDS
    listing = [Paragraph(meaning, lead=f"{typed:<14}", indent=1) for typed, meaning in commands]
    key = "On the map you are @, allies are capitals and enemies are small letters."
    if view.props:
        key += f" {PROP} marks a prop, after its bearer's letter if it has one."
    if any(zone.blocks_sight for zone in view.zones):
        key += " Nobody sees or shoots through a zone that screens."
    if view.watches:
        key += f" {WATCHED} marks a watched zone, before its watcher's letter."
    if view.uses_stress:
        key += " A hit fills a box of Health or Composure, or a consequence slot (Cons.)."
    if view.uses_scramble:
        key += " A Scramble shown as two numbers is what set this round's order, and what is left."
    key += " Any key skips a pause in the story."
    return [*goal_of(view), Paragraph(""), *listing, Paragraph(""), Paragraph(key)]
