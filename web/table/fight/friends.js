// The host's list of links, and of who has come.

import { html, nothing } from "../../vendor/lit-html.js";
import { once, openDialog, say } from "../screen.js";

/** @import { Fight } from "./fight.js" */

// The clipboard is not on offer to a page on plain HTTP, and the link is then only selected.
/** @type {(event: Event) => Promise<void>} */
async function copy({ target }) {
  const input = /** @type {HTMLInputElement} */ (/** @type {Element} */ (target).parentElement?.querySelector("input"));
  input.select();
  await navigator.clipboard?.writeText(input.value).then(() => say("The link is copied."));
}

/** @type {(fight: Fight, invitation: Invitation, place: number) => Drawing} */
function invitationFor(fight, { seats, link, qr_code }, place) {
  const who = seats.join(", ") || "Spectators";
  const guest = fight.controls.attendance.at(place);
  const state = guest?.is_replaced ? "played by an NPC" : guest?.is_here ? "here" : "not here";
  const others = fight.controls.attendance.filter((it) => it !== guest && !it.is_replaced).length + fight.controls.seats.length;
  const handOver = others > 0 ? "Hand the seat to an NPC" : "Let NPCs finish the fight";
  const reseat = once(() => fight.send({ type: "reseat", seats, by_hand: guest?.is_replaced ?? true }));
  return html`<section class="invitation">
    <div>
      <h3>${who} ${guest ? html`<span class="label" role="status">${state}</span>` : nothing}</h3>
      <p class="link"><input readonly aria-label="The link for ${who}" .value=${link}><button @click=${copy}>Copy</button></p>
      ${guest && !fight.controls.is_over ? html`<button @click=${reseat}>${guest.is_replaced ? "Give the seat back" : handOver}</button>` : nothing}
    </div>
    ${qr_code ? html`<img src=${qr_code} alt="A QR code of the link for ${who}" width="132" height="132">` : nothing}
  </section>`;
}

/** @type {(fight: Fight) => void} */
export function showFriends(fight) {
  const { invitations } = fight.introduction;
  const onlyHere = html`<p class="hint">These links work only on this machine. Stop the server and run <code>sixgun serve --host 0.0.0.0</code> to let in friends on your network. This game will still be here.</p>`;
  openDialog("Friends", () => html`<p>Send each friend his own link. Whoever has a link has its seat. Any countdown begins once they have all come.</p>
    ${invitations[0].qr_code ? nothing : onlyHere}${invitations.map((invitation, place) => invitationFor(fight, invitation, place))}`);
}
