// The ground: its roads, and each zone's scenery and sign.

import { html, nothing, svg } from "../vendor/lit-html.js";
import { horizonFor } from "./art/horizon.js";
import { placeFor } from "./art/places.js";
import { groundOf, SIGN_HEIGHT, spotsOn, TALLNESS } from "./layout.js";
import { colourOf, isSame } from "./picture.js";

export const ROOM_FOR_NOTICES = 38; // Pixels above the heads, which have notes of their own.

/** @type {(picture: Picture, layout: Layout) => Drawing} */
function roads(picture, { plots }) {
  const open = new Map(picture.zones.map((zone) => [zone.name, zone.links]));
  const paths = { open: "", shut: "" };
  for (const zone of picture.layers.flat()) {
    for (const other of zone.links.filter((name) => name > zone.name)) {
      const [from, to] = [plots.get(zone.name), plots.get(other)];
      if (!from || !to) continue;
      const [a, b] = [groundOf(from), groundOf(to)];
      // One that would run through the zones between its ends bows out around them.
      const isLong = Math.abs(a.x - b.x) > from.width * 1.5 || Math.abs(a.y - b.y) > from.height * 1.5;
      const bow = isLong ? 0.3 : 0.06;
      const bend = `${(a.x + b.x) / 2 + (b.y - a.y) * bow} ${(a.y + b.y) / 2 - (b.x - a.x) * bow}`;
      paths[open.get(zone.name)?.includes(other) ? "open" : "shut"] += `M${a.x} ${a.y}Q${bend} ${b.x} ${b.y}`;
    }
  }
  return svg`<path class="road" d=${paths.open}/><path class="ruts" d=${paths.open}/><path class="shut-road" d=${paths.shut}/>`;
}

// What is about to happen to a zone, or is happening, as its style classes.
/** @type {(zone: Zone, picture: Picture, deeds: Deed[], options: BoardOptions) => string[]} */
function statesOf({ name }, picture, deeds, { focus, picked }) {
  const here = deeds.filter((deed) => deed.zone === name);
  const states = {
    watched: here.some((deed) => deed.manner === "watch"),
    threatened: here.some((deed) => deed.manner === "hostile" || deed.action.prop) || picture.triggers.some((it) => it.blast === name),
    blasted: focus?.blast === name,
    picked: isSame(picked, { kind: "zone", name }),
  };
  return Object.entries(states).flatMap(([state, holds]) => (holds ? [state] : []));
}

/** @type {(zone: Zone, plot: Plot, states: string[], onPick: () => void) => Drawing} */
function scenery(zone, plot, states, onPick) {
  const { x, y } = groundOf(plot);
  const height = Math.min(plot.height * 0.6, plot.width * 0.52);
  const width = (height * 160) / 90;
  return svg`<g class="plot ${states.join(" ")}" @click=${onPick}>
    <ellipse class="patch" cx=${x} cy=${y} rx=${plot.width * 0.47} ry=${plot.height * 0.24}/>
    <g class="art" transform="translate(${x - width / 2} ${y - plot.height * 0.08 - height}) scale(${height / 90})">${placeFor(zone.name, zone.cover)}</g>
  </g>`;
}

/** @type {(picture: Picture, layout: Layout, deeds: Deed[], options: BoardOptions) => Drawing} */
export function groundFor(picture, layout, deeds, options) {
  const plots = [...layout.plots.values()];
  const horizon = Math.min(...plots.map((plot) => plot.y + plot.height * 0.4));
  const zones = picture.zones.map((zone) => {
    const plot = layout.plots.get(zone.name);
    const onPick = () => options.onPick({ kind: "zone", name: zone.name });
    return plot ? scenery(zone, plot, statesOf(zone, picture, deeds, options), onPick) : nothing;
  });
  return svg`${horizonFor(layout, horizon)}${roads(picture, layout)}${zones}`;
}

/** @type {(name: string, picture: Picture, people: Person[]) => Drawing[]} */
export function noticesOn(name, picture, people) {
  const watchers = people.filter((it) => it.deeds.some((deed) => deed.manner === "watch" && deed.zone === name));
  const threats = people.flatMap((it) => it.deeds.filter((deed) => deed.manner === "hostile" && deed.zone === name).map((deed) => `${it.short_name} ${deed.words}`));
  const blasts = picture.triggers.filter((trigger) => trigger.blast === name);
  const held = picture.objectives.map((it) => it.objective).filter((it) => it.zone === name && it.rounds);
  const blocks = picture.zones.filter((zone) => zone.name === name && zone.blocks_sight);
  return [
    ...blocks.map(() => html`<span class="notice chip neutral">blocks sight</span>`),
    ...held.map((it) => html`<span class="notice chip ${colourOf(picture, it.side)}">hold ${it.progress ?? 0}/${it.rounds}</span>`),
    ...watchers.map((it) => html`<span class="notice watcher">watched by ${it.short_name}</span>`),
    ...threats.map((words) => html`<span class="notice blast">${words}</span>`),
    ...blasts.map((it) => html`<span class="notice blast">blast ${it.round ? `in round ${it.round}` : "to come"}</span>`),
  ];
}

/** @type {(picture: Picture, people: Person[], layout: Layout, options: BoardOptions) => Drawing[]} */
export function signsFor(picture, people, layout, options) {
  return picture.zones.map((zone) => {
    const plot = layout.plots.get(zone.name);
    if (!plot) return nothing;
    /** @type {Subject} */
    const subject = { kind: "zone", name: zone.name };
    const place = `left:${plot.x}px;width:${plot.width}px`;
    const heads = spotsOn(plot, layout).map((spot) => spot.y - spot.size * TALLNESS);
    const facts = [zone.cover ? `cover ${zone.cover}` : "no cover", ...(zone.exit ? ["an exit"] : []), ...(zone.blocks_sight ? ["blocks sight"] : [])];
    return html`
      <div class="notices" .style=${`${place};top:${Math.max(plot.y + 2, Math.min(groundOf(plot).y, ...heads) - ROOM_FOR_NOTICES)}px`}>${noticesOn(zone.name, picture, people)}</div>
      <div class="signpost" .style=${`${place};top:${plot.y + plot.height - SIGN_HEIGHT}px`}>
        <button class="sign ${options.inviting?.(subject) ? "inviting" : ""}" aria-label="${zone.name}, ${facts.join(", ")}" title="${zone.name}: ${facts.join(", ")}"
          aria-pressed=${isSame(options.picked, subject)} @click=${() => options.onPick(subject)}>
          <span class="name">${zone.name}</span>${zone.cover ? html`<b class="cover">${zone.cover}</b>` : nothing}${zone.exit ? html`<b class="exit">exit</b>` : nothing}
        </button>
      </div>`;
  });
}
