// A ride between its fights: a page to read, and the ways to choose from.

import { saloon, store, waterTower } from "../../board/art/buildings.js";
import { camp, desert, horses, mesa, rocks } from "../../board/art/country.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { withCommands } from "../commands-in-text.js";
import { headerFor } from "../header.js";
import { sceneOf } from "../scene.js";
import { focusOn, once, openDialog } from "../screen.js";
import { mapFor } from "./map.js";

const SCENES = {
  camp: [horses, camp, desert],
  choice: [desert, horses, rocks],
  fight: [rocks, mesa, desert],
  after: [desert, horses, camp],
  town: [waterTower, saloon, store],
  over: [mesa, horses, desert],
};
// A way's detail may begin with its price, and with the style of play that it suits.
const LEAD = /^(?:(\$\d+)(?:; |$))?(?:\[(.+?)\] )?/;

/** @type {(line: RideUpdate["lines"][0]) => Drawing} */
const lineFor = ({ text, tone }) => (tone === "heading" ? html`<h2>${text}</h2>` : html`<p class=${tone === "change" ? tone : ""}>${withCommands(text)}</p>`);

export class RideView {
  /** @type {number | undefined} */
  #picked;
  /** @type {number | undefined} */
  #taken;
  #page;
  #send;

  /**
   * @param {RideUpdate} page
   * @param {Send} send
   */
  constructor(page, send) {
    this.#page = page;
    this.#send = send;
    scrollTo(0, 0);
    queueMicrotask(() => focusOn("[data-first]"));
  }

  /** @type {(page: RideUpdate) => boolean} */
  isAt(page) {
    return page.step === this.#page.step;
  }

  // The same page comes again with its odds, and after a lost connection.
  /** @type {(page: RideUpdate, wasLost: boolean) => void} */
  take(page, wasLost) {
    this.#page = page;
    if (wasLost && this.#taken !== undefined) this.#go(this.#taken);
  }

  drawing() {
    const { title, rider, phase, standing, lines, map, ways, sheet } = this.#page;
    const showSheet = () => openDialog(rider, () => html`${sheet.map((line) => html`<p>${line}</p>`)}`);
    return html`${headerFor(title, sheet.length > 0 ? html`<button @click=${showSheet}>Your rider</button>` : nothing)}
      <main class="ride" data-step=${this.#page.step}>
        <ul class="tallies" aria-label="How you stand">${standing.map((part) => html`<li>${part}</li>`)}</ul>
        ${map ? nothing : sceneOf(SCENES[phase])}
        <div class="page">${lines.map(lineFor)}</div>
        <ol class="ways" aria-busy=${this.#taken !== undefined}>${ways.map((way, number) => this.#wayFor(way, number))}</ol>
        ${map ? mapFor(map, this.#picked, (way) => this.#pick(way)) : nothing}
        ${phase === "over" ? html`<a class="button primary" data-first href="#">Home</a>` : nothing}
      </main>`;
  }

  /** @type {(way: Way, number: number) => Drawing} */
  #wayFor({ label, detail, lacking, odds }, number) {
    const [lead = "", price, style] = LEAD.exec(detail) ?? [];
    const isPicked = number === (this.#taken ?? this.#picked);
    return html`<li><button class="way ${isPicked ? "picked" : ""}" ?disabled=${lacking.length > 0} ?data-first=${lacking.length === 0} @click=${once(() => this.#taken === undefined && this.#go(number))}>
      <b>${this.#page.map ? html`<span class="number">${number + 1}</span>` : nothing}${label}</b>
      ${lead ? html`<span class="buttons">${price ? html`<b class="price">${price}</b>` : nothing}${style ? html`<span class="chip neutral">${style}</span>` : nothing}</span>` : nothing}
      ${detail ? html`<span>${detail.slice(lead.length)}</span>` : nothing}
      ${odds ? html`<span class="odds">To win: ${odds}</span>` : nothing}
      ${lacking.length > 0 ? html`<span class="label">You need ${lacking.join(" and ")}.</span>` : nothing}
    </button></li>`;
  }

  // On the map, the first click shows which way leads there, and the second takes it.
  /** @type {(way: number) => void} */
  #pick(way) {
    if (way === this.#picked && this.#taken === undefined) this.#go(way);
    this.#picked = way;
  }

  /** @type {(way: number) => void} */
  #go(way) {
    this.#taken = way;
    this.#send({ type: "way", step: this.#page.step, way });
  }
}
