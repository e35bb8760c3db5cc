// What `arena/frames/` encodes, and what the board builds from it. Only the type checker reads this.

interface Drawing {
  readonly strings?: TemplateStringsArray;
}

interface EngineOption {
  kind: string;
  target?: string;
  ally?: string;
  zone?: string;
  prop?: string;
}

interface Zone {
  name: string;
  cover: number;
  exit: boolean;
  blocks_sight: boolean;
  links: string[];
  aspects: { name: string }[];
}

interface Gauge {
  name: string;
  left: number;
  full: number;
  marked: number[] | null;
}

interface Deed {
  action: EngineOption;
  words: string;
  is_after_me: boolean;
  manner: "hostile" | "move" | "watch" | "other";
  zone: string;
  is_extra: boolean;
}

interface Figure {
  name: string;
  side: string;
  relation: "you" | "ally" | "enemy" | null;
  zone: string | null;
  status: "standing" | "taken_out" | "fled" | "surrendered";
  is_standing: boolean;
  absence: string;
  vigour: number;
  initiative: string;
  scramble: number | null;
  tracks: Gauge[];
  ammo: Gauge[];
  fate_points: number;
  jokers: number;
  consequences: string[];
  marks: { name: string; source: string; tag: string | null }[];
  deeds: Deed[];
  states: string[];
  order: string;
}

interface Weapon {
  name: string;
  skill: string;
  range: number[];
  ammo: number;
  thrown: boolean;
  spray_bonus: number | null;
}

interface Card {
  name: string;
  short_name: string;
  initials: string;
  weapon: Weapon | null;
  facts: [heading: string, text: string][];
}

interface ShownObjective {
  objective: {
    side: string;
    kind: string;
    rounds?: number;
    zone?: string;
    who?: string[];
    prop?: string;
    progress?: number;
    status?: "open" | "met" | "failed";
  };
  words: string;
}

interface ShownProp {
  name: string;
  zone: string;
  bearer: string;
  is_portable: boolean;
  is_explosive: boolean;
  is_spent: boolean;
  clock: string;
  words: string;
}

interface ShownOpening {
  kind: string;
  between: string[];
  close_ups: { step: string; winner: string; was_played: boolean }[];
  beat: number;
}

interface Stage {
  round: number;
  initiative_name: string;
  order: string[][];
  layers: Zone[][];
  zones: Zone[];
  objectives: ShownObjective[];
  props: ShownProp[];
  triggers: { words: string; round: number; blast: string }[];
  opening: ShownOpening | null;
  cards: Card[];
  winner: string | null;
}

interface Passage {
  text: string;
  dice: string;
  tone: string;
}

interface Focus {
  actor?: string;
  target?: string;
  zone?: string;
  arrow?: "hit" | "miss";
  blast?: string;
}

interface ShownRoll {
  kind: "fudge" | "die" | "card";
  face: number | string;
  who: string;
  total: number | null;
}

interface Reason {
  who: string;
  deed: string;
  notes: string[];
  is_minor: boolean;
}

interface Frame {
  words?: Passage[];
  focus?: Focus;
  rolls?: ShownRoll[];
  stage?: Partial<Stage>;
  figures?: (Partial<Figure> & { name: string })[];
  reasons?: Reason[];
  mistakes?: string[];
  chances?: Record<string, number>;
}

interface Topic {
  name: string;
  paragraphs: string[];
  words: string[];
}

interface ShownRisk {
  name: string;
  hurt: string;
  falls: string;
  level: "slight" | "hurt" | "grave";
}

// The board at one frame. `sides` are in the order of their colours.
interface Picture extends Stage {
  figures: Map<string, Figure>;
  sides: string[];
}

type Person = Figure & Card & { colour: string };

// Something on the board that can be picked.
interface Subject {
  kind: "figure" | "zone" | "prop";
  name: string;
}

// What a player is thinking of doing.
interface Preview {
  actor: string;
  deeds: Deed[];
  chance: string;
  cost: number;
  risks: ShownRisk[];
}

interface LikelyDeed {
  name: string;
  deed: Deed;
}

interface BoardOptions {
  likely?: LikelyDeed[]; // Of those who have yet to choose.
  focus?: Focus;
  step: number; // It changes with each frame, so that an animation starts again.
  preview?: Preview;
  picked?: Subject;
  inviting?: (subject: Subject) => boolean; // Whether the player can do something with it.
  onPick: (subject: Subject) => void;
}

type Point = { x: number; y: number };
type Size = { width: number; height: number };
type Plot = Point & Size;
type Cell = [zone: string, column: number, row: number];
type Grid = { columns: number; rows: number; cells: Cell[] };

// Where a figure or a prop stands: the point between its feet.
interface Spot extends Point {
  size: number;
  room: number; // The width that its label may have, or 0 for none.
  column: number; // Its place in its row.
}

interface Layout extends Size {
  plots: Map<string, Plot>;
  figures: Map<string, Spot>;
  props: Map<string, Spot>;
}
