// What the fight is about, each objective with its clock, and what is still to come.

import { html, nothing } from "../vendor/lit-html.js";
import { colourOf } from "./picture.js";

const MOST_PIPS = 10;

/** @type {(objective: ShownObjective["objective"]) => Drawing} */
function clockOf({ rounds = 0, progress = 0, status = "open" }) {
  const pips = Array.from({ length: rounds <= MOST_PIPS ? rounds : 0 }, (_, nth) => html`<i class=${nth < progress ? "pip full" : "pip"}></i>`);
  return html`${rounds ? html` <span class="clock">${pips} ${progress}/${rounds}</span>` : nothing}${status === "open" ? nothing : html` <b>${status}</b>`}`;
}

/** @type {(picture: Picture) => Drawing} */
export function objectivesFor(picture) {
  const objectives = picture.objectives.map(
    ({ objective, words }) => html`<li class="objective ${colourOf(picture, objective.side)} ${objective.status ?? "open"}">${words}${clockOf(objective)}</li>`,
  );
  const toCome = picture.triggers.map(({ words }) => html`<li class="to-come">${words}</li>`);
  return objectives.length + toCome.length > 0 ? html`<ul class="objectives" aria-label="Objectives, and what is to come" tabindex="0">${objectives}${toCome}</ul>` : nothing;
}
