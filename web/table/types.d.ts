// What `server/` sends and takes. Only the type checker reads this.

interface Invitation {
  seats: string[];
  link: string;
  qr_code: string;
}

interface Introduction {
  title: string;
  goal: string;
  other_rules: string;
  glossary: Topic[];
  sides: string[];
  allows_hints: boolean;
  allows_undo: boolean;
  is_the_hosts: boolean;
  is_in_a_ride: boolean;
  agents: [seat: string, agent: string][];
  invitations: Invitation[];
  carry_on: string;
}

interface Choice {
  answers: EngineOption[];
  label: string;
  gist: string;
  detail: string;
  chance: string;
  scramble_cost: number;
  is_extra: boolean;
  deed: Deed;
  forecast: { risks: ShownRisk[]; words: string; loses: string } | null;
}

interface Group {
  label: string;
  gist: string;
  choices: Choice[];
  leads: boolean;
}

interface Menu {
  question: string;
  groups: Group[];
  likely: LikelyDeed[];
  likely_words: string;
}

interface Question {
  id: string;
  actor: string;
  side: string;
  kind: string;
  frame: Frame;
  menu: Menu;
  seconds_left: number | null;
}

interface StandingOrder {
  verb: string;
  subject: string;
  gist: string;
}

interface Ally {
  name: string;
  is_played: boolean;
  order: string;
}

interface Controls {
  seats: string[];
  is_over: boolean;
  can_undo: boolean;
  undos: number;
  undos_left: number | null;
  allies: Ally[];
  orders: StandingOrder[];
  attendance: { is_here: boolean; is_replaced: boolean }[];
}

interface FightUpdate {
  type: "fight";
  introduction: Introduction | null;
  frames: Frame[];
  question: Question | null;
  controls: Controls;
}

interface MenuUpdate {
  type: "menu";
  question: string;
  extras: EngineOption[];
  menu: Menu;
  is_forecast: boolean;
}

interface HintUpdate {
  type: "hint";
  question: string;
  words: string;
  answers: EngineOption[];
}

interface ReviewUpdate {
  type: "review";
  passages: Passage[];
  has_a_mistake: boolean;
}

interface Landmark {
  kind: "job" | "hard_job" | "boss" | "town" | "road";
  name: string;
  lane: number;
  roads: number[];
}

interface HuntMap {
  here: Landmark | null;
  ahead: Landmark[][];
}

interface Way {
  label: string;
  detail: string;
  lacking: string[];
  odds: string;
}

interface RideUpdate {
  type: "ride";
  title: string;
  rider: string;
  step: string;
  phase: "camp" | "choice" | "fight" | "after" | "town" | "over";
  standing: string[];
  lines: { text: string; tone: "heading" | "story" | "change" }[];
  map: HuntMap | null;
  ways: Way[];
  sheet: string[];
}

interface Refusal {
  type: "refusal";
  text: string;
  is_final: boolean;
}

type Update = FightUpdate | MenuUpdate | HintUpdate | ReviewUpdate | RideUpdate | Refusal;

type Command =
  | { type: "answer"; question: string; answers: EngineOption[] }
  | { type: "plan"; question: string; extras: EngineOption[] }
  | { type: "hint"; question: string }
  | { type: "review" | "ride_on" | "ping" }
  | { type: "ask_all"; is_wanted: boolean }
  | { type: "undo"; undos: number; to_the_mistake: boolean }
  | { type: "order"; who: string; verb: string; subject: string }
  | { type: "reseat"; seats: string[]; by_hand: boolean }
  | { type: "way"; step: string; way: number };

type Send = (command: Command) => void;

interface Listing {
  name: string;
  description: string;
}

interface Unlockable extends Listing {
  needs: string;
}

interface ListedSeat {
  name: string;
  side: string;
  agent: string;
  is_the_players: boolean;
}

interface ListedScenario extends Listing {
  title: string;
  is_bundled: boolean;
  preset: string;
  opening: string;
  zones: Zone[];
  seats: ListedSeat[];
}

interface ListedTrail extends Listing {
  title: string;
  is_a_hunt: boolean;
  is_for_practice: boolean;
  under_way: string;
  characters: Unlockable[];
  difficulties: Unlockable[];
  default_difficulty: string;
  endings_found: string;
  records: string[][];
  footnotes: string[];
}

interface SavedGame {
  id: string;
  title: string;
  standing: string;
  is_over: boolean;
  changed: number;
}

interface Home {
  saved: SavedGame[];
  agents: Listing[];
  presets: Listing[];
  problems: string[];
  can_guests_come: boolean;
  most_guests: number;
  scenarios: ListedScenario[];
  trails: ListedTrail[];
}

// What fills the page: the home page, or a game. `settle` is called once its drawing is in place.
interface View {
  drawing(): Drawing;
  settle?(): void;
  onKey?(key: string): void;
  close?(): void;
}
