// The map: its zones, and who stands where.

/** @type {ByName<Cell>} */
const cells = new Map();
const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;

function buildStreet() {
  for (const zone of fight.layers.flat()) {
    const notes = make("p", "notes");
    const crowd = make("i", "break"); // Tokens follow this, and props come before it.
    const aspects = zone.aspects.map((aspect) => make("p", "aspect", aspect.name));
    const box = make("div", "zone", make("h2", "", zone.name), notes, ...aspects, crowd);
    cells.set(zone.name, { box, notes, crowd, zone });
  }
  for (const person of people.values()) {
    person.token.append(...namesOf(person), make("span", "gone", " got away"), person.load, make("i", "vigour"));
    person.token.title = person.name;
    person.token.onclick = () => pickOut(person);
  }
}

// The layers run "across" or "down", and turn back after every `length` of them.
/** @type {(arrangement: { direction: string, length: number }) => void} */
function arrangeZones({ direction, length }) {
  const layers = fight.layers.map((zones) => make("div", "layer", ...zones.flatMap((zone) => cells.get(zone.name)?.box ?? [])));
  const bands = [];
  while (layers.length) bands.push(make("div", "band", ...layers.splice(0, length)));
  const lastBand = bands[bands.length - 1];
  while (lastBand.children.length < length) lastBand.append(make("div", "layer"));
  byId("zones").className = direction;
  byId("zones").style.setProperty("--layers", String(length));
  byId("zones").replaceChildren(...bands);
}

// A zone's tokens are in the cast's order, however the step was reached.
/** @type {(person: Person) => void} */
function placeToken(person) {
  const { token, facts } = person;
  const cell = cells.get(facts.get("zone"));
  token.className = `token ${colourOf(person)}`;
  token.classList.toggle("out", isDown(person));
  token.classList.toggle("away", isAway(person));
  token.classList.toggle("unseen", Boolean(facts.get("unseen")) && !facts.get("out"));
  token.style.setProperty("--vigour", String(facts.get("vigour")));
  if (!cell) return token.remove();
  if (token.parentNode === cell.box) return;
  const cast = [...people.values()];
  const next = cast.slice(cast.indexOf(person) + 1).find((other) => other.token.parentNode === cell.box);
  cell.box.insertBefore(token, next?.token ?? null);
}

// From a place in the ground's coordinates to where it now is.
/** @type {(token: HTMLElement, from: Box) => void} */
function glide(token, from) {
  const to = boxOf(token);
  const back = `translate(${from.left - to.left}px, ${from.top - to.top}px)`;
  token.animate({ transform: [back, "none"] }, { duration: 300, easing: "ease-out" });
}

// By the layout, and not by where a token in motion happens to be.
/** @type {(node: HTMLElement) => Box} */
function boxOf(node) {
  const { offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height } = node;
  return { left, top, right: left + width, bottom: top + height, x: left + width / 2, y: top + height / 2 };
}

/** @type {(frame: Frame) => void} */
function markFocus({ focus = {}, blast }) {
  for (const person of people.values()) {
    for (const node of [person.token, person.sheet]) {
      node.classList.toggle("acting", person.name === focus.actor);
      node.classList.toggle("targeted", person.name === focus.target);
    }
  }
  for (const [name, { box }] of cells) {
    box.classList.toggle("aimed-at", name === focus.zone);
    box.classList.toggle("blasted", name === blast);
  }
}

// For a map too large to fit. Unlike scrollIntoView, this never moves the page itself.
/** @type {(frame: Frame) => void} */
function keepInSight({ focus = {} }) {
  const street = byId("street");
  for (const name of [focus.actor, focus.target]) {
    const token = people.get(name)?.token;
    if (!token?.isConnected) continue;
    const { top, bottom } = boxOf(token);
    street.scrollTop = Math.min(top - 24, Math.max(bottom + 24 - street.clientHeight, street.scrollTop));
  }
}
