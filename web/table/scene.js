// A strip of country with a few places in it, for a heading.

import { horizonFor } from "../board/art/horizon.js";
import { html, svg } from "../vendor/lit-html.js";

const SIZE = { width: 1200, height: 130 };
const SPACING = 150;

// The places stand around the middle, which is all that a narrow box shows.
/** @type {(places: Drawing[]) => Drawing} */
export function sceneOf(places) {
  const left = (SIZE.width - places.length * SPACING) / 2 - 5;
  const drawn = places.map((place, nth) => svg`<g class="art" transform="translate(${left + nth * SPACING} 28)">${place}</g>`);
  return html`<svg class="scene" viewBox="0 0 ${SIZE.width} ${SIZE.height}" preserveAspectRatio="xMidYMax slice" aria-hidden="true">${horizonFor(SIZE, 84, 730)}${drawn}</svg>`;
}
