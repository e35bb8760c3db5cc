// The fight's facts at any frame. Text from the log only ever reaches the page as text nodes.

/** @type {(id: string) => HTMLElement} */
function byId(id) {
  const node = document.getElementById(id);
  if (!node) throw new Error(`The page has no #${id}.`);
  return node;
}

/** @type {Fight} */
const fight = JSON.parse(byId("fight").textContent);
const last = fight.frames.length - 1;
const sides = [...new Set(fight.cast.map((card) => card.side))];
/** @type {ByName<Person>} */
const people = new Map(
  fight.cast.map((card) => {
    const nodes = { token: make("div", ""), load: make("span", "load"), sheet: make("article", "") };
    return [card.name, { ...card, ...nodes, facts: factsFrom(card.facts) }];
  }),
);

const scenery = { facts: factsFrom({}) }; // The ground, the props, the watches, the objectives and the winner.

/** @type {(record: Record<string, unknown>) => Facts} */
function factsFrom(record) {
  return /** @type {Facts} */ (new Map(Object.entries(record)));
}

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** @type {(parent: Element, tag: string, attributes: Record<string, string>) => Element} */
function shape(parent, tag, attributes) {
  const node = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  parent.append(node);
  return node;
}

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
/** @type {(node: HTMLElement) => boolean} */
const isShown = (node) => node.offsetParent !== null;
const isOver = () => scenery.facts.get("winner") !== undefined;
/** @type {(person: Person) => boolean} */
const isAway = ({ facts }) => facts.get("out") === "fled";
/** @type {(person: Person) => boolean} */
const isDown = (person) => Boolean(person.facts.get("out")) && !isAway(person); // Or he has surrendered.
/** @type {(person: { side: string }) => string} */
const colourOf = (person) => `side-${sides.indexOf(person.side) % 6}`;
/** @type {(side: string, text: string) => HTMLElement} */
const chip = (side, text) => make("span", `chip ${colourOf({ side })}`, text);

// A long name may break after an underscore.
/** @type {(text: string) => (Node | string)[]} */
const breakable = (text) => text.split(/(?<=_)/).flatMap((part, nth) => (nth ? [make("wbr", ""), part] : [part]));

// The style sheet shows one of these or both.
/** @type {(person: Person) => HTMLElement[]} */
const namesOf = (person) => [make("span", "name", person.name), make("span", "initials", person.initials)];

// A log of another version may name somebody who is not in its cast.
/** @type {(names: (string | undefined)[]) => Person[]} */
const peopleNamed = (names) => names.flatMap((name) => people.get(name) ?? []);

// Facts such as "ammo/revolver", as [name, value] pairs.
/** @type {<Prefix extends keyof Prefixed>(owner: HasFacts, prefix: Prefix) => [string, Prefixed[Prefix]][]} */
function factsUnder({ facts }, prefix) {
  return [...facts]
    .filter(([key, value]) => key.startsWith(prefix) && value != null)
    .map(([key, value]) => [key.slice(prefix.length), /** @type {Prefixed[typeof prefix]} */ (value)]);
}

let at = -1;

// For each frame up to this one, the facts that it overwrote.
/** @type {OldFact[][]} */
const overwritten = [];

// Gives the people, and the scenery, whose facts have changed.
/** @type {(to: number) => Set<HasFacts>} */
function seek(to) {
  const touched = new Set();
  /** @type {(owner: HasFacts, key: string, value: unknown) => OldFact} */
  const set = (owner, key, value) => {
    const before = owner.facts.get(key);
    owner.facts.set(key, value);
    touched.add(owner);
    return { owner, key, value: before };
  };
  while (at < to) {
    const { changes = [], scenery: sceneChanges = [] } = fight.frames[++at];
    const old = changes.flatMap(([name, key, value]) => peopleNamed([name]).map((person) => set(person, key, value)));
    overwritten.push([...old, ...sceneChanges.map(([key, value]) => set(scenery, key, value))].reverse());
  }
  for (; at > to; at--) {
    for (const { owner, key, value } of overwritten.pop() ?? []) set(owner, key, value);
  }
  return touched;
}

// What `pick` finds in the latest frame of this round that it finds anything in.
/** @type {<Found>(pick: (frame: Frame) => Found | undefined) => Found | undefined} */
function latestThisRound(pick) {
  for (let index = at; index >= 0 && fight.frames[index].round === fight.frames[at].round; index--) {
    const found = pick(fight.frames[index]);
    if (found) return found;
  }
  return undefined;
}
