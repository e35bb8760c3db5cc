// Who takes each seat of a new fight: the host, a friend or an agent.

import { html, nothing } from "../../vendor/lit-html.js";
import { once, openDialog, redraw } from "../screen.js";
import { begin } from "./requests.js";

// A seat's taker is a person's number, with the host as 0, or an agent's name. "" is the seat's own agent.
/** @typedef {number | string} Taker */
/** @typedef {{ value: Taker, label: string }} Entry */

const COUNTDOWNS = [0, 15, 30, 60, 120, 300];

/** @type {(label: string, entries: Entry[], chosen: Taker | undefined, onChange: (value: Taker) => void) => Drawing} */
function selectFor(label, entries, chosen, onChange) {
  /** @type {(event: Event) => void} */
  const change = ({ target }) => {
    onChange(entries[Number(/** @type {HTMLSelectElement} */ (target).value)].value);
    redraw();
  };
  const options = entries.map((entry, nth) => html`<option value=${nth} .selected=${entry.value === chosen}>${entry.label}</option>`);
  return html`<label class="select"><span>${label}</span><select @change=${change}><option hidden .selected=${chosen === undefined}>various</option>${options}</select></label>`;
}

class SetUp {
  /** @type {Map<ListedSeat, Taker>} */
  #takers = new Map();
  #form = { preset: "", countdown: 0, allows_hints: false, allows_undo: false };
  #scenario;
  #home;
  #sides;

  /**
   * @param {ListedScenario} scenario
   * @param {Home} home
   */
  constructor(scenario, home) {
    this.#scenario = scenario;
    this.#home = home;
    this.#sides = Map.groupBy(scenario.seats, (seat) => seat.side);
    this.#seatAll((seat) => (seat.is_the_players ? 0 : ""));
  }

  drawing() {
    const { preset, seats } = this.#scenario;
    const own = seats.find((seat) => seat.is_the_players)?.side;
    const others = [...this.#sides.keys()].filter((side) => side !== own);
    const friends = seats.filter((seat) => seat.side === own && !seat.is_the_players);
    /** @type {(label: string, takerOf: (seat: ListedSeat) => Taker) => Drawing} */
    const shortcut = (label, takerOf) => html`<button aria-pressed=${seats.every((seat) => this.#takers.get(seat) === this.#capped(takerOf(seat)))} @click=${once(() => this.#seatAll(takerOf))}>${label}</button>`;
    const presets = this.#home.presets.map((it) => ({ value: it.name === preset ? "" : it.name, label: `${it.name}: ${it.description}` }));
    return html`<p class="buttons">
        ${shortcut("Alone", (seat) => (seat.is_the_players ? 0 : ""))}
        ${shortcut("Against friends", (seat) => others.indexOf(seat.side) + 1)}
        ${friends.length > 0 ? shortcut("Beside friends", (seat) => (seat.side === own ? friends.indexOf(seat) + 1 : "")) : nothing}
        ${shortcut("Watch agents", () => "")}
      </p>
      ${[...this.#sides].map(([side, its]) => this.#sideFor(side, its))}
      ${selectFor("Rules", presets, this.#form.preset, (value) => Object.assign(this.#form, { preset: value }))}
      ${this.#friends().length > 0 ? this.#termsForFriends() : nothing}
      <button class="primary" @click=${once(() => this.#begin())}>Begin</button>`;
  }

  /** @type {(taker: Taker) => Taker} */
  #capped(taker) {
    return typeof taker === "number" && taker > this.#home.most_guests ? "" : taker;
  }

  /** @type {(takerOf: (seat: ListedSeat) => Taker, seats?: ListedSeat[]) => void} */
  #seatAll(takerOf, seats = this.#scenario.seats) {
    for (const seat of seats) this.#takers.set(seat, this.#capped(takerOf(seat)));
  }

  #friends() {
    return [...this.#takers.values()].flatMap((taker) => (typeof taker === "number" && taker > 0 ? [taker] : []));
  }

  /** @type {(label: string, seats: ListedSeat[]) => Drawing} */
  #takerFor(label, seats) {
    const count = Math.min(Math.max(0, ...this.#friends()) + 1, this.#home.most_guests);
    const entries = [
      { value: 0, label: "me" },
      ...Array.from({ length: count }, (_, nth) => ({ value: nth + 1, label: `friend ${nth + 1}` })),
      { value: "", label: seats.length === 1 ? `the usual NPC (${seats[0].agent})` : "the usual NPCs" },
      ...this.#home.agents.map((agent) => ({ value: agent.name, label: agent.description })),
    ];
    const [taker, another] = new Set(seats.map((seat) => this.#takers.get(seat)));
    return selectFor(label, entries, another === undefined ? taker : undefined, (value) => this.#seatAll(() => value, seats));
  }

  /** @type {(side: string, seats: ListedSeat[]) => Drawing} */
  #sideFor(side, seats) {
    const all = seats.length > 1 ? this.#takerFor("All of them", seats) : nothing;
    return html`<fieldset><legend>${side}</legend>${all}${seats.map((seat) => this.#takerFor(seat.name, [seat]))}</fieldset>`;
  }

  #termsForFriends() {
    const form = this.#form;
    const countdowns = COUNTDOWNS.map((seconds) => ({ value: seconds, label: seconds ? `${seconds} seconds for each question` : "none" }));
    /** @type {(label: string, key: "allows_hints" | "allows_undo") => Drawing} */
    const box = (label, key) => html`<label class="radio"><input type="checkbox" .checked=${form[key]} @change=${() => Object.assign(form, { [key]: !form[key] })}>${label}</label>`;
    return html`${selectFor("Countdown", countdowns, form.countdown, (value) => Object.assign(form, { countdown: value }))}
      <p class="buttons">${box("Allow hints", "allows_hints")}${box("Allow undo", "allows_undo")}</p>`;
  }

  #begin() {
    const seats = [...this.#takers].map(([{ name }, taker]) => (typeof taker === "number" ? { name, person: taker } : { name, agent: taker }));
    begin({ type: "fight", scenario: this.#scenario.name, seats, ...this.#form, countdown: this.#form.countdown || null });
  }
}

/** @type {(scenario: ListedScenario, home: Home) => void} */
export function showSetUp(scenario, home) {
  const setUp = new SetUp(scenario, home);
  openDialog(scenario.title, () => setUp.drawing());
}
