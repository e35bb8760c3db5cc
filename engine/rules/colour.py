"""Names for the aspects that a fight leaves. They are picked without touching the dice."""

from zlib import crc32

from .fighter import Fighter

NAMES = {
    "mild health": ("Creased", "Bruised ribs", "Nicked ear", "Grazed hip", "Seeing stars"),
    "major health": ("Winged", "Lame leg", "Blood in the eyes", "Torn shoulder", "Cracked ribs"),
    "severe health": ("Holed through", "Shattered arm", "Coughing blood", "One foot in Boot Hill"),
    "mild composure": ("Jumpy", "Dry mouth", "Cold sweat", "Second thoughts"),
    "major composure": ("The shakes", "Seeing ghosts", "Looking for the door"),
    "severe composure": ("Nerve gone", "Saying old prayers", "Already beaten"),
    "aim": ("Dead to rights", "Bead drawn", "Square in the sights"),
    "rattle": ("Rattled", "Needled", "Hot under the collar"),
    "trip": ("Eating dust", "Off balance", "Tangled spurs"),
    "staredown": ("Blinked first", "Can't meet those eyes", "Knees like water"),
    "twitch": ("Stiff fingers", "Slick palm", "Hand too high"),
    "clock": ("Lost the count", "Sun in the eyes", "Listening to the crowd"),
    "clock boon": ("Counting the ticks", "Still as noon", "A breath ahead of the bell"),
    "draw": ("Snagged on leather", "Half a beat behind", "Fumbled grip"),
}


def name_for(theme: str, bearer: Fighter, salt: int) -> str:
    """A name on this theme. `salt` varies it, and must be something that everybody knows."""
    names = [name for name in NAMES[theme] if name not in bearer.aspects]
    if not names:
        return f"{NAMES[theme][0]}, and worse"
    return names[(crc32(bearer.name.encode()) + salt) % len(names)]
