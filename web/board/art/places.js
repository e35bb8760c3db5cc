// A zone is drawn by the words of its name or, failing that, by its cover.

import { hashOf } from "../picture.js";
import { bank, bar, barn, bridge, chapel, coach, corral, crates, depot, gallows, gate, jail, mine, railcar, room, saloon, shack, stairs, store, street, tracks, wagon, waterTower } from "./buildings.js";
import { brush, camp, corn, deadTree, desert, ditch, graves, hill, horses, meadow, mesa, river, rocks, trees } from "./country.js";

// The first that fits is taken, so "mine head" is a mine and "north bank" a river's.
/** @type {[Drawing, string][]} */
const BY_WORD = [
  [deadTree, "dead oak|dead tree|hanging tree|bones?"],
  [waterTower, "water tower|tank|windmill|well|cistern|trough"],
  [river, "creek|river\\w*|ford|ferry|stream|lake|pond|spring|swamp|dock|(?:north|south|east|west|far|near) bank"],
  [jail, "jail|gaol|cells?|prison|sheriff|lockup|fort|stockade"],
  [bank, "bank|vault|courthouse|town hall|safe"],
  [gate, "gate|gateway|walls?"],
  [chapel, "chapel|church|belfry|tower|mission|temple"],
  [saloon, "saloon|hotel|cantina|swing doors|balcony|roof\\w*"],
  [bar, "bar|counter|kitchen"],
  [stairs, "stairs|staircase|landing|upstairs|catwalk"],
  [railcar, "boxcar|car|train|engine|caboose|locomotive"],
  [depot, "platform|depot|station|signal box"],
  [room, "\\w*room|lobby|office|parlou?r|tables?|hall|cellar|inside|piano"],
  [barn, "barn|livery|stables?|loft|mill|warehouse"],
  [shack, "shack|shed|\\w*house|cabin|hut|ranch|homestead|farm"],
  [store, "store|shop|porch|boardwalk|alley|smithy|barber|town"],
  [coach, "\\w*coach|stage|carriage"],
  [wagon, "wagons?|cart|wreck|buckboard"],
  [bridge, "bridge|trestle"],
  [tracks, "tracks?|rails?|railroad|tramway|ties"],
  [mine, "mine|adit|headframe|pit|cave|shaft|tunnel|barrow|mouth|quarry"],
  [gallows, "gallows|scaffold"],
  [graves, "graves?|graveyard|cemetery|boot hill|tombs?"],
  [horses, "horses?|mules?|ponies"],
  [corral, "corral|\\w*yard|pen|fence|wire|paddock"],
  [camp, "camp\\w*|tents?|fire"],
  [crates, "crates?|woodpile|barrels?|baggage|lumber|freight"],
  [rocks, "rocks?|boulders?|scree|tailings|stones|rubble|ruins?"],
  [mesa, "bluff|butte|mesa|rim\\w*|ledge|cliffs?|ridge|canyon|narrows|pass"],
  [hill, "hill\\w*|slope|dunes?|ramp|rise|knoll"],
  [ditch, "ditch|arroyo|wash|cutbank|gulch|gully|ravine|trench"],
  [trees, "trees?|treeline|cottonwoods?|willows?|oaks?|pines?|woods?|forest|grove|orchard"],
  [corn, "corn\\w*|wheat|reeds|cane"],
  [brush, "mesquite|brush|bush\\w*|scrub|sage\\w*|thicket|chaparral"],
  [meadow, "pasture|clearing|meadow|field|prairie|path|trail|road"],
  [street, "street|plaza|square|crossroads"],
];
const PATTERNS = BY_WORD.map(([, words]) => new RegExp(`\\b(?:${words})\\b`, "i"));
const BY_COVER = [[desert, meadow], [crates, brush, ditch], [rocks]];

/** @type {(name: string, cover: number) => Drawing} */
export function placeFor(name, cover) {
  const words = name.replaceAll("_", " ");
  const found = PATTERNS.findIndex((pattern) => pattern.test(words));
  if (found >= 0) return BY_WORD[found][0];
  const fitting = BY_COVER[Math.max(0, Math.min(cover, BY_COVER.length - 1))];
  return fitting[hashOf(name) % fitting.length];
}
