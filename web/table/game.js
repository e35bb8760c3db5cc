// A game is a fight, or a ride that goes from page to page and from fight to fight.

import { html } from "../vendor/lit-html.js";
import { Fight } from "./fight/fight.js";
import { FightView } from "./fight/view.js";
import { headerFor } from "./header.js";
import { RideView } from "./ride/ride.js";
import { closeDialog, redraw, say } from "./screen.js";
import { Socket } from "./socket.js";

export class GameView {
  /** @type {FightView | RideView | undefined} */
  #inner;
  #words = "Saddling up…";
  #isLost = false;
  #game;
  #socket;

  /** @param {string} game */
  constructor(game) {
    this.#game = game;
    this.#socket = new Socket(
      game,
      (update) => this.#take(update),
      () => this.#lose(),
    );
  }

  drawing() {
    return this.#inner?.drawing() ?? html`${headerFor("sixgun")}<main class="message"><p>${this.#words}</p></main>`;
  }

  settle() {
    if (this.#inner instanceof FightView) this.#inner.settle();
  }

  /** @type {(key: string) => void} */
  onKey(key) {
    if (this.#inner instanceof FightView) this.#inner.onKey(key);
  }

  close() {
    this.#socket.close();
    this.#turnTo(undefined);
  }

  #lose() {
    this.#isLost = true;
    say("The connection is lost. Nothing else is: this page will carry on when it is back.", true);
  }

  /** @type {(inner: FightView | RideView | undefined) => void} */
  #turnTo(inner) {
    if (this.#inner instanceof FightView) this.#inner.fight.close();
    this.#inner = inner;
    closeDialog();
  }

  /** @type {(update: Update) => void} */
  #take(update) {
    const [inner, { send }] = [this.#inner, this.#socket];
    if (this.#isLost) say("");
    if (update.type === "refusal" && update.is_final) {
      this.#words = update.text;
      this.close();
    } else if (update.type === "ride") {
      if (inner instanceof RideView && inner.isAt(update)) inner.take(update, this.#isLost);
      else this.#turnTo(new RideView(update, send));
    } else if (inner instanceof FightView) {
      inner.fight.take(update);
    } else if (update.type === "fight" && update.introduction) {
      const view = new FightView(new Fight(update, update.introduction, send), this.#game);
      this.#turnTo(view);
      view.greet();
    }
    if (update.type === "refusal" && !update.is_final) say(update.text);
    this.#isLost = false;
    redraw();
  }
}
