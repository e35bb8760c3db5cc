// The replay's controls: its buttons, its keys, its slider and swipes.

import { learnTerms } from "../board/glossary.js";
import { boardKey } from "../board/key.js";
import { clamp } from "../board/picture.js";
import { render } from "../vendor/lit-html.js";
import { byId, frames, glossary, last, stepsWith } from "./fight.js";
import { bands, marksFor } from "./timeline.js";
import { draw, story } from "./view.js";

const SPEEDS = [0.5, 1, 2, 4, 8];
const LEAST_SWIPE = 40; // Pixels.
const headings = stepsWith("heading");
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const viewButtons = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("main > nav button"));
let [at, speed, timer] = [0, 1, 0];

/** @type {(step: number) => void} */
function show(step) {
  at = clamp(step, 0, last);
  slider.value = String(at);
  draw(at);
}

function pause() {
  clearTimeout(timer);
  timer = 0;
  byId("play").textContent = "Play";
}

function playOn() {
  if (at === last) return pause();
  const delay = frames[at].words?.every((passage) => passage.tone === "aside") ? 600 : 1400;
  byId("play").textContent = "Pause";
  timer = setTimeout(() => {
    show(at + 1);
    playOn();
  }, delay / SPEEDS[speed]);
}

function playOrPause() {
  if (timer) return pause();
  show(at === last ? 0 : at + 1);
  playOn();
}

/** @type {(step: number) => void} */
function go(step) {
  pause();
  show(step);
}

// As in fight.html#step=12.
function goToNamedStep() {
  const named = /^#step=(\d+)$/.exec(location.hash);
  if (named) go(Number(named[1]) - 1);
}

/** @type {(index: number) => void} */
function setSpeed(index) {
  speed = clamp(index, 0, SPEEDS.length - 1);
  byId("speed").textContent = `${SPEEDS[speed]}×`;
}

function layOut() {
  /** @type {(steps: number[]) => void} */
  const goToTheNext = (steps) => go(steps.find((step) => step > at) ?? steps[0]);
  render(marksFor(byId("marks").clientWidth, goToTheNext), byId("marks"));
  const { view } = document.body.dataset;
  const shown = view === "board" && story.element.offsetParent ? "story" : view;
  for (const button of viewButtons) button.ariaPressed = String(button.dataset.view === shown);
  show(at);
}

const stepBack = () => go(at - 1);
const stepOn = () => go(at + 1);
const roundBack = () => go(headings.findLast((step) => step < at) ?? 0);
const roundOn = () => go(headings.find((step) => step > at) ?? last);
const KEYS = new Map([
  [" ", playOrPause],
  ["ArrowLeft", stepBack],
  ["ArrowRight", stepOn],
  ["ArrowUp", roundBack],
  ["ArrowDown", roundOn],
  ["Home", () => go(0)],
  ["End", () => go(last)],
  ["+", () => setSpeed(speed + 1)],
  ["=", () => setSpeed(speed + 1)],
  ["-", () => setSpeed(speed - 1)],
]);

addEventListener("keydown", (event) => {
  const action = KEYS.get(event.key);
  if (!action || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  action();
});
// Or a button that has the focus would take the space bar as a click as well.
addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
byId("play").onclick = playOrPause;
byId("back").onclick = stepBack;
byId("on").onclick = stepOn;
byId("round-back").onclick = roundBack;
byId("round-on").onclick = roundOn;
byId("speed").onclick = () => setSpeed((speed + 1) % SPEEDS.length);
slider.oninput = () => go(slider.valueAsNumber);
story.element.onclick = ({ target }) => {
  const entry = target instanceof Element && !target.closest("button") && target.closest("li");
  if (entry) go(Number(entry.dataset.step));
};
for (const button of viewButtons) {
  button.onclick = () => {
    document.body.dataset.view = button.dataset.view;
    layOut();
  };
}
addEventListener("pointerdown", (down) => {
  const isOnTheStage = down.target instanceof Element && down.target.closest(".board, #now");
  document.onpointerup = (up) => {
    const swipe = down.clientX - up.clientX;
    if (isOnTheStage && up.pointerType === "touch" && Math.abs(swipe) > LEAST_SWIPE) go(at + Math.sign(swipe));
  };
});
addEventListener("resize", layOut);
addEventListener("hashchange", goToNamedStep);

learnTerms(glossary);
slider.max = String(last);
render(bands(), byId("chances"));
render(boardKey, byId("board-key"));
layOut();
goToNamedStep();
