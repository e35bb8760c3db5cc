// The bar across the top of a game.

import { html, nothing } from "../vendor/lit-html.js";
import { isTheHost } from "./screen.js";

/** @type {(title: string, rest?: Drawing) => Drawing} */
export function headerFor(title, rest = nothing) {
  document.title = title === "sixgun" ? title : `${title} · sixgun`;
  const home = html`<a class="button" href="#" aria-label="Home">‹<span class="wide-only">&nbsp;Home</span></a>`;
  return html`<header class="bar">${isTheHost ? home : nothing}<h1>${title}</h1>${rest}</header>`;
}
