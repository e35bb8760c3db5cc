// Each combatant's card.

const WOUNDS = ["mild", "major", "severe"];

function buildCast() {
  for (const side of sides) {
    for (const person of people.values()) {
      if (person.side === side) byId("cast").append(person.sheet);
    }
  }
}

/** @type {(label: string, isHurt: boolean, ...content: Node[]) => HTMLElement} */
function row(label, isHurt, ...content) {
  return make("div", isHurt ? "row hurt" : "row", make("span", "label", label), ...content);
}

/** @type {(person: Person, track: string, count: number) => HTMLElement} */
function trackRow(person, track, count) {
  const marked = Array.from({ length: count }, (_, index) => person.facts.get(`${track}/${index + 1}`));
  const boxes = marked.map((isMarked, index) => make("b", isMarked ? "box marked" : "box", String(index + 1)));
  return row(track, marked.some(Boolean), make("span", "boxes", ...boxes));
}

/** @type {(person: Person, pool: Pool, most: number) => HTMLElement} */
function poolRow(person, pool, most) {
  const left = person.facts.get(pool);
  const gauge = make("i", "gauge");
  gauge.style.setProperty("--full", String(left / most));
  return row(pool, left < most, gauge, make("span", `pool ${pool}`, `${left}/${most}`));
}

/** @type {(person: Person) => string} */
function stateOf(person) {
  const { facts } = person;
  if (isAway(person)) return "got away";
  const out = facts.get("out");
  if (out) return out;
  if (!facts.get("zone")) return isOver() ? "never came" : "yet to come";
  return facts.get("unseen") ? "unseen" : "";
}

/** @type {(person: Person) => void} */
function drawSheet(person) {
  /** @type {(key: string) => unknown} */
  const fact = (key) => person.facts.get(key);
  const means = [
    ...["scramble", "initiative", "card"].filter((key) => fact(key) != null),
    ...["fate", "jokers"].filter(fact),
  ].map((key) => `${key}\u00a0${fact(key)}`);
  means.push(...factsUnder(person, "ammo/").map(([weapon, rounds]) => `${weapon}\u00a0${rounds}`));
  const marks = factsUnder(person, "mark/").map(([name, source]) =>
    WOUNDS.includes(source) ? make("p", "wound", `${source}: ${name}`) : make("p", "aspect", name),
  );
  person.sheet.className = `sheet ${colourOf(person)}`;
  person.sheet.classList.toggle("out", isDown(person));
  person.sheet.classList.toggle("away", isAway(person));
  person.sheet.style.setProperty("--vigour", String(fact("vigour")));
  person.sheet.replaceChildren(
    make("h3", "", ...namesOf(person), make("span", "state", stateOf(person))),
    make("i", "vigour"),
    make("p", "notes", ...breakable(`${person.side} · ${person.agent}`)),
    ...person.tracks.map((track) => trackRow(person, ...track)),
    ...person.pools.map((pool) => poolRow(person, ...pool)),
    make("p", "means", means.join(" · ")),
    ...(fact("pointing") ? [make("p", "wound", `points at ${fact("pointing")}`)] : []),
    ...(fact("bleeding") ? [make("p", "wound", "bleeding")] : []),
    ...marks,
  );
}

// Copies of these cards go under the sentence.
/** @type {(names: (string | undefined)[]) => void} */
function drawInvolved(names) {
  const cast = peopleNamed([...new Set(names)]);
  byId("involved").replaceChildren(...cast.map(({ sheet }) => sheet.cloneNode(true)));
}

/** @type {(person: Person) => void} */
function pickOut(person) {
  pause();
  drawInvolved([person.name]);
  fitMoment();
  drawLines(fight.frames[at]);
}
