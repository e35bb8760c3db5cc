// Orders for the player's allies.

import { html } from "../../vendor/lit-html.js";
import { once, openDialog } from "../screen.js";

/** @import { Fight } from "./fight.js" */

/** @type {(fight: Fight, ally: Ally) => Drawing} */
function ordersFor(fight, { name, is_played, order }) {
  /** @type {(byHand: boolean) => unknown} */
  const reseat = (byHand) => once(() => fight.send({ type: "reseat", seats: [name], by_hand: byHand }));
  const orders = fight.controls.orders.map(
    ({ verb, subject, gist }) => html`<button title=${gist} @click=${once(() => fight.send({ type: "order", who: name, verb, subject }))}>${verb} ${subject || "where he is"}</button>`,
  );
  const state = is_played ? "is played by you" : order ? `is ordered to ${order}` : "has no order";
  return html`<section class="ally">
    <h3>${name} <span class="label" role="status">${state}</span></h3>
    <p class="buttons">${orders}<button @click=${reseat(false)}>no order</button><button @click=${reseat(true)}>play this one myself</button></p>
  </section>`;
}

/** @type {(fight: Fight) => void} */
export function showPosse(fight) {
  openDialog("Orders", () => html`<p>An order costs nothing, and holds from his next choice. Before your own first turn, it holds from the start of round 1.</p>${fight.controls.allies.map((ally) => ordersFor(fight, ally))}`);
}
