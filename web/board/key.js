// What the board's marks mean.

import { html, svg } from "../vendor/lit-html.js";

/** @type {(kind: string) => Drawing} */
const arrow = (kind) => html`<svg class="sample" aria-hidden="true">${svg`<g class="arrow ${kind}"><path class="shaft" d="M2 10H32"/><path class="head" d="M44 10L31 3V17z"/></g>`}</svg>`;

/** @type {[Drawing, string][]} */
const MARKS = [
  [arrow("hostile side-1"), "An attack or a trick that has been declared, in the colour of its side."],
  [arrow("hostile after-me"), "One that is aimed at you."],
  [arrow("move side-0"), "A move that has been declared."],
  [arrow("watch side-1"), "A gun that is held on a zone."],
  [arrow("hostile side-1 likely"), "What an enemy who has yet to choose will likely do, going by his habit."],
  [arrow("hostile planned"), "What you are thinking of doing."],
  [html`<i class="vigour sample"></i>`, "How much fight is left in a man. It turns red as he comes near to falling."],
  [html`<span class="place sample">2</span>`, "His place in this round. The first acts first."],
  [html`<b class="cover">1</b>`, "A zone's cover. A man stands behind a barrel in cover 1, and behind a wall in cover 2."],
  [html`<span class="sample road-sample"></span>`, "A road joins two zones. A red dotted line is a way that is shut."],
];

export const boardKey = html`<dl class="key">${MARKS.map(([mark, meaning]) => html`<dt>${mark}</dt><dd>${meaning}</dd>`)}</dl>
  <p>Pick a man, a zone or a prop for a closer look. A word with a dotted line under it explains itself.</p>`;
