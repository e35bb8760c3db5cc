// Arrows for what is declared, what is being thought of, and what is happening now.

import { nothing, svg } from "../vendor/lit-html.js";
import { groundOf, spotsOn, TALLNESS } from "./layout.js";
import { clamp, hashOf } from "./picture.js";

const HEAD = 13;
const LANDINGS = [0, -0.15, 0.15, -0.3, 0.3, -0.43, 0.43]; // Shares of a plot's width, from its middle.
const BURST = "M0-20L5-8 18-13 10-2 21 6 8 7 10 20 0 11-9 20-8 7-21 5-10-2-17-14-4-8z";

/** @type {(spot: Spot, height: number) => Point} */
const upFrom = ({ x, y, size }, height) => ({ x, y: y - size * TALLNESS * height });

// It bows upwards, so that one along a row passes over the heads between, and stops `gap` short of its end.
/** @type {(from: Point, to: Point, gap: number, kind: string, bow: number) => Drawing} */
function arrow(from, to, gap, kind, bow) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy) || 1;
  const lift = clamp(length * bow, bow * 200, bow * 450) * (dx < 0 ? -1 : 1);
  const bend = { x: (from.x + to.x) / 2 + (dy / length) * lift, y: Math.max((from.y + to.y) / 2 - (dx / length) * lift, 4) };
  const angle = Math.atan2(to.y - bend.y, to.x - bend.x);
  /** @type {(distance: number) => string} */
  const short = (distance) => `${to.x - Math.cos(angle) * distance} ${to.y - Math.sin(angle) * distance}`;
  const shaft = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${short(gap + HEAD - 2)}`;
  return svg`<g class="arrow ${kind}">
    <path class="edge" d=${shaft}/><path class="shaft" d=${shaft}/>
    <path class="head" transform="translate(${short(gap)}) rotate(${(angle * 180) / Math.PI})" d="M0 0L-${HEAD} -7V7z"/>
  </g>`;
}

// An arrow into a zone ends as near to its middle as it can, and clear of those who stand there.
/** @type {(name: string, zone: string, from: Point, layout: Layout) => Point | undefined} */
function landing(name, zone, from, layout) {
  const plot = layout.plots.get(zone);
  if (!plot) return undefined;
  const ground = groundOf(plot);
  const there = spotsOn(plot, layout);
  const places = LANDINGS.map((share) => ground.x + share * plot.width * (from.x <= ground.x ? 1 : -1));
  const clearances = places.map((x) => Math.min(1, ...there.map((it) => Math.abs(it.x - x) / it.size)));
  return { x: places[clearances.indexOf(Math.max(...clearances))], y: ground.y + ((hashOf(name) % 3) - 1) * plot.height * 0.06 };
}

// His steps come first, and whatever else he does starts from where they leave him.
/** @type {(person: Person, planned: Deed[], layout: Layout) => Drawing[]} */
export function arrowsFor({ name, deeds, colour }, planned, layout) {
  const spot = layout.figures.get(name);
  if (!spot) return [];
  let [feet, gun] = [upFrom(spot, 0.1), upFrom(spot, 0.5)];
  return [...deeds, ...planned].sort((a, b) => Number(b.is_extra) - Number(a.is_extra)).map((deed) => {
    const { action, manner, zone, is_after_me } = deed;
    const style = planned.includes(deed) ? "planned" : colour;
    const kind = `${manner} ${style} ${is_after_me && manner !== "move" ? "after-me" : ""}`;
    const mark = manner === "move" ? undefined : (layout.figures.get(action.target || action.ally || "") ?? layout.props.get(action.prop ?? ""));
    // Two who fire at each other would share one line, if both bowed alike.
    const bow = style === "planned" ? 0.3 : mark && mark.x < gun.x ? 0.11 : 0.19;
    if (mark) return arrow(gun, upFrom(mark, 0.62), mark.size * 0.38, action.ally ? `other ${style}` : kind, bow);
    const end = landing(name, zone, feet, layout);
    if (!end) return nothing;
    const drawn = arrow(manner === "move" ? feet : gun, end, 0, kind, manner === "move" ? 0.04 : 0.2);
    if (manner === "move") [feet, gun] = [end, end];
    return drawn;
  });
}

/** @type {(focus: Focus, layout: Layout, isAnOpening: boolean) => Drawing} */
export function happening({ actor = "", target = "", arrow: outcome, blast = "" }, layout, isAnOpening) {
  const [from, to, plot] = [layout.figures.get(actor), layout.figures.get(target), layout.plots.get(blast)];
  if (plot) {
    const { x, y } = groundOf(plot);
    return svg`<g transform="translate(${x} ${y - plot.height * 0.12}) scale(${plot.height / 70})"><path class="burst explosion" d=${BURST}/></g>`;
  }
  if (!from || !to) return nothing;
  const [gun, chest] = [upFrom(from, 0.5), upFrom(to, 0.5)];
  gun.x += Math.sign(chest.x - gun.x) * from.size * 0.5;
  // In a fight, his aim has its arrow already, since it was declared.
  if (!outcome) return isAnOpening ? arrow(gun, chest, to.size * 0.38, "other aim", 0.11) : nothing;
  const end = outcome === "hit" ? chest : { x: chest.x + Math.sign(chest.x - gun.x || 1) * to.size * 0.7, y: chest.y - to.size * 0.75 };
  return svg`<g class="shot ${outcome}">
    <path class="tracer" pathLength="1" d="M${gun.x} ${gun.y}L${end.x} ${end.y}"/>
    <g transform="translate(${gun.x} ${gun.y}) scale(${from.size / 120})"><path class="burst flash" d=${BURST}/></g>
    <g transform="translate(${end.x} ${end.y}) scale(${to.size / 90})"><path class="burst impact" d=${BURST}/></g>
  </g>`;
}
