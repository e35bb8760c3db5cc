// The game's words put a terminal's command between backticks.

import { html } from "../vendor/lit-html.js";

/** @type {(text: string) => (Drawing | string)[]} */
export const withCommands = (text) => text.split(/`(sixgun[^`]*)`/).map((part, nth) => (nth % 2 ? html`<code>${part}</code>` : part));
