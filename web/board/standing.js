// How each side stands, as in "robbers won: 1 of 2 got away with the strongbox".

import { html } from "../vendor/lit-html.js";
import { colourOf, peopleIn } from "./picture.js";

/** @type {(side: string, picture: Picture) => string} */
function standingOf(side, picture) {
  const all = peopleIn(picture).filter((person) => person.side === side);
  const coming = all.filter((person) => person.is_standing && !person.zone).length;
  const away = all.filter((person) => person.status === "fled").map((person) => person.name);
  const loot = picture.props.filter((prop) => away.includes(prop.bearer)).map((prop) => prop.name);
  const groups = [
    { count: all.filter((person) => person.is_standing).length - coming, words: "standing" },
    { count: away.length, words: loot.length > 0 ? `got away with the ${loot.join(" and the ")}` : "got away" },
    { count: all.filter((person) => person.status === "surrendered").length, words: "surrendered" },
  ];
  const [first = groups[0], ...rest] = groups.filter(({ count }) => count > 0);
  if (coming > 0 && picture.winner === null) rest.push({ count: coming, words: "to come" });
  const others = rest.map(({ count, words }) => `, ${count} ${words}`);
  return `${first.count} of ${all.length - coming} ${first.words}${others.join("")}`;
}

/** @type {(picture: Picture) => Drawing} */
export function standingFor(picture) {
  const chips = picture.sides.map(
    (side) => html`<span class="chip ${colourOf(picture, side)}">${side}${side === picture.winner ? " won" : ""}: ${standingOf(side, picture)}</span>`,
  );
  return html`<p class="standing-of-sides">${chips}</p>`;
}
