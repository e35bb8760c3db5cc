// The fight's screen: the board, the story and the panel.

import { Board } from "../../board/board.js";
import { isSame } from "../../board/picture.js";
import { Story } from "../../board/story.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { headerFor } from "../header.js";
import { focusOn, once, redraw } from "../screen.js";
import { isAbout } from "./choices.js";
import { choicesIn } from "./draft.js";
import { showFriends } from "./friends.js";
import { showHelp } from "./help.js";
import { panelFor } from "./panel.js";
import { showPosse } from "./posse.js";

/** @import { Fight } from "./fight.js" */

const LAST_SECONDS = 10;

export class FightView {
  #board = new Board();
  #story = new Story();
  #showsStory = false; // On a small screen, in the panel's place.
  #tick = 0;
  #settledOn = "";
  #game;

  /**
   * @param {Fight} fight
   * @param {string} game
   */
  constructor(fight, game) {
    this.fight = fight;
    this.#game = game;
  }

  greet() {
    const { attendance, is_over } = this.fight.controls;
    if (!is_over && attendance.some((guest) => !guest.is_here && !guest.is_replaced)) showFriends(this.fight);
  }

  drawing() {
    const { fight } = this;
    const { picture } = fight;
    const when = html`<span class="when">${picture.round ? `Round ${picture.round}` : ""}</span>`;
    const state = [fight.isWatching && "watching", fight.asked && "asked", fight.isOver && "over", this.#showsStory && "shows-story"];
    return html`${headerFor(fight.introduction.title, html`${when}${this.#countdown()}<button @click=${() => showHelp(fight)}>Help</button>`)}
      <main class="fight ${state.filter(Boolean).join(" ")}">
        ${this.#board.element}
        <section class="panel" aria-label="Your choices">${panelFor(fight, picture, this.#game)}</section>
        <p class="tools buttons">${this.#tools()}</p>
        ${this.#story.element}
      </main>`;
  }

  settle() {
    const { asked, playback, picked, picture, agents, isWatching, isOver, isCovered } = this.fight;
    const choices = asked ? choicesIn(asked.menu) : [];
    this.#story.draw(playback.frames, playback.shown, isWatching ? agents : undefined);
    this.#board.draw(picture, {
      step: playback.shown,
      focus: playback.isPlaying ? playback.frames[playback.shown - 1]?.focus : undefined,
      preview: asked?.preview,
      likely: asked?.menu.likely,
      picked,
      inviting: (subject) => choices.some((choice) => isAbout(choice, subject, "")),
      onPick: (subject) => this.#pick(subject),
    });
    const shown = JSON.stringify([asked?.question.id, picked, isOver, isCovered]);
    if (shown === this.#settledOn) return;
    this.#settledOn = shown;
    document.querySelector(".panel .scrolls")?.scrollTo(0, 0);
    focusOn("[data-first]");
  }

  /** @type {(key: string) => void} */
  onKey(key) {
    const { fight } = this;
    if (key === "Escape" && fight.picked) fight.picked = undefined;
    else if (key === "Escape") fight.playback.skip();
    else if (key === "Backspace") fight.asked?.takeBack(-1);
    else return;
    redraw();
  }

  /** @type {(subject: Subject) => void} */
  #pick(subject) {
    const { fight } = this;
    if (!fight.isWatching) fight.playback.skip();
    fight.picked = isSame(fight.picked, subject) ? undefined : subject;
    this.#showsStory = false;
    redraw();
  }

  #tools() {
    const { fight } = this;
    const { introduction, controls, asked } = fight;
    const here = controls.attendance.filter((guest) => guest.is_here).length;
    const attendance = controls.attendance.length > 0 ? ` ${here}/${controls.attendance.length}` : "";
    const toggleStory = once(() => {
      this.#showsStory = !this.#showsStory;
    });
    return [
      introduction.allows_hints && html`<button ?disabled=${!asked || asked.hint !== undefined} @click=${once(() => asked?.askForHint())}>Hint</button>`,
      introduction.allows_undo && html`<button ?disabled=${!controls.can_undo} @click=${once(() => fight.undo())}>Undo${controls.undos_left === null ? "" : ` (${controls.undos_left} left)`}</button>`,
      controls.allies.length > 0 && html`<button @click=${() => showPosse(fight)}>Orders</button>`,
      introduction.invitations.length > 0 && html`<button @click=${() => showFriends(fight)}>Friends${attendance}</button>`,
      !fight.isWatching && html`<button class="narrow-only" aria-pressed=${this.#showsStory} @click=${toggleStory}>Story</button>`,
    ].map((tool) => tool || nothing);
  }

  #countdown() {
    clearTimeout(this.#tick);
    const left = (this.fight.deadline ?? 0) - performance.now();
    if (left <= 0) return nothing;
    this.#tick = setTimeout(redraw, left % 1000);
    const seconds = Math.ceil(left / 1000);
    return html`<span class="countdown ${seconds <= LAST_SECONDS ? "short" : ""}" role="timer">${seconds} s</span>`;
  }
}
