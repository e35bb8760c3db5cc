// The game's words explain themselves: each is a button that opens its part of the rules.

import { html } from "../vendor/lit-html.js";
import { Dialog } from "./dialog.js";

/** @type {Topic[]} */
let topics = [];
let pattern = /$^/;
const dialog = new Dialog();

/** @type {(glossary: Topic[]) => void} */
export function learnTerms(glossary) {
  topics = glossary;
  const words = glossary.flatMap((topic) => topic.words).sort((a, b) => b.length - a.length);
  pattern = new RegExp(`\\b(${words.join("|")})\\b`);
}

/** @type {(name?: string) => void} */
export function showRules(name) {
  const topic = topics.find((it) => it.name === name) ?? topics[0];
  const tabs = topics.map((it) => html`<button aria-pressed=${it === topic} @click=${() => showRules(it.name)}>${it.name}</button>`);
  const paragraphs = topic.paragraphs.map((text) => html`<p>${text}</p>`);
  dialog.show(`Rules: ${topic.name}`, html`${paragraphs}<nav class="buttons topics" aria-label="Other rules">${tabs}</nav>`);
}

/** @type {(words: string, topic: string) => Drawing} */
export const term = (words, topic) => html`<button class="term" title="What does this mean?" @click=${() => showRules(topic)}>${words}</button>`;

// Only the first word of each topic is marked.
/** @type {(text: string) => (Drawing | string)[]} */
export function explained(text) {
  const marked = new Set();
  return text.split(pattern).map((part, nth) => {
    const topic = nth % 2 === 1 && topics.find((it) => it.words.includes(part));
    if (!topic || marked.has(topic)) return part;
    marked.add(topic);
    return term(part, topic.name);
  });
}
