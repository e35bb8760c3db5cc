// The choices, each with its chance and with what it risks for the player's side.

import { term } from "../../board/glossary.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { once, redraw } from "../screen.js";
import { choicesIn, isSameChoice } from "./draft.js";

/** @import { Draft } from "./draft.js" */
/** @import { Fight } from "./fight.js" */

const MOST_RISKS = 2; // On one line. The board shows them all.
const MORE = "more choices";
const LEVELS = ["grave", "hurt", "slight"];

// One that names nobody and nothing is about the player himself.
/** @type {(choice: Choice, subject: Subject, actor: string) => boolean} */
export function isAbout({ deed: { action } }, { kind, name }, actor) {
  if (kind !== "figure") return action[kind] === name;
  return name === actor ? !(action.target || action.ally || action.zone || action.prop) : action.target === name || action.ally === name;
}

// The gist is left out if it is only the chance again, or a prop's detail in brief.
/** @type {(choice: Choice) => string} */
export function aboutOf({ gist, detail, chance, deed }) {
  const isRepeated = gist === chance || (deed.action.prop && detail);
  return [isRepeated ? "" : gist, detail].filter(Boolean).join("; ");
}

/** @type {(choice: Choice, draft: Draft, picture: Picture) => Drawing} */
function risksOf({ forecast }, draft, picture) {
  if (!forecast) return html`${draft.isForecast ? "" : "…"}`;
  const worst = forecast.risks.toSorted((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
  const lines = worst.slice(0, MOST_RISKS).map(({ name, level, hurt, falls }) => {
    const isMe = name === draft.question.actor;
    const who = isMe ? "you" : picture.cards.find((card) => card.name === name)?.short_name;
    return html`<span class=${level}>${who} ${level === "grave" ? `${isMe ? "fall" : "falls"} ${falls}` : `${isMe ? "are" : "is"} hurt ${hurt}`}</span>`;
  });
  const loses = forecast.loses ? html`<span class="grave">fight lost ${forecast.loses}</span>` : nothing;
  return worst.length > 0 || forecast.loses ? html`${loses}${lines}` : html`<span class="slight">none seen</span>`;
}

// A turn is committed once it is put together. Anything else is answered by a click, or by a second tap.
/** @type {(choice: Choice, fight: Fight, draft: Draft, event: PointerEvent) => void} */
function choose(choice, fight, draft, event) {
  if (draft.isWaiting || draft.isSent) return;
  const isAgain = isSameChoice(draft.action, choice);
  draft.add(choice);
  if (choice.is_extra) fight.picked = undefined;
  else if (isAgain || !(draft.isATurn || event.pointerType === "touch")) draft.commit();
}

/** @type {(choice: Choice, fight: Fight, draft: Draft, picture: Picture) => Drawing} */
function rowFor(choice, fight, draft, picture) {
  /** @type {(pointed?: Choice) => void} */
  const pointAt = (pointed) => {
    if (draft.pointed === pointed) return;
    draft.pointed = pointed;
    queueMicrotask(redraw); // A row that loses the focus may be in the middle of being drawn.
  };
  const about = aboutOf(choice);
  const figure = choice.is_extra ? html`<b class="cost">${choice.scramble_cost}</b>` : choice.chance;
  return html`<button class="choice ${choice.is_extra ? "extra" : "action"}" aria-pressed=${isSameChoice(draft.action, choice)} ?data-first=${!choice.is_extra || fight.picked}
      @click=${once((event) => choose(choice, fight, draft, event))}
      @pointermove=${(/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && event.movementX + event.movementY !== 0 && pointAt(choice)}
      @pointerleave=${() => pointAt()} @focus=${() => pointAt(choice)} @blur=${() => pointAt()}>
    <span class="what"><b>${choice.label}</b>${about ? html`<small>${about}</small>` : nothing}</span>
    <span class="figure-of-choice">${figure}</span>
    ${draft.isATurn ? html`<span class="risks">${risksOf(choice, draft, picture)}</span>` : nothing}
  </button>`;
}

/** @type {(group: Group, isFirst: boolean, fight: Fight, draft: Draft, picture: Picture) => Drawing} */
function groupFor({ label, gist, choices }, isFirst, fight, draft, picture) {
  const rows = () => choices.map((choice) => rowFor(choice, fight, draft, picture));
  if (choices.length === 1) return html`${rows()}`;
  const isOpen = draft.unfolded.get(label) ?? (isFirst || !draft.isATurn || choices.some((choice) => isSameChoice(draft.action, choice)));
  return html`<button class="fold" aria-expanded=${isOpen} @click=${once(() => draft.unfolded.set(label, !isOpen))}><b>${label}…</b> <small>${gist}</small></button>
    ${isOpen ? html`<div class="folded">${rows()}</div>` : nothing}`;
}

/** @type {(fight: Fight, draft: Draft, picture: Picture) => Drawing} */
export function choicesFor(fight, draft, picture) {
  const { picked } = fight;
  const about = choicesIn(draft.menu).filter((choice) => picked && isAbout(choice, picked, draft.question.actor));
  const all = picked ? about.map((choice) => ({ label: "", gist: "", choices: [choice], leads: true })) : draft.menu.groups;
  if (all.length === 0) return nothing;
  const showsAll = draft.unfolded.get(MORE) ?? false;
  const groups = all.filter((group) => showsAll || group.leads || group.choices.some((choice) => isSameChoice(draft.action, choice)));
  const others = all.filter((group) => !group.leads).map((group) => group.label);
  const more = html`<button class="fold more" aria-expanded=${showsAll} @click=${once(() => draft.unfolded.set(MORE, !showsAll))}>
    <b>${showsAll ? "Fewer choices" : "More choices"}</b> <small>${showsAll ? "" : others.join(", ")}</small></button>`;
  const [extras, actions] = [true, false].map((isExtra) => groups.filter((group) => group.choices[0].is_extra === isExtra));
  const risk = draft.isATurn ? html`<span>${term("Risk", "forecasts")}</span>` : nothing;
  const hasChances = actions.some((group) => group.choices.some((choice) => choice.chance));
  const actionRows = html`${draft.isATurn || hasChances ? html`<p class="headings"><span>${draft.isATurn ? "Your action" : "Choice"}</span><span>${hasChances ? term("Hits", "attacks") : nothing}</span>${risk}</p>` : nothing}
    ${actions.map((group, nth) => groupFor(group, nth === 0, fight, draft, picture))}`;
  const extraRows = html`<p class="headings"><span>${term("Extras", "order")}<span class="wide-only">, bought first</span></span><span>Cost</span>${risk}</p>
    ${extras.map((group) => groupFor(group, false, fight, draft, picture))}`;
  return html`<div class="choices ${draft.isATurn ? "of-a-turn" : ""}" aria-busy=${draft.isWaiting || draft.isSent}>
    ${extras.length > 0 ? html`<div class="extras">${extraRows}</div>` : nothing}${actions.length > 0 ? actionRows : nothing}${others.length > 0 ? more : nothing}
  </div>`;
}
