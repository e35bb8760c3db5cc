// A combatant is drawn in 40 by 52, facing right, in his side's colour and with his first weapon.

import { nothing, svg } from "../../vendor/lit-html.js";
import { hashOf } from "../picture.js";

const SKINS = 4;
const KERCHIEFS = ["canvas", "gold", "shade"];
const BEASTS_WEAPON = /fang|claw|bite|teeth|horn|tusk/i;
const HATS = [
  "M8 10q4 3 7 0l1-7q4 2 8 0l1 7q3 3 7 0-1 5-12 4T8 10z",
  "M7 11h8V4h10v7h8v2H7z",
  "M5 10q6 3 10 0 2-9 5-9t5 9q4 3 10 0-2 5-15 4T5 10z",
  "M11 11h3q0-8 6-8t6 8h3q-1 3-9 2-8 1-9-2z",
];
const PISTOL = svg`<path class="iron" d="M31 24h9v2h-6l-1 4h-2z"/>`;
const RIFLE = svg`<path class="timber" d="M18 27l13-2v3l-12 4z"/><path class="iron" d="M28 24.500h15v2H28z"/>`;
const GATLING = svg`<path class="gold" d="M24 26h18v7H24z"/><path class="line" d="M30 28h12m-12 3h12"/><path class="spokes" d="M31 33l-5 18m5-18l6 18"/>`;
const DYNAMITE = svg`<path class="paint" d="M31 19h4v11h-4z"/><path class="line" d="M33 19q0-4 3-4"/><circle class="fire" cx="37" cy="14" r="2"/>`;
const BLADE = svg`<path class="steel" d="M32 26l5-18 2 1-4 18z"/><path class="gold" d="M30 25l7 2-.5 2-7-2z"/>`;
const CLUB = svg`<path class="timber" d="M29 38l7-27 3 1-8 27z"/>`;
const WOLF = svg`
  <path class="fur" d="M1 33q4 1 7 0 8-4 17-2l3-5v-6l4 4 2-3 1 6 5 4-1 3-7 1-3 6v10h-3l-2-9h-9l-3 4v5H9l-1-13q-6 1-7-5z"/>
  <path class="coat" d="M25 30l7 6-2 4-7-7z"/><circle class="window" cx="34" cy="29" r="1"/>`;
const HANDS_UP = svg`<path class="coat" d="M14 25L7 15l3-2 7 9zM26 25l7-10-3-2-7 9z"/><circle class="skin" cx="8" cy="13" r="2"/><circle class="skin" cx="32" cy="13" r="2"/>`;
const HAND_AT_THE_HIP = svg`<path class="shade" d="M20 35h4v7l-3 1z"/><path class="steel" d="M20 32h3v3h-3z"/><path class="coat" d="M19 22l-7 6 4 5 2-2-1-3 5-3z"/><circle class="skin" cx="17.5" cy="33" r="1.8"/>`;
const COVERS = [
  nothing,
  svg`<path class="wood" d="M21 52q-3-8 0-16h14q3 8 0 16z"/><path class="line" d="M20 41h16m-16 6h16"/>`,
  svg`<path class="stone" d="M2 52V38h6v-4h31v18z"/><path class="line" d="M8 40h31M2 46h37M18 34v6m11-6v6M12 40v6m12-6v6m9-6v6M18 46v6m11-6v6"/>`,
];

/** @type {(person: Person) => boolean} */
const isABeast = ({ weapon }) => BEASTS_WEAPON.test(weapon?.name ?? "");

/** @type {(weapon: Weapon | null) => Drawing} */
function weaponFor(weapon) {
  if (!weapon || weapon.name === "fists") return nothing;
  if (weapon.thrown) return DYNAMITE;
  if (weapon.spray_bonus !== null) return GATLING;
  if (weapon.ammo > 0) return weapon.range.length > 3 || /shot|bow|rifle|carbine/i.test(weapon.name) ? RIFLE : PISTOL;
  return /knife|dagger|sword|sabre|blade|axe|machete/i.test(weapon.name) ? BLADE : CLUB;
}

/** @type {(person: Person, isDrawn: boolean) => Drawing} */
function armsOf({ weapon, status }, isDrawn) {
  if (status === "surrendered") return HANDS_UP;
  if (!isDrawn) return HAND_AT_THE_HIP;
  return svg`${weaponFor(weapon)}<path class="coat" d="M20 23l11 3v4l-12-2z"/><circle class="skin" cx="32" cy="28" r="2"/>`;
}

/** @type {(person: Person, isDrawn: boolean) => Drawing} */
function bodyOf(person, isDrawn) {
  if (isABeast(person)) return WOLF;
  const hash = hashOf(person.name);
  return svg`<g class="skin-${hash % SKINS}">
    <path class="trousers" d="M14 35h12l2 12h-5l-3-8-3 8h-5z"/><path class="shade" d="M12 46h5v5h-6zM23 46h5l3 5h-8z"/>
    <path class="coat" d="M14 22q6-3 12 0l1 14-7-1-5 6-5-1z"/><path class="timber" d="M14 33h13v2.500H14z"/>
    <circle class="skin" cx="20" cy="16" r="5"/><circle class="eye" cx="22.5" cy="15.5" r=".8"/>
    <path class=${KERCHIEFS[hash % KERCHIEFS.length]} d="M15 21h10l-4 5z"/><path class="hat" d=${HATS[(hash >> 2) % HATS.length]}/>${armsOf(person, isDrawn)}
  </g>`;
}

// He stands behind a barrel in cover 1, and behind a wall in any better. His weapon may be drawn, or not.
/** @type {(person: Person, cover: number, isDrawn: boolean) => Drawing} */
export function figureFor(person, cover, isDrawn) {
  const fall = isABeast(person) ? "translate(0 70) scale(1 -.7)" : "translate(-2 60) rotate(-90) scale(.85)";
  if (person.status === "taken_out") return svg`<g transform=${fall}>${bodyOf(person, false)}</g>`;
  const shelter = person.is_standing ? COVERS[Math.max(0, Math.min(cover, COVERS.length - 1))] : nothing;
  return svg`<ellipse class="shadow" cx="20" cy="51" rx="15" ry="3"/>${bodyOf(person, isDrawn)}${shelter}`;
}
