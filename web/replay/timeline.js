// What is drawn along the timeline: the chances of winning, the rounds, the falls and the mistakes.

import { clamp, colourOf } from "../board/picture.js";
import { html, nothing, svg } from "../vendor/lit-html.js";
import { frames, last, pictures, stepsWhere, stepsWith } from "./fight.js";

const MOST_TICKS = 120;
const MARK_WIDTH = 26;
const judged = stepsWhere((frame) => frame.chances);
const { sides } = pictures[last];

/** @type {(step: number) => number[]} */
const chancesAt = (step) => sides.map((side) => frames[step].chances?.[side] ?? 0);
/** @type {(chances: number[]) => number} */
const sum = (chances) => chances.reduce((total, chance) => total + chance, 0);
/** @type {(chance: number) => string} */
const percent = (chance) => `${Math.round(100 * chance)}%`;

// Each side is a band as deep as its chance. What is left at the bottom is the chance of a draw.
/** @type {() => Drawing[]} */
export function bands() {
  /** @type {(count: number) => string[]} */
  const edge = (count) =>
    judged.flatMap((step, nth) => {
      const depth = sum(chancesAt(step).slice(0, count));
      const start = nth === 0 && pictures[step].round <= 1 ? 0 : step;
      return [`${start / last},${depth}`, `${(judged[nth + 1] ?? last) / last},${depth}`];
    });
  /** @type {(side: string, place: number) => Drawing} */
  const band = (side, place) => svg`<polygon class=${colourOf(pictures[last], side)} points=${[...edge(place), ...edge(place + 1).reverse()].join(" ")}/>`;
  return judged.length > 0 ? sides.map(band) : [];
}

/** @type {(at: number) => Drawing} */
export function oddsAt(at) {
  const step = judged.findLast((each) => each <= at) ?? judged.at(0);
  if (step === undefined) return nothing;
  const chances = chancesAt(step);
  const chips = sides.map((side, place) => html`<span class="chip ${colourOf(pictures[last], side)}">${side} ${percent(chances[place])}</span>`);
  return html`<span class="label">${step === at ? "to win" : `to win at step ${step + 1}`}</span>${chips}<span class="chip neutral">draw ${percent(Math.max(1 - sum(chances), 0))}</span>`;
}

/** @type {(kind: string, steps: number[]) => Drawing[]} */
function ticksFor(kind, steps) {
  const every = Math.ceil(steps.length / MOST_TICKS);
  return steps.filter((_, nth) => nth % every === 0).map((step) => html`<i class="tick ${kind}" .style=${`left:${(100 * step) / last}%`}></i>`);
}

// Mistakes too close for a mark each share one.
/** @type {(width: number, onPick: (steps: number[]) => void) => Drawing} */
export function marksFor(width, onPick) {
  /** @type {{ left: number, steps: number[] }[]} */
  const groups = [];
  for (const step of stepsWhere((frame) => frame.mistakes?.length)) {
    const left = clamp((width * step) / last, MARK_WIDTH / 2, width - MARK_WIDTH / 2);
    const group = groups.at(-1);
    if (group && left - group.left < MARK_WIDTH) group.steps.push(step);
    else groups.push({ left, steps: [step] });
  }
  const mistakes = groups.map(({ left, steps }) => {
    const words = steps.flatMap((step) => frames[step].mistakes).join("\n");
    return html`<button class="query mistake" .style=${`left:${left}px`} title=${words} aria-label=${words} @click=${() => onPick(steps)}>?</button>`;
  });
  return html`${ticksFor("round", stepsWith("heading"))}${ticksFor("fall", stepsWith("fall"))}${mistakes}`;
}
