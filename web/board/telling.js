// A frame's dice, and the reasons that were given for it.

import { html, nothing } from "../vendor/lit-html.js";

/** @type {Record<string, number[] | undefined>} */
const PIPS = { 1: [4], 2: [0, 8], 3: [0, 4, 8], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

/** @type {(roll: ShownRoll) => Drawing} */
function faceOf({ kind, face }) {
  if (kind === "card") return html`<span class="playing-card">${face}</span>`;
  if (kind === "fudge") return html`<span class="fudge">${Number(face) > 0 ? `+${face}` : face}</span>`;
  const spots = Array.from({ length: 9 }, (_, spot) => html`<i class=${PIPS[face]?.includes(spot) ? "spot" : ""}></i>`);
  return html`<span class="die" role="img" aria-label=${face}>${spots}</span>`;
}

/** @type {(rolls: ShownRoll[]) => Drawing} */
export function rollsFor(rolls) {
  const drawn = rolls.map((roll) => html`<span class="roll">${faceOf(roll)}<span>${roll.who}${roll.total === null ? nothing : html`<br><b>total ${roll.total}</b>`}</span></span>`);
  return html`<div class="rolls">${drawn}</div>`;
}

/** @type {(reasons: Reason[], agents: Map<string, string>) => Drawing[]} */
export function reasonsFor(reasons, agents) {
  return reasons.map(
    ({ who, deed, notes, is_minor }) =>
      html`<p class="reason ${is_minor ? "minor" : ""}"><b>${who}</b> (${agents.get(who)}) ${deed}${notes.map((note) => html` <q>${note}</q>`)}</p>`,
  );
}
