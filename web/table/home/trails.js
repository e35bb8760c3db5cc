// A trail's poster, the choice of a rider, and the book of finished rides.

import { gallows, jail, waterTower } from "../../board/art/buildings.js";
import { camp, desert, horses, mesa } from "../../board/art/country.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { sceneOf } from "../scene.js";
import { once, openDialog } from "../screen.js";
import { begin } from "./requests.js";

/** @type {(legend: string, name: string, listings: Unlockable[], usual: string) => Drawing} */
function radiosFor(legend, name, listings, usual) {
  const radios = listings.map(
    (it) => html`<label class="radio"><input type="radio" name=${name} value=${it.name} .checked=${it.name === usual} ?disabled=${Boolean(it.needs)}><span><b>${it.name}</b>${it.needs ? html` <em>needs ${it.needs}</em>` : nothing}<small>${it.description}</small></span></label>`,
  );
  return listings.length > 1 ? html`<fieldset><legend>${legend}</legend>${radios}</fieldset>` : nothing;
}

/** @type {(trail: ListedTrail) => void} */
function showRiders(trail) {
  /** @type {(event: SubmitEvent) => void} */
  const submit = (event) => {
    event.preventDefault();
    begin({ type: "ride", trail: trail.name, ...Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (event.target))) });
  };
  const form = html`<form @submit=${submit}>
    ${radiosFor("Who rides?", "character", trail.characters, trail.characters.find((it) => !it.needs)?.name ?? "")}
    ${radiosFor("How hard?", "difficulty", trail.difficulties, trail.default_difficulty)}
    <button class="primary">Saddle up</button>
  </form>`;
  openDialog(trail.title, () => form);
}

/** @type {(trail: ListedTrail) => void} */
function showRecords({ title, records: [headings, ...rows], footnotes, endings_found }) {
  const table = html`<table>
    <thead><tr>${headings.map((heading) => html`<th>${heading || "Place"}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
  </table>`;
  openDialog(`${title}: records`, () => html`<div class="records" tabindex="0">${table}</div>${[...footnotes, endings_found].map((text) => html`<p>${text}</p>`)}`);
}

/** @type {(trail: ListedTrail) => (event: PointerEvent) => void} */
export function newRideOn(trail) {
  const hasAChoice = trail.characters.length > 1 || trail.difficulties.length > 1;
  return hasAChoice ? () => showRiders(trail) : once(() => begin({ type: "ride", trail: trail.name }));
}

/** @type {(trail: ListedTrail) => Parameters<typeof sceneOf>[0]} */
function placesOn(trail) {
  if (trail.is_for_practice) return [desert, horses, waterTower];
  return trail.is_a_hunt ? [mesa, horses, jail] : [camp, mesa, gallows];
}

/** @type {(trail: ListedTrail) => Drawing} */
export function trailFor(trail) {
  const daily = html`<button title="Everybody gets the same map today" @click=${once(() => begin({ type: "ride", trail: trail.name, is_daily: true }))}>Today's ride</button>`;
  return html`<li class="poster">
    ${sceneOf(placesOn(trail))}
    <h3>${trail.title}</h3><p class="about">${trail.description}</p>
    <p class="buttons">
      <button class="primary" aria-label="New ride: ${trail.title}" @click=${newRideOn(trail)}>New ride</button>
      ${trail.is_a_hunt ? daily : nothing}
      ${trail.records.length > 0 ? html`<button @click=${() => showRecords(trail)}>Records</button>` : nothing}
    </p>
  </li>`;
}
