// The street: zones, the roads between them, who stands where, and who is shooting at whom.

const cells = new Map();
const crowded = people.size > 16;
const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;

// "Trooper 12" is T12.
const initials = (name) => name.split(" ").map((word) => (/^\d+$/.test(word) ? word : [...word][0])).join("");

function buildStreet() {
  const columns = Math.max(...fight.zones.map((cell) => cell.column));
  byId("zones").style.gridTemplateColumns = `repeat(${columns}, minmax(6rem, 1fr))`;
  byId("ground").style.maxWidth = `${columns * 20}rem`;
  document.body.classList.toggle("crowded", crowded);
  for (const { zone, column, row } of fight.zones) {
    const [notes, crowd, things] = [make("p", "notes"), make("div", "crowd"), make("div", "things")];
    const box = make(
      "div",
      "zone",
      make("h2", "", zone.name),
      notes,
      things,
      crowd,
      ...zone.aspects.map((aspect) => make("p", "aspect", aspect.name)),
    );
    box.style.gridArea = `${row} / ${column}`;
    byId("zones").append(box);
    cells.set(zone.name, { box, notes, crowd, things, zone });
  }
  for (const person of people.values()) {
    const label = crowded ? initials(person.name) : person.name;
    person.load = make("span", "load");
    person.token = make("div", "", make("span", "", label), person.load, make("i", "vigour"));
    person.token.title = person.name;
  }
}

function placeToken(person, glide) {
  const { token, facts } = person;
  const cell = facts.get("out") === "fled" ? undefined : cells.get(facts.get("zone"));
  token.className = `token ${colourOf(person)}`;
  token.classList.toggle("out", Boolean(facts.get("out")));
  token.classList.toggle("unseen", Boolean(facts.get("unseen")));
  token.style.setProperty("--vigour", facts.get("vigour"));
  if (!cell) return token.remove();
  if (token.parentNode === cell.crowd) return;
  const before = glide && !calm && token.isConnected && token.getBoundingClientRect();
  cell.crowd.append(token);
  if (before) {
    const after = token.getBoundingClientRect();
    const back = `translate(${before.x - after.x}px, ${before.y - after.y}px)`;
    token.animate({ transform: [back, "none"] }, { duration: 300, easing: "ease-out" });
  }
}

// By the layout, and not by where a token in motion happens to be.
function centreOf(node) {
  const centre = { x: node.offsetWidth / 2, y: node.offsetHeight / 2 };
  for (let each = node; each && each !== byId("ground"); each = each.offsetParent) {
    centre.x += each.offsetLeft;
    centre.y += each.offsetTop;
  }
  return centre;
}

function shape(svg, tag, attributes) {
  const node = document.createElementNS(svg.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  svg.append(node);
}

function drawRoads() {
  const centres = new Map([...cells].map(([name, cell]) => [name, centreOf(cell.box)]));
  const paths = { open: "", shut: "" };
  for (const [name, { zone }] of cells) {
    const links = scenery.facts.get(`links/${name}`) ?? zone.links;
    for (const other of zone.links.filter((other) => other > name)) {
      const [from, to] = [centres.get(name), centres.get(other)];
      paths[links.includes(other) ? "open" : "shut"] += `M${from.x} ${from.y}L${to.x} ${to.y}`;
    }
  }
  byId("roads").replaceChildren();
  for (const [kind, d] of Object.entries(paths)) shape(byId("roads"), "path", { class: kind, d });
}

// Unlike scrollIntoView, this never moves the page itself.
function keepInSight(node, panel) {
  const [inner, outer] = [node.getBoundingClientRect(), panel.getBoundingClientRect()];
  panel.scrollTop += Math.min(inner.top - outer.top - 8, Math.max(inner.bottom - outer.bottom + 8, 0));
  panel.scrollLeft += Math.min(inner.left - outer.left - 8, Math.max(inner.right - outer.right + 8, 0));
}

function drawAim(frame) {
  const svg = byId("tracer");
  const [actor, target] = [frame.actor, frame.target].map((name) => people.get(name)?.token);
  svg.replaceChildren();
  for (const node of document.querySelectorAll(".acting")) node.classList.remove("acting");
  const sheet = people.get(frame.actor)?.sheet;
  sheet?.classList.add("acting");
  if (sheet) keepInSight(sheet, byId("cast"));
  if (actor?.isConnected) keepInSight(actor, byId("street"));
  actor?.classList.add("acting");
  if (!actor?.isConnected || !target?.isConnected || actor === target) return;
  const [from, to] = [centreOf(actor), centreOf(target)];
  const kind = frame.hit === undefined ? "aim" : frame.hit ? "hit" : "miss";
  // From edge to edge, so that the line doesn't strike through their names.
  const leftward = Math.sign(from.x - to.x);
  const abreast = Math.abs(from.x - to.x) > (actor.offsetWidth + target.offsetWidth) / 2;
  from.x += (abreast ? -leftward : 1) * (actor.offsetWidth / 2);
  to.x += (abreast ? leftward : 1) * (target.offsetWidth / 2);
  const bend = abreast
    ? { x: (from.x + to.x) / 2, y: Math.min(from.y, to.y) - 28 }
    : { x: Math.max(from.x, to.x) + 40, y: (from.y + to.y) / 2 };
  shape(svg, "path", { class: kind, d: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}` });
  shape(svg, "circle", { class: kind, cx: to.x, cy: to.y, r: kind === "hit" ? 7 : 4 });
}
