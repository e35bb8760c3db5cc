// One step of the replay: the board, that moment's words, and whichever list is beside them.

import { Board } from "../board/board.js";
import { cardFor, closerLook } from "../board/cards.js";
import { explained } from "../board/glossary.js";
import { isSame, peopleIn } from "../board/picture.js";
import { standingFor } from "../board/standing.js";
import { Story } from "../board/story.js";
import { reasonsFor, rollsFor } from "../board/telling.js";
import { html, render } from "../vendor/lit-html.js";
import { agents, byId, frames, last, pictures } from "./fight.js";
import { oddsAt } from "./timeline.js";

const board = new Board();
export const story = new Story();
/** @type {Subject | undefined} */
let picked;
byId("now").before(board.element);
byId("key").before(story.element);

/** @type {(frame: Frame) => void} */
function drawMoment({ words = [], rolls = [], reasons = [], mistakes = [] }) {
  const lines = words.map(({ tone, text, dice }) => html`<p class=${tone}>${explained(text)}</p><p class="sum">${explained(dice)}</p>`);
  render(lines, byId("words"));
  render(rollsFor(rolls), byId("throws"));
  render([...mistakes.map((text) => html`<p class="mistake">${text}</p>`), ...reasonsFor(reasons, agents)], byId("reasons"));
  byId("now").scrollTop = 0;
}

/** @type {(picture: Picture, focus: Focus) => void} */
function drawCards(picture, { actor, target }) {
  const people = peopleIn(picture);
  /** @type {(person: Person) => Drawing} */
  const card = (person) => cardFor(person, picture, false, agents.get(person.name));
  const involved = [...new Set([actor, target])].flatMap((name) => people.filter((person) => person.name === name));
  byId("involved").classList.toggle("picked", picked !== undefined);
  render(picked ? closerLook(picked, picture, agents) : involved.map(card), byId("involved"));
  const cast = picture.sides.flatMap((side) => people.filter((person) => person.side === side));
  if (byId("cast").offsetParent) render(cast.map(card), byId("cast"));
}

/** @type {(step: number) => void} */
export function draw(step) {
  const [frame, picture] = [frames[step], pictures[step]];
  const { focus = {} } = frame;
  /** @type {(subject: Subject) => void} */
  const onPick = (subject) => {
    picked = isSame(picked, subject) ? undefined : subject;
    draw(step);
  };
  render(standingFor(picture), byId("standing"));
  render(oddsAt(step), byId("odds"));
  render(html`<span>${picture.round ? `Round ${picture.round}` : "Opening"}, </span><span>${step + 1} of ${last + 1}</span>`, byId("place"));
  drawMoment(frame);
  drawCards(picture, focus);
  board.draw(picture, { step, focus, picked, onPick });
  if (story.element.offsetParent) story.draw(frames, step + 1);
}
