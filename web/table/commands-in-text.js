// The game's words put a command, or the name of a choice, between backticks.

import { html } from "../vendor/lit-html.js";

/** @type {(text: string) => (Drawing | string)[]} */
export const withCommands = (text) => text.split(/`([^`]+)`/).map((part, nth) => (nth % 2 ? html`<code>${part}</code>` : part));
