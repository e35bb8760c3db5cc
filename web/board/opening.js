// The scene of a showdown, a standoff or a duel.

import { html, nothing, svg } from "../vendor/lit-html.js";
import { saloon, store, street } from "./art/buildings.js";
import { desert } from "./art/country.js";
import { horizonFor } from "./art/horizon.js";
import { placeFor } from "./art/places.js";
import { explained } from "./glossary.js";

// Behind them stand the places where they are, or else the nearest. A street has a saloon and a store.
/** @type {(picture: Picture, facing: Person[], size: Size) => Drawing} */
export function openingsGround({ zones }, facing, size) {
  const { width, height } = size;
  const [horizon, scale] = [height * 0.56, Math.min(height * 0.0026, width * 0.002)];
  const here = zones.filter((zone) => facing.some((person) => person.zone === zone.name));
  const near = zones.filter((zone) => here.some((it) => it.links.includes(zone.name)));
  const places = new Set([...here, ...near].map((zone) => placeFor(zone.name, zone.cover)));
  const isInTown = here.some((zone) => placeFor(zone.name, zone.cover) === street);
  const [left, right = desert] = isInTown ? [saloon, store] : places;
  return svg`${horizonFor(size, horizon, width / 2)}
    <path class="high-street" d="M${width * 0.46} ${horizon}H${width * 0.54}L${width * 1.1} ${height}H${-width * 0.1}z"/>
    <g class="art distant" transform="translate(${width * 0.36 - 130 * scale} ${horizon - 76 * scale}) scale(${scale})">${left}</g>
    <g class="art distant" transform="translate(${width * 0.64 - 30 * scale} ${horizon - 76 * scale}) scale(${scale})">${right}</g>`;
}

/** @type {(opening: ShownOpening, people: Person[]) => Drawing} */
export function openingsBanner({ kind, close_ups, beat }, people) {
  const closeUps = close_ups.map(({ step, winner, was_played }) => {
    const who = people.find((person) => person.name === winner);
    return html`<li class="chip ${who?.colour ?? "neutral"}">${step}: ${who?.short_name ?? (was_played ? "even" : "skipped")}</li>`;
  });
  return html`<div class="banner">
    <h2>${kind}${beat ? html` · ${explained("Beat")} ${beat}` : nothing}</h2>
    ${closeUps.length > 0 ? html`<ul>${closeUps}</ul>` : nothing}
  </div>`;
}
