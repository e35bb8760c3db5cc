// The figures and the props, each of which is a button on the board.

import { html, nothing } from "../vendor/lit-html.js";
import { figureFor } from "./art/figures.js";
import { propFor } from "./art/props.js";
import { noticesOn, ROOM_FOR_NOTICES } from "./ground.js";
import { TALLNESS, widthOf } from "./layout.js";
import { clamp, isSame, placeOf, stateOf } from "./picture.js";

const ROOM_FOR_A_PLACE = 44; // Pixels, as are the next two.
const ROOM_FOR_A_NOTE = 56;
const NOTE_HEIGHT = 17;
/** @type {Record<string, string | undefined>} */
const OBJECTIVE_MARKS = { protect: "protect", take_out: "wanted", escape: "must escape" };

/** @type {(spot: Spot) => string} */
const styleOf = ({ x, y, size }) => `left:${x - size / 2}px;top:${y - size * TALLNESS}px;width:${size}px;height:${size * TALLNESS}px`;

/** @type {(labels: string[], room: number) => string} */
const firstToFit = (labels, room) => labels.find((label) => widthOf(label) + 6 <= room) ?? "";

// He faces whoever he is after, or else the middle of his enemies.
/** @type {(person: Person, people: Person[], layout: Layout, focus: Focus | undefined) => boolean} */
function facesLeft(person, people, { figures }, focus) {
  const target = (focus?.actor === person.name && focus.target) || person.deeds[0]?.action.target;
  const foes = target ? [target] : people.filter((it) => it.side !== person.side && it.is_standing).map((it) => it.name);
  const here = figures.get(person.name)?.x ?? 0;
  return foes.reduce((sum, name) => sum + Math.sign((figures.get(name)?.x ?? here) - here), 0) < 0;
}

/** @type {(person: Person, picture: Picture) => string} */
function spoken(person, picture) {
  const life = person.is_standing ? `vigour ${Math.round(100 * person.vigour)}%` : "";
  const facts = [person.relation ?? person.side, `at ${person.zone}`, life, stateOf(person, picture), ...person.deeds.map((deed) => deed.words)];
  return [person.name, ...facts.filter(Boolean)].join(", ");
}

// One short note stands over his head: the first of these that he has.
/** @type {(person: Person, picture: Picture, preview: Preview | undefined) => { words?: string, kind: string }} */
function noteOf(person, picture, preview) {
  const risk = preview?.risks.find((it) => it.name === person.name);
  if (risk) return { words: risk.level === "grave" ? `${risk.falls} falls` : `${risk.hurt} hurt`, kind: `risk ${risk.level}` };
  if (preview?.chance && preview.deeds.at(-1)?.action.target === person.name) return { words: `${preview.chance} to hit`, kind: "chance" };
  if (!person.is_standing) return { words: person.status === "fled" ? "got away" : "", kind: "" };
  const untargeted = person.deeds.find((deed) => deed.manner === "other" && !deed.is_extra && !deed.action.prop && !deed.action.target);
  const state = person.states.find((it) => ["unseen", "full defence", "winded", "bleeding"].includes(it));
  const objective = picture.objectives.find((it) => it.objective.who?.includes(person.name))?.objective;
  return { words: untargeted?.words ?? state?.replace("full ", "") ?? OBJECTIVE_MARKS[objective?.kind ?? ""], kind: "" };
}

// It keeps within his plot. Where neighbours' notes would meet, every other one is set lower.
/** @type {(person: Person, people: Person[], picture: Picture, spot: Spot, layout: Layout, preview?: Preview) => Drawing} */
function noteOver(person, people, picture, { x, y, size, room, column }, layout, preview) {
  const { words, kind } = noteOf(person, picture, preview);
  if (!words) return nothing;
  const headroom = y - size * TALLNESS - (layout.plots.get(person.zone ?? "")?.y ?? 0);
  const isUnderANotice = headroom < ROOM_FOR_NOTICES && noticesOn(person.zone ?? "", picture, people).length > 0;
  if (!kind && (room < ROOM_FOR_A_NOTE || isUnderANotice)) return nothing;
  const half = widthOf(words) / 2 + 5;
  const down = Math.max(NOTE_HEIGHT - headroom, 0) + (2 * half > room && column % 2 === 1 ? NOTE_HEIGHT : 0);
  return html`<span class="note ${kind}" .style=${`margin:0 0 ${-down}px ${clamp(x, half, layout.width - half) - x}px`}>${words}</span>`;
}

/** @type {(person: Person, people: Person[], picture: Picture, layout: Layout, options: BoardOptions) => Drawing} */
export function figureToken(person, people, picture, layout, options) {
  const spot = layout.figures.get(person.name);
  if (!spot) return nothing;
  const { focus, preview } = options;
  /** @type {Subject} */
  const subject = { kind: "figure", name: person.name };
  const cover = picture.opening ? 0 : (picture.zones.find((zone) => zone.name === person.zone)?.cover ?? 0);
  const isActing = focus?.actor === person.name;
  const isDrawn = person.is_standing && (!picture.opening || person.deeds.some((deed) => deed.action.target) || Boolean(isActing && focus.arrow));
  const classes = [
    person.colour,
    person.status,
    person.relation === "you" && "you",
    person.states.includes("unseen") && "unseen",
    isActing && "acting",
    focus?.target === person.name && `targeted ${focus.arrow ?? ""}`,
    facesLeft(person, people, layout, focus) && "leftward",
    options.inviting?.(subject) && "inviting",
  ];
  const label = person.relation === "you" ? "YOU" : firstToFit([person.name, person.short_name, person.initials], spot.room);
  const [place, load] = [person.is_standing && spot.room >= ROOM_FOR_A_PLACE ? placeOf(picture, person.name) : 0, picture.props.filter((it) => it.bearer === person.name)];
  return html`
    <button class="token figure ${classes.filter(Boolean).join(" ")}" .style=${`${styleOf(spot)};--vigour:${person.vigour}`} title=${person.name}
      aria-label=${spoken(person, picture)} aria-pressed=${isSame(options.picked, subject)} @click=${() => options.onPick(subject)}>
      <svg class="art body" viewBox="0 0 40 52" aria-hidden="true">${figureFor(person, cover, isDrawn)}</svg>
      ${load.map((prop) => html`<svg class="art load" viewBox="0 0 40 52" role="img" aria-label=${prop.name}>${propFor(prop)}</svg>`)}
      ${place ? html`<span class="place">${place}</span>` : nothing}
      ${noteOver(person, people, picture, spot, layout, preview)}
      <span class="plate">${person.is_standing ? html`<i class="vigour ${person.vigour < 0.4 ? "low" : ""}"></i>` : nothing}${label ? html`<span class="name">${label}</span>` : nothing}</span>
    </button>`;
}

/** @type {(prop: ShownProp, layout: Layout, options: BoardOptions) => Drawing} */
export function propToken(prop, layout, options) {
  const spot = layout.props.get(prop.name);
  if (!spot) return nothing;
  /** @type {Subject} */
  const subject = { kind: "prop", name: prop.name };
  const names = [prop.name, prop.name.split(" ").at(-1) ?? ""];
  const label = firstToFit([...names.map((name) => `${name} ${prop.clock}`.trim()), prop.clock], spot.room);
  return html`
    <button class="token prop ${prop.is_spent ? "spent" : ""} ${options.inviting?.(subject) ? "inviting" : ""}" .style=${styleOf(spot)} title=${prop.name}
      aria-label=${prop.words} aria-pressed=${isSame(options.picked, subject)} @click=${() => options.onPick(subject)}>
      <svg class="art body" viewBox="0 0 40 52" aria-hidden="true">${propFor(prop)}</svg>
      ${label ? html`<span class="plate"><span class="name">${label}</span></span>` : nothing}
    </button>`;
}
