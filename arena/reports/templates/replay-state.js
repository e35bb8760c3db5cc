// The fight's facts at any frame. Text from the log only ever reaches the page as text nodes.

const byId = (id) => document.getElementById(id);
const fight = JSON.parse(byId("fight").textContent);
const frames = fight.frames;
const last = frames.length - 1;
const sides = [...new Set(fight.cast.map((card) => card.side))];
const people = new Map(
  fight.cast.map((card) => [card.name, { ...card, facts: new Map(Object.entries(card.facts)) }]),
);

const scenery = { facts: new Map() }; // The ground, the props, the watches, the objectives and the winner.

function make(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function shape(parent, tag, attributes) {
  const node = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  parent.append(node);
  return node;
}

const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const isShown = (node) => node.offsetParent !== null;
const isOver = () => scenery.facts.get("winner") !== undefined;
const isAway = ({ facts }) => facts.get("out") === "fled";
const isDown = (person) => Boolean(person.facts.get("out")) && !isAway(person); // Or he has surrendered.
const colourOf = (person) => `side-${sides.indexOf(person.side) % 6}`;
const chip = (side, text) => make("span", `chip ${colourOf({ side })}`, text);

// A long name may break after an underscore.
const breakable = (text) => text.split(/(?<=_)/).flatMap((part, nth) => (nth ? [make("wbr"), part] : [part]));

// The style sheet shows one of these or both.
const namesOf = (person) => [make("span", "name", person.name), make("span", "initials", person.initials)];

// Facts such as "ammo/revolver", as [name, value] pairs.
function factsUnder(person, prefix) {
  return [...person.facts]
    .filter(([key, value]) => key.startsWith(prefix) && value != null)
    .map(([key, value]) => [key.slice(prefix.length), value]);
}

let at = -1;

// Each frame keeps what it overwrote, for stepping back. Gives the people, and the scenery, if changed.
function seek(to) {
  const touched = new Set();
  while (at < to) {
    const frame = frames[++at];
    frame.undo = [];
    for (const [name, key, value] of frame.changes ?? []) {
      const person = people.get(name);
      frame.undo.unshift([person, key, person.facts.get(key)]);
      person.facts.set(key, value);
      touched.add(person);
    }
    for (const [key, value] of frame.scenery ?? []) {
      frame.undo.unshift([scenery, key, scenery.facts.get(key)]);
      scenery.facts.set(key, value);
      touched.add(scenery);
    }
  }
  while (at > to) {
    for (const [person, key, value] of frames[at--].undo) {
      person.facts.set(key, value);
      touched.add(person);
    }
  }
  return touched;
}

// What `pick` finds in the latest frame of this round that it finds anything in.
function latestThisRound(pick) {
  for (let index = at; index >= 0 && frames[index].round === frames[at].round; index--) {
    const found = pick(frames[index]);
    if (found) return found;
  }
  return undefined;
}
