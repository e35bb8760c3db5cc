// The turn as it is put together, any hint, and the button that commits it.

import { explained } from "../../board/glossary.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { once } from "../screen.js";
import { aboutOf } from "./choices.js";

/** @import { Draft } from "./draft.js" */

/** @type {(draft: Draft) => Drawing} */
export function hintFor(draft) {
  const { hint } = draft;
  if (hint === undefined) return nothing;
  if (hint === "coming") return html`<p class="hint" role="status">Thinking it over…</p>`;
  const use = html`<button @click=${once(() => draft.follow(hint))}>Line it up</button>`;
  return html`<p class="hint" role="status"><b>Hint:</b> ${explained(hint.words)} ${draft.isATurn ? use : nothing}</p>`;
}

/** @type {(draft: Draft) => Drawing} */
export function trayFor(draft) {
  if (!draft.isATurn && !draft.action) return nothing;
  const parts = draft.parts.map(
    (part, place) => html`<li>
      <button class="part" aria-label="Take back: ${part.label}" title="Take it back" @click=${once(() => draft.takeBack(place))}>
        ${part.label}${part.scramble_cost ? html` <b class="cost">${part.scramble_cost}</b>` : nothing} <span aria-hidden="true">×</span>
      </button>
    </li>`,
  );
  const prompt = draft.extras.length > 0 ? "Now pick your action." : "Pick a choice, or something on the board.";
  const last = draft.action ?? draft.extras.at(-1);
  const about = last && [aboutOf(last), last.forecast && `for you, ${last.forecast.words}`].filter(Boolean).join("; ");
  return html`<div class="tray">
    ${about ? html`<p class="label">${explained(about)}</p>` : nothing}
    <ol aria-label="Your turn so far">${parts}${draft.action ? nothing : html`<li class="label">${prompt}</li>`}</ol>
    <button id="commit" class=${draft.action ? "primary" : ""} ?disabled=${draft.parts.length === 0 || draft.isWaiting || draft.isSent} @click=${once(() => draft.commit())}>${draft.action || draft.extras.length === 0 ? "Commit" : "Only these"}</button>
  </div>`;
}
