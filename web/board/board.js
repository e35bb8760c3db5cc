// The board: one picture of who stands where, and of what is about to happen.

import { html, nothing, render } from "../vendor/lit-html.js";
import { arrowsFor, happening } from "./arrows.js";
import { groundFor, signsFor } from "./ground.js";
import { layOut, layOutOpening, leastHeightOf } from "./layout.js";
import { objectivesFor } from "./objectives.js";
import { openingsBanner, openingsGround } from "./opening.js";
import { peopleIn } from "./picture.js";
import { figureToken, propToken } from "./tokens.js";
import { trackFor } from "./track.js";

/** @type {(picture: Picture, size: Size, options: BoardOptions) => Drawing} */
function fieldFor(picture, size, options) {
  const { focus, likely = [], preview, step } = options;
  if (picture.layers.length === 0 || size.width === 0) return nothing;
  const people = peopleIn(picture);
  const { opening } = picture;
  const facing = opening?.between.flatMap((name) => people.filter((it) => it.name === name && it.zone)) ?? [];
  const layout = opening ? layOutOpening(facing.map((it) => it.name), size) : layOut(picture, people, size);
  const deeds = [...people.flatMap((person) => person.deeds), ...(preview?.deeds ?? [])];
  const plannerLast = people.toSorted((a, b) => Number(a.name === preview?.actor) - Number(b.name === preview?.actor));
  const arrows = plannerLast.map((person) => arrowsFor(person, person.name === preview?.actor ? preview.deeds : [], layout));
  const guesses = people.map((person) => arrowsFor({ ...person, deeds: likely.filter((it) => it.name === person.name).map((it) => it.deed) }, [], layout));
  return html`
    <div class="field ${opening ? "opening" : ""} ${layout.width > size.width + 1 ? "too-wide" : ""} beat-${step % 2}" .style=${`width:${Math.floor(layout.width)}px;height:${Math.floor(layout.height)}px`}>
      <svg class="ground" aria-hidden="true">${opening ? openingsGround(picture, facing, layout) : groundFor(picture, layout, deeds, options)}</svg>
      ${opening ? openingsBanner(opening, people) : nothing}
      ${people.map((person) => figureToken(person, people, picture, layout, options))}
      ${picture.props.map((prop) => propToken(prop, layout, options))}
      ${opening ? nothing : signsFor(picture, people, layout, options)}
      <svg class="arrows" aria-hidden="true"><g class="likely">${guesses}</g>${arrows}${focus ? happening(focus, layout, Boolean(opening)) : nothing}</svg>
    </div>`;
}

// A board that is too large for its box follows the action.
/** @type {(box: Element) => void} */
function keepInSight(box) {
  const token = box.querySelector(".token.acting") ?? box.querySelector(".token.you");
  const isTooLarge = box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
  if (!(token instanceof HTMLElement && isTooLarge)) return;
  const [left, top] = [Number.parseFloat(token.style.left), Number.parseFloat(token.style.top)];
  box.scrollTo(left - box.clientWidth / 2, top - box.clientHeight / 2);
}

/** @type {(className: string) => HTMLElement} */
const box = (className) => Object.assign(document.createElement("div"), { className });

// The objectives, the field and the order of play. The field takes whatever room the others leave.
export class Board {
  element = Object.assign(document.createElement("section"), { className: "board", ariaLabel: "The board" });
  #above = this.element.appendChild(box("above"));
  #window = this.element.appendChild(box("window-on-field"));
  #below = this.element.appendChild(box("below"));
  #drawAgain = () => {};
  #step = -1;

  constructor() {
    new ResizeObserver(() => requestAnimationFrame(() => this.#drawAgain())).observe(this.#window);
  }

  /** @type {(picture: Picture, options: BoardOptions) => void} */
  draw(picture, options) {
    this.#drawAgain = () => this.draw(picture, options);
    render(objectivesFor(picture), this.#above);
    render(picture.round ? trackFor(picture, this.#below.clientWidth, options.preview) : nothing, this.#below);
    this.#window.style.setProperty("--least", `${leastHeightOf(picture.layers, this.element.clientWidth)}px`);
    const size = { width: this.#window.clientWidth, height: this.#window.clientHeight };
    render(fieldFor(picture, size, options), this.#window);
    if (options.step === this.#step || size.width === 0) return;
    this.#step = options.step;
    keepInSight(this.#window);
  }
}
