// The order of play. Scramble is a track, on which a man slides back as he buys.

import { html, nothing } from "../vendor/lit-html.js";
import { term } from "./glossary.js";
import { widthOf } from "./layout.js";
import { peopleIn, placeOf } from "./picture.js";

const MOST_LISTED = 12;
const ROOM_FOR_EACH = 70; // Pixels of the track. With less, those of one side who are level share a marker.
const MOST_TICKS = 20;
const ROW = 21; // Pixels, as is the next.
const MARGIN = 34;

/** @type {(people: Person[], picture: Picture, width: number) => Drawing} */
function inOrder(people, picture, width) {
  const ordered = people.filter((it) => placeOf(picture, it.name)).sort((a, b) => placeOf(picture, a.name) - placeOf(picture, b.name));
  const chips = ordered.slice(0, MOST_LISTED).map(
    (it) => html`<li class="chip ${it.colour}" title=${it.name}>${labelOf(it, width / ordered.length)} <b class=${picture.initiative_name}>${it.initiative}</b></li>`,
  );
  const more = ordered.length - chips.length;
  return html`<div class="order">
    <span class="label">${term(`Fastest first, by ${picture.initiative_name}`, "order")}</span>
    <ol>${chips}${more > 0 ? html`<li class="label">and ${more} more</li>` : nothing}</ol>
  </div>`;
}

/** @type {(person: Person, room: number) => string} */
function labelOf({ relation, name, short_name, initials }, room) {
  if (relation === "you") return "YOU";
  return [name, short_name].find((label) => widthOf(label) < room * 0.6) ?? initials;
}

/** @type {(picture: Picture, width: number, preview?: Preview) => Drawing} */
export function trackFor(picture, width, preview) {
  const people = peopleIn(picture).filter((person) => person.is_standing);
  const racers = people.filter((person) => person.scramble !== null);
  if (picture.initiative_name !== "Scramble") return inOrder(people, picture, width);
  const most = Math.max(10, ...racers.flatMap((it) => [it.scramble ?? 0, Number(it.initiative)]));
  /** @type {(scramble: number) => number} */
  const along = (scramble) => MARGIN + (Math.max(scramble, 0) / most) * (width - 2 * MARGIN);
  /** @type {(person: Person) => number} */
  const leftTo = (person) => (person.scramble ?? 0) - (person.name === preview?.actor ? preview.cost : 0);
  /** @type {[number, number][][]} */
  const rows = [[], []]; // The stretches of each that are taken.
  const isCrowded = racers.length * ROOM_FOR_EACH > width;
  const groups = Map.groupBy(racers, (it) => (isCrowded && it.relation !== "you" ? `${it.scramble} ${it.side}` : it));
  const markers = [...groups.values()].map((group) => {
    const [person, names] = [group[0], group.map((it) => it.name).join(", ")];
    const label = group.length > 1 ? `×${group.length}` : labelOf(person, width / racers.length);
    const [before, half] = [along(Number(person.initiative)), widthOf(label) / 2 + 8];
    const now = Math.min(Math.max(along(leftTo(person)), half), width - half); // A long name stays on the board.
    let row = rows.findIndex((taken) => taken.every(([from, to]) => now + half <= from || now - half >= to));
    if (row < 0) row = rows.push([]) - 1;
    rows[row].push([now - half, now + half]);
    const bottom = `bottom:${row * ROW + 21}px`;
    return html`<li class=${person.colour}>
      ${person.relation === "you" ? html`<i class="spent" .style=${`left:${now}px;width:${Math.max(before - now, 0)}px;${bottom}`}></i>` : nothing}
      <span class="chip marker ${person.relation === "you" ? "you" : ""}" .style=${`left:${now}px;${bottom}`} title="${names}: ${leftTo(person)} Scramble">${label}<span class="unseen-text">, ${leftTo(person)}</span></span>
    </li>`;
  });
  const every = Math.ceil(most / MOST_TICKS);
  const ticks = Array.from({ length: Math.floor(most / every) + 1 }, (_, nth) => nth * every);
  return html`<div class="track" .style=${`height:${rows.length * ROW + 40}px`}>
    <p class="label"><span>${term("Scramble", "order")}: spend it and slide back. At 0 you are winded.</span><span class="wide-only">The highest acts first next round →</span></p>
    <ol>${markers}</ol>
    <div class="rail" aria-hidden="true">${ticks.map((tick) => html`<span class=${tick ? "" : "winded"} .style=${`left:${along(tick)}px`}>${tick}</span>`)}</div>
  </div>`;
}
