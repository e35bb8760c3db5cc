// The host's home page: his saved games, the trails and the scenarios.

import { saloon, store, waterTower } from "../../board/art/buildings.js";
import { desert, horses } from "../../board/art/country.js";
import { placeFor } from "../../board/art/places.js";
import { html, nothing } from "../../vendor/lit-html.js";
import { sceneOf } from "../scene.js";
import { once, redraw } from "../screen.js";
import { ask, begin } from "./requests.js";
import { showSetUp } from "./set-up.js";
import { newRideOn, trailFor } from "./trails.js";

const FIRST_SAVED = 4;
const FOR_BOTS = /^(arena|contest)-/;

/** @type {(game: SavedGame) => Drawing} */
function savedFor({ id, title, standing, changed, is_over }) {
  const when = new Date(changed * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return html`<li><a class="saved" href="#game=${id}"><b>${title}</b><span>${standing}</span><span class="label">${is_over ? "finished" : "last played"} ${when}</span></a></li>`;
}

/** @type {(scenario: ListedScenario, home: Home) => Drawing} */
function scenarioFor(scenario, home) {
  const { name, title, description, zones, seats, opening, preset } = scenario;
  const sides = [...Map.groupBy(seats, (seat) => seat.side).values()];
  const facts = [sides.map((side) => side.length).join(" v "), opening, `${preset} rules`, !scenario.is_bundled && name];
  const places = [...new Set(zones.map((zone) => placeFor(zone.name, zone.cover)))];
  return html`<li class="poster">
    ${sceneOf(places.slice(0, 2))}
    <h3>${title}</h3><p class="label">${facts.filter(Boolean).join(" · ")}</p><p class="about">${description}</p>
    <p class="buttons">
      <button class="primary" aria-label="Play ${title}" @click=${once(() => begin({ type: "fight", scenario: name }))}>Play</button>
      <button aria-label="Friends and seats for ${title}" @click=${() => showSetUp(scenario, home)}>Friends and seats</button>
    </p>
  </li>`;
}

/** @type {(title: string, scenarios: ListedScenario[], home: Home) => Drawing} */
function shelfFor(title, scenarios, home) {
  const smallestFirst = scenarios.toSorted((a, b) => a.seats.length - b.seats.length);
  return scenarios.length > 0 ? html`<h2>${title}</h2><ul class="posters">${smallestFirst.map((it) => scenarioFor(it, home))}</ul>` : nothing;
}

// The lessons come first until they have been finished once.
/** @type {(home: Home) => Drawing} */
function startsFor({ trails }) {
  const lessons = trails.find((it) => it.name === "lessons");
  const toHighNoon = once(() => begin({ type: "fight", scenario: "high-noon" }));
  if (!lessons || lessons.records.length > 0) return html`<button class="primary" @click=${toHighNoon}>Start at High Noon</button>`;
  const learn = lessons.under_way
    ? html`<a class="button primary" href="#game=${lessons.under_way}">Carry on the lessons</a>`
    : html`<button class="primary" @click=${newRideOn(lessons)}>Learn to play</button>`;
  return html`${learn}<button @click=${toHighNoon}>Start at High Noon</button>`;
}

export class HomeView {
  /** @type {Home | undefined} */
  #home;
  #failure = "";
  #showsAllSaved = false;

  constructor() {
    document.title = "sixgun";
    this.#load();
  }

  drawing() {
    return html`<header class="masthead">
        ${sceneOf([desert, waterTower, saloon, store, horses])}
        <div><h1>sixgun</h1><p>Gunfights, one hard choice at a time.</p>${this.#home ? startsFor(this.#home) : nothing}</div>
      </header>
      <main class="home">${this.#home ? this.#listsOf(this.#home) : html`<p>${this.#failure}</p>`}</main>`;
  }

  async #load() {
    try {
      this.#home = /** @type {Home} */ (await ask("home"));
    } catch (error) {
      this.#failure = /** @type {Error} */ (error).message;
    }
    redraw();
  }

  /** @type {(home: Home) => Drawing} */
  #listsOf(home) {
    const [own, bundled] = [false, true].map((isBundled) => home.scenarios.filter((it) => it.is_bundled === isBundled));
    const [stories, arenas] = [false, true].map((isForBots) => bundled.filter((it) => FOR_BOTS.test(it.name) === isForBots));
    const trails = home.trails.toSorted((a, b) => Number(b.is_for_practice) - Number(a.is_for_practice));
    return html`${this.#savedOf(home)}
      ${home.problems.length > 0 ? html`<h2>Files that can't be played</h2>${home.problems.map((problem) => html`<pre class="hint">${problem}</pre>`)}` : nothing}
      ${shelfFor("Your own fights", own, home)}
      <h2>Ride a trail</h2><ul class="posters trails">${trails.map(trailFor)}</ul>
      ${shelfFor("Pick a fight", stories, home)}${shelfFor("Even matches", arenas, home)}`;
  }

  /** @type {(home: Home) => Drawing} */
  #savedOf({ saved }) {
    if (saved.length === 0) return nothing;
    const ordered = saved.toSorted((a, b) => Number(a.is_over) - Number(b.is_over));
    const listed = this.#showsAllSaved ? ordered : ordered.slice(0, FIRST_SAVED);
    const showAll = once(() => {
      this.#showsAllSaved = true;
    });
    const more = html`<button @click=${showAll}>${saved.length - listed.length} more</button>`;
    return html`<h2>Your games</h2><ul class="posters">${listed.map(savedFor)}</ul>${listed.length < saved.length ? more : nothing}`;
  }
}
