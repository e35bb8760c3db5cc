// The panel beside the board: the question, or the wait for one, or how the fight ended.

import { cardFor, closerLook } from "../../board/cards.js";
import { explained } from "../../board/glossary.js";
import { peopleIn } from "../../board/picture.js";
import { standingFor } from "../../board/standing.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { withCommands } from "../commands-in-text.js";
import { once } from "../screen.js";
import { choicesFor } from "./choices.js";
import { hintFor, trayFor } from "./tray.js";

/** @import { Draft } from "./draft.js" */
/** @import { Fight } from "./fight.js" */

// What can be done with the thing that he has picked comes before its card.
/** @type {(fight: Fight, picture: Picture, choices?: Drawing) => Drawing} */
function lookFor(fight, picture, choices = nothing) {
  if (!fight.picked) return choices;
  const putDown = once(() => {
    fight.picked = undefined;
  });
  return html`<div class="picked-name buttons"><h3>${fight.picked.name}</h3><button @click=${putDown}>${fight.asked ? "All choices" : "Close"}</button></div>
    ${choices}<div class="look">${closerLook(fight.picked, picture, fight.agents)}</div>`;
}

// What the fight is about, for as long as he may be new to it.
/** @type {(fight: Fight, picture: Picture) => Drawing} */
function premiseOf({ playback, introduction, controls }, picture) {
  if (picture.round > 1) return nothing;
  const description = playback.frames[0]?.words?.find((passage) => passage.tone === "plain");
  const role = controls.seats.length > 0 ? `You play ${controls.seats.join(", ")}. ${introduction.goal}` : "";
  return html`<div class="premise"><p>${description?.text}</p><p><b>${role}</b></p><p>${explained(introduction.other_rules)}</p></div>`;
}

/** @type {(fight: Fight, draft: Draft, picture: Picture) => Drawing} */
function questionFor(fight, draft, picture) {
  const me = peopleIn(picture).find((person) => person.name === draft.question.actor);
  const cost = draft.extras.reduce((sum, extra) => sum + extra.scramble_cost, 0);
  const card = me && !fight.picked ? html`<div class="own">${cardFor({ ...me, scramble: me.scramble && me.scramble - cost }, picture, false)}</div>` : nothing;
  return html`<div class="scrolls" data-question=${draft.question.id}>
      <h2 class="question">${explained(draft.menu.question)}</h2>
      ${hintFor(draft)}${lookFor(fight, picture, choicesFor(fight, draft, picture))}${premiseOf(fight, picture)}
    </div>
    ${draft.menu.likely_words ? html`<p class="likely-words">${draft.menu.likely_words}</p>` : nothing}
    ${card}${trayFor(draft)}`;
}

/** @type {(fight: Fight, draft: Draft) => Drawing} */
function coverFor(fight, { question }) {
  const uncover = once(() => {
    fight.sideAtTheScreen = question.side;
  });
  return html`<h2>Pass the screen to ${question.actor}</h2><p>The other side should look away.</p>
    <button class="primary" data-first @click=${uncover}>Show the question</button>`;
}

/** @type {(fight: Fight) => Drawing} */
function playingFor({ playback, isWatching }) {
  const skip = html`<button id="skip" @click=${once(() => playback.skip())} title="Escape">${isWatching ? "To the end" : "Skip"}</button>`;
  if (!isWatching) return skip;
  return html`<p class="buttons">
    <button class="primary" data-first @click=${once(() => playback.pauseOrPlay())}>${playback.isPaused ? "Play" : "Pause"}</button>
    <button @click=${once(() => playback.step())}>Step</button>${skip}
  </p>`;
}

/** @type {(sides: string[], winner: string | null) => string} */
function verdictOf(sides, winner) {
  if (!winner) return "Nobody won";
  if (sides.length !== 1) return `Winner: ${winner}`;
  return sides[0] === winner ? "You won" : "You lost";
}

/** @type {(fight: Fight, picture: Picture, game: string) => Drawing} */
function endingFor(fight, picture, game) {
  const { introduction, review, controls } = fight;
  const passages = review?.passages.map((passage) => html`<p class=${passage.tone}>${withCommands(passage.text).map((part) => (typeof part === "string" ? explained(part) : part))}</p>`);
  const onward = introduction.is_in_a_ride
    ? html`<button class="primary" data-first @click=${once(() => fight.send({ type: "ride_on" }))}>Ride on</button>`
    : html`<a class="button primary" data-first href="#">Home</a><a class="button" href="replay/${game}" target="_blank">Replay</a>`;
  const goBack = html`<button @click=${once(() => fight.undo(true))}>Go back to that choice</button>`;
  return html`<h2 class="verdict">${verdictOf(introduction.sides, picture.winner)}</h2>
    ${standingFor(picture)}
    <p class="buttons">${introduction.is_the_hosts ? onward : nothing}</p>
    ${introduction.sides.length > 0 ? html`<div class="review" role="status">${passages ?? html`<p class="label">Looking back over the fight…</p>`}</div>` : nothing}
    ${review?.has_a_mistake && controls.can_undo ? goBack : nothing}`;
}

/** @type {(fight: Fight) => Drawing} */
function waitingFor({ introduction, controls, lastAnswer }) {
  if (introduction.sides.length === 0) return html`<p class="waiting">You are watching. You see only what every side knows.</p>`;
  if (controls.seats.length === 0) return html`<p class="waiting">An NPC has your seat. The host can give it back.</p>`;
  const chosen = lastAnswer.length > 0 ? html`<p>Your last choice: <b>${lastAnswer.map((part) => part.label).join(", then ")}</b>.</p>` : nothing;
  return html`${chosen}<p class="waiting">Waiting for the others…</p>`;
}

/** @type {(fight: Fight, picture: Picture, game: string) => Drawing} */
export function panelFor(fight, picture, game) {
  const { asked, draft } = fight;
  if (asked) return questionFor(fight, asked, picture);
  let state = waitingFor(fight);
  if (fight.playback.isPlaying || (fight.isWatching && !fight.isOver)) state = playingFor(fight);
  else if (fight.isOver) state = endingFor(fight, picture, game);
  else if (draft) state = coverFor(fight, draft);
  return html`<div class="scrolls between" tabindex="0" role="group" aria-label="How things stand">${lookFor(fight, picture)}${state}${fight.playback.isPlaying || fight.isOver ? nothing : premiseOf(fight, picture)}</div>`;
}
