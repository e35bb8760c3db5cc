// The lines on the map: roads between zones, and arrows from who acts to whom or where.

const HEAD = 9; // An arrowhead's length.
const CLEARANCE = 3; // Between an arrow's end and its box.
const INSET = 2; // How far a head enters its target, where a crowd leaves it no room outside.
const SHORT_HEAD = 7; // One that is inset, and so must stop short of the next token's name.
const SAMPLES = 16; // Points tried along a curve.
const MOST_ROUTED = 12; // With more arrows than this, none looks for a clear way.

// Along one axis: the middle of what two spans share, or else a little way into the near end of each.
/** @type {(start: number, end: number, otherStart: number, otherEnd: number) => number[]} */
function facing(start, end, otherStart, otherEnd) {
  const middle = (Math.max(start, otherStart) + Math.min(end, otherEnd)) / 2;
  return [clamp(middle, start + 12, end - 12), clamp(middle, otherStart + 12, otherEnd - 12)];
}

/** @type {(one: HTMLElement, other: HTMLElement) => string} */
function roadBetween(one, other) {
  const [a, b] = [boxOf(one), boxOf(other)];
  const layer = [...(one.parentNode?.children ?? [])];
  if (layer.includes(other) && Math.abs(layer.indexOf(one) - layer.indexOf(other)) > 1) {
    // It goes round those between them.
    return byId("zones").className === "down"
      ? `M${a.x} ${a.y}V${a.bottom + 2}H${b.x}V${b.y}`
      : `M${a.x} ${a.y}H${a.right + 4}V${b.y}H${b.x}`;
  }
  const [fromX, toX] = facing(a.left, a.right, b.left, b.right);
  const [fromY, toY] = facing(a.top, a.bottom, b.top, b.bottom);
  return `M${fromX} ${fromY}L${toX} ${toY}`;
}

function drawRoads() {
  const paths = { open: "", shut: "" };
  for (const [name, { box, zone }] of cells) {
    const links = scenery.facts.get(`links/${name}`) ?? zone.links;
    for (const other of zone.links.filter((other) => other > name)) {
      const end = cells.get(other);
      if (end) paths[links.includes(other) ? "open" : "shut"] += roadBetween(box, end.box);
    }
  }
  byId("roads").replaceChildren();
  for (const [kind, d] of Object.entries(paths)) shape(byId("roads"), "path", { class: kind, d });
}

// Where an arrow may meet a box, with the way out from there.
/** @type {(box: Box, gap: number) => Port[]} */
const portsOf = (box, gap) => [
  { x: box.left - gap, y: box.y, dx: -1, dy: 0, gap },
  { x: box.right + gap, y: box.y, dx: 1, dy: 0, gap },
  { x: box.x, y: box.top - gap, dx: 0, dy: -1, gap },
  { x: box.x, y: box.bottom + gap, dx: 0, dy: 1, gap },
];
/** @type {(port: Port, far: number) => Point} */
const outFrom = (port, far) => ({ x: port.x + port.dx * far, y: port.y + port.dy * far });
/** @type {(port: Port) => Point} */
const baseOf = (port) => outFrom(port, port.gap < 0 ? SHORT_HEAD : HEAD);
/** @type {(a: Point, b: Point) => number} */
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @type {(box: Edges, point: Point) => boolean} */
const holds = (box, { x, y }) => x > box.left && x < box.right && y > box.top && y < box.bottom;

// A cubic curve that leaves one port squarely, and ends at the base of a head on the other.
/** @type {(from: Port, to: Port) => Curve} */
function curveBetween(from, to) {
  const swing = clamp(apart(from, to) / 3, 12, 40);
  const controls = [from, outFrom(from, swing), outFrom(to, swing + HEAD), baseOf(to)];
  const points = Array.from({ length: SAMPLES + 1 }, (_, nth) => {
    const [t, u] = [nth / SAMPLES, 1 - nth / SAMPLES];
    const weights = [u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t];
    /** @type {(axis: "x" | "y") => number} */
    const along = (axis) => controls.reduce((sum, point, index) => sum + point[axis] * weights[index], 0);
    return { x: along("x"), y: along("y") };
  });
  return { from, to, controls, points };
}

// Its length, in which the parts that would be hidden count for more, and a head over something else for most.
/** @type {(curve: Curve, obstacles: Edges[], ground: Edges) => number} */
function costOf({ from, to, points }, obstacles, ground) {
  /** @type {(point: Point) => boolean} */
  const isHidden = (point) => !holds(ground, point) || obstacles.some((box) => holds(box, point));
  let cost = apart(from, to) < 3.5 * HEAD ? 400 : 0;
  if (to.gap < 0) cost += 300;
  else if (isHidden(outFrom(to, HEAD)) || isHidden(outFrom(to, HEAD / 2))) cost += 3000;
  if (isHidden(outFrom(from, 5))) cost += 100;
  for (let nth = 1; nth < points.length; nth++) {
    cost += apart(points[nth - 1], points[nth]) * (isHidden(points[nth]) ? 6 : 1);
  }
  return cost;
}

/** @type {(arrow: Arrow, obstacles: Edges[], ground: Edges) => void} */
function drawArrow({ kind, from, to }, obstacles, ground) {
  const ends = [...portsOf(to, CLEARANCE), ...portsOf(to, -INSET)];
  const curves = portsOf(from, CLEARANCE).flatMap((start) => ends.map((end) => curveBetween(start, end)));
  const costs = curves.map((curve) => costOf(curve, obstacles, ground));
  const curve = curves[costs.indexOf(Math.min(...costs))];
  const [start, ...rest] = curve.controls.map(({ x, y }) => `${x} ${y}`);
  const [tip, base] = [curve.to, baseOf(curve.to)];
  const [wingX, wingY] = [tip.dy * 5.5, tip.dx * 5.5];
  const [under, over] = ["tracer", "heads"].map((layer) => shape(byId(layer), "g", { class: kind }));
  shape(under, "path", { class: "shaft", d: `M${start}C${rest.join(" ")}` });
  shape(over, "path", { class: "head", d: `M${tip.x} ${tip.y}L${base.x + wingX} ${base.y + wingY}L${base.x - wingX} ${base.y - wingY}Z` });
  // Later arrows keep clear of its ends.
  for (const { x, y } of [base, outFrom(curve.from, 5)]) obstacles.push({ left: x - 6, right: x + 6, top: y - 6, bottom: y + 6 });
}

/** @type {(frame: Frame) => Arrow[]} */
function arrowsIn({ focus = {} }) {
  /** @type {Arrow[]} */
  const arrows = [];
  /** @type {(kind: string, from?: HTMLElement, to?: HTMLElement) => void} */
  const add = (kind, from, to) => {
    if (from?.isConnected && to?.isConnected && !to.contains(from)) arrows.push({ kind, from: boxOf(from), to: boxOf(to) });
  };
  const target = people.get(focus.target)?.token ?? cells.get(focus.zone)?.box;
  /** @type {(person: Person) => boolean} */
  const isHeld = (person) => person.name === focus.actor && person.facts.get("pointing") === focus.target;
  const actor = people.get(focus.actor);
  if (actor && (focus.arrow || !isHeld(actor))) add(focus.arrow ?? "aim", actor.token, target);
  for (const person of people.values()) {
    if (focus.arrow && isHeld(person)) continue;
    add(`pointing ${colourOf(person)}`, person.token, people.get(person.facts.get("pointing"))?.token);
  }
  return arrows;
}

/** @type {(frame: Frame) => void} */
function drawLines(frame) {
  const arrows = arrowsIn(frame);
  const isRouted = arrows.length > 0 && arrows.length <= MOST_ROUTED;
  const contents = /** @type {NodeListOf<HTMLElement>} */ (byId("zones").querySelectorAll(".zone > :not(.break)"));
  const obstacles = isRouted ? [...contents].map(boxOf) : [];
  const ground = { left: 0, top: 0, right: byId("ground").offsetWidth, bottom: byId("ground").offsetHeight };
  drawRoads();
  byId("tracer").replaceChildren();
  byId("heads").replaceChildren();
  for (const arrow of arrows) drawArrow(arrow, isRouted ? obstacles : [], ground);
}
