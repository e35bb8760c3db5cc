// The scene of a showdown, a standoff or a duel.

import { html, nothing, svg } from "../vendor/lit-html.js";
import { saloon, store } from "./art/buildings.js";
import { horizonFor } from "./art/horizon.js";
import { explained } from "./glossary.js";

/** @type {(size: Size) => Drawing} */
export function openingsGround(size) {
  const { width, height } = size;
  const [horizon, scale] = [height * 0.56, Math.min(height * 0.0026, width * 0.002)];
  return svg`${horizonFor(size, horizon, width / 2)}
    <path class="high-street" d="M${width * 0.46} ${horizon}H${width * 0.54}L${width * 1.1} ${height}H${-width * 0.1}z"/>
    <g class="art distant" transform="translate(${-10 * scale} ${horizon - 80 * scale}) scale(${scale})">${saloon}</g>
    <g class="art distant" transform="translate(${width - 150 * scale} ${horizon - 80 * scale}) scale(${scale})">${store}</g>`;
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
