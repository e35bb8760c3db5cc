// The story so far. Each frame's lines are drawn once, since a long fight has thousands.

import { html, nothing, render } from "../vendor/lit-html.js";
import { explained } from "./glossary.js";
import { reasonsFor, rollsFor } from "./telling.js";

/** @type {(item: HTMLElement, frame: Frame, agents: Map<string, string>, showsDice: boolean) => void} */
function drawEntry(item, frame, agents, showsDice) {
  const { words = [], rolls = [], reasons = [] } = frame;
  const sums = words.filter((passage) => passage.dice);
  /** @type {(event: Event) => void} */
  const toggle = (event) => {
    event.stopPropagation();
    drawEntry(item, frame, agents, !showsDice);
  };
  const button = html` <button class="term dice-button" aria-expanded=${showsDice} @click=${toggle}>dice</button>`;
  const lines = words.map((passage) => html`<p class=${passage.tone}>${explained(passage.text)}${passage === sums[0] ? button : nothing}</p>`);
  const dice = html`<div class="dice">${rollsFor(rolls)}${sums.map((passage) => html`<p class="sum">${explained(passage.dice)}</p>`)}</div>`;
  render(html`${lines}${showsDice ? dice : nothing}${reasonsFor(reasons, agents)}`, item);
}

export class Story {
  element = Object.assign(document.createElement("section"), { className: "story", ariaLabel: "The story so far", tabIndex: 0 });
  #list = this.element.appendChild(document.createElement("ol"));
  /** @type {Frame[]} */
  #frames = [];

  // With `agents`, each line has the reasons that they gave for it.
  /** @type {(frames: Frame[], count: number, agents?: Map<string, string>) => void} */
  draw(frames, count, agents) {
    const list = this.#list;
    if (frames !== this.#frames) list.replaceChildren();
    this.#frames = frames;
    const written = list.childElementCount;
    for (let step = written; step > count; step--) list.lastElementChild?.remove();
    for (let step = written; step < count; step++) {
      const item = list.appendChild(document.createElement("li"));
      item.dataset.step = String(step);
      drawEntry(item, agents ? frames[step] : { ...frames[step], reasons: [] }, agents ?? new Map(), false);
    }
    if (written !== count) this.element.scrollTop = 0; // It is laid out from its end.
  }
}
