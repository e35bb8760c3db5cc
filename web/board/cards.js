// A closer look at a combatant, a zone or a prop.

import { html, nothing } from "../vendor/lit-html.js";
import { explained } from "./glossary.js";
import { peopleIn, stateOf } from "./picture.js";

const MOST_BULLETS = 12;

/** @type {(gauge: Gauge) => Drawing} */
function trackRow({ name, left, full, marked }) {
  const boxes = Array.from({ length: marked ? full : 0 }, (_, nth) =>
    marked?.includes(nth + 1) ? html`<s class="box marked" title="marked">${nth + 1}</s>` : html`<b class="box">${nth + 1}</b>`,
  );
  const pool = html`<i class="gauge" .style=${`--full:${left / full}`}></i><span class="pool">${left}/${full}</span>`;
  return html`<p class="row ${name.toLowerCase()}"><span class="label">${explained(name)}</span>${marked ? html`<span class="boxes">${boxes}</span>` : pool}</p>`;
}

/** @type {(gauge: Gauge) => Drawing} */
function ammoRow({ name, left, full }) {
  const bullets = Array.from({ length: full <= MOST_BULLETS ? full : 0 }, (_, nth) => html`<i class=${nth < left ? "bullet" : "bullet fired"}></i>`);
  return html`<p class="row"><span class="label">${name}</span><span class="bullets">${bullets}</span><span>${left}/${full}</span></p>`;
}

/** @type {(person: Person, picture: Picture, isWhole: boolean, agent?: string) => Drawing} */
export function cardFor(person, picture, isWhole, agent = "") {
  const means = [
    person.scramble !== null ? `Scramble ${person.scramble}` : person.initiative && `${picture.initiative_name} ${person.initiative}`,
    person.fate_points && `fate ${person.fate_points}`,
    person.jokers && `jokers ${person.jokers}`,
    person.order && `ordered to ${person.order}`,
  ];
  const marks = person.marks.map(({ name, source, tag }) => {
    const kind = person.consequences.includes(source) ? `${source} consequence` : "aspect";
    return html`<p class="mark"><q>${name}</q> ${explained(`(${kind}${tag ? `, with a tag for ${tag}` : ""})`)}</p>`;
  });
  return html`<article class="card ${person.colour} ${person.status}">
    <h3><span class="name">${person.name}</span> <span class="state">${explained(stateOf(person, picture))}</span></h3>
    <p class="label">${[person.side, agent].filter(Boolean).join(" · ")}</p>
    ${person.deeds.length > 0 ? html`<p class="deeds">${person.deeds.map((deed) => deed.words).join(", ")}</p>` : nothing}
    ${person.tracks.map(trackRow)}${person.ammo.map(ammoRow)}
    <p class="means">${explained(means.filter(Boolean).join(" · "))}</p>
    ${marks}
    ${isWhole ? person.facts.map(([heading, text]) => html`<p class="fact"><b>${heading}:</b> ${text}</p>`) : nothing}
  </article>`;
}

/** @type {(zone: Zone) => Drawing} */
function zoneCard({ name, cover, exit, blocks_sight, links, aspects }) {
  const facts = [cover ? `It has cover ${cover}.` : "It has no cover.", exit && "It is an exit.", blocks_sight && "It blocks sight.", links.length > 0 && `It leads to ${links.join(", ")}.`];
  return html`<article class="card">
    <h3>${name}</h3>
    <p>${explained(facts.filter(Boolean).join(" "))}</p>
    ${aspects.map((aspect) => html`<p class="mark"><q>${aspect.name}</q> ${explained("(aspect)")}</p>`)}
  </article>`;
}

/** @type {(subject: Subject, picture: Picture, agents: Map<string, string>) => Drawing} */
export function closerLook({ kind, name }, picture, agents) {
  const person = peopleIn(picture).find((it) => kind === "figure" && it.name === name);
  if (person) return cardFor(person, picture, true, agents.get(name));
  const zone = picture.zones.find((it) => kind === "zone" && it.name === name);
  if (zone) return zoneCard(zone);
  const prop = picture.props.find((it) => kind === "prop" && it.name === name);
  return prop ? html`<article class="card"><h3>${name}</h3><p>${prop.words}.</p></article>` : nothing;
}
