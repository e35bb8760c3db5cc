// What the replay's scripts are handed, as the structs in arena/reports/replay/ encode it, and what
// they build from that. Only the type checker reads this file. The scripts pass through Jinja, so a type
// that is written in one of them must not begin with a brace.

interface Fight {
  layers: Zone[][];
  cast: Card[];
  frames: Frame[];
  reasons: Reason[];
}

interface Zone {
  name: string;
  cover: number;
  exit: boolean;
  links: string[];
  aspects: { name: string }[];
}

type Fact = string | number | boolean | null;

interface Card {
  name: string;
  initials: string;
  side: string;
  agent: string;
  tracks: [track: string, boxes: number][];
  pools: [pool: Pool, most: number][];
  facts: Record<string, Fact>;
}

type Pool = "blood" | "brain" | "belly" | "endurance";

interface Frame {
  round?: number;
  words: [tone: string, text: string, dice: string][];
  focus?: { actor?: string; target?: string; zone?: string; arrow?: "hit" | "miss" };
  order?: string[][];
  blast?: string;
  changes?: [name: string, key: string, value: Fact][];
  scenery?: [key: string, value: unknown][];
  throws?: ShownRoll[];
  reasons?: number[];
  mistakes?: string[];
  chances?: number[];
}

type ShownRoll = [kind: "fudge" | "die" | "card", face: number | string, who: string, total: number | null];
type Reason = [who: string, deed: string, notes: string[], isMinor: boolean];

interface ShownObjective {
  side: string;
  aim: string;
  progress: number;
  rounds: number;
  status: string;
}

interface ShownProp {
  name: string;
  zone: string;
  bearer: string;
  spent: boolean;
}

// The facts whose keys have a prefix, such as "ammo/revolver".
interface Prefixed {
  "ammo/": number;
  "mark/": string;
  "objective/": ShownObjective;
  "prop/": ShownProp;
}

interface Facts extends Map<string, unknown> {
  get(key: "zone" | "out" | "pointing" | "winner"): string | null | undefined;
  get(key: "vigour" | Pool): number;
  get(key: `cover/${string}`): number | undefined;
  get(key: `links/${string}` | `watchers/${string}`): string[] | undefined;
  get(key: string): unknown;
}

interface HasFacts {
  facts: Facts;
}

type OldFact = { owner: HasFacts; key: string; value: unknown };

interface Person extends Omit<Card, "facts">, HasFacts {
  token: HTMLElement;
  load: HTMLElement;
  sheet: HTMLElement;
}

interface Cell {
  zone: Zone;
  box: HTMLElement;
  notes: HTMLElement;
  crowd: HTMLElement;
}

// It may be asked for a name that a frame leaves out.
interface ByName<Value> extends Map<string, Value> {
  get(name: string | null | undefined): Value | undefined;
}

type Point = { x: number; y: number };
type Edges = { left: number; top: number; right: number; bottom: number };
type Box = Edges & Point;
type Port = Point & { dx: number; dy: number; gap: number };
type Arrow = { kind: string; from: Box; to: Box };
type Curve = { from: Port; to: Port; controls: Point[]; points: Point[] };
