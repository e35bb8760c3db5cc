// How to win, how to read the board, and the player's preferences.

import { showRules } from "../../board/glossary.js";
import { boardKey } from "../../board/key.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { prefer, preferenceOf } from "../preferences.js";
import { once, openDialog } from "../screen.js";
import { PACES } from "./playback.js";

/** @import { Fight } from "./fight.js" */

/** @type {(fight: Fight, label: string, name: "pace" | "questions", values: string[]) => Drawing} */
function preferenceFor(fight, label, name, values) {
  /** @type {(value: string) => unknown} */
  const set = (value) =>
    once(() => {
      prefer(name, value);
      fight.sendPreferences();
      fight.playback.play();
    });
  const buttons = values.map((value) => html`<button aria-pressed=${preferenceOf(name) === value} @click=${set(value)}>${value}</button>`);
  return html`<p class="buttons" role="group" aria-label=${label}><b>${label}</b>${buttons}</p>`;
}

/** @type {(fight: Fight) => void} */
export function showHelp(fight) {
  const { goal, carry_on, sides } = fight.introduction;
  openDialog("Help", () => html`
    <p class="buttons"><b>${goal}</b><button @click=${() => showRules()}>The rules</button></p>
    ${preferenceFor(fight, "Pace", "pace", Object.keys(PACES))}
    ${sides.length > 0 ? preferenceFor(fight, "Ask me questions", "questions", ["that matter", "all"]) : nothing}
    <h3>The board</h3>${boardKey}
    <h3>The keyboard</h3>
    <p><kbd>Tab</kbd> goes from choice to choice. <kbd>Enter</kbd> picks one, and <kbd>Enter</kbd> again commits it. <kbd>Backspace</kbd> takes a part back, and <kbd>Escape</kbd> skips what is playing.</p>
    ${carry_on ? html`<h3>At a terminal</h3><p>Close this page, and carry on with <code>${carry_on}</code></p>` : nothing}`);
}
