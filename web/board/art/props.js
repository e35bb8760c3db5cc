// A prop is drawn in 40 by 52, by the words of its name or, failing that, by what it does.

import { svg } from "../../vendor/lit-html.js";
import { wheel } from "./buildings.js";

const keg = svg`<path class="paint" d="M10 51q-5-13 0-26h20q5 13 0 26z"/><path class="iron" d="M8 31h24v2H8zM8 43h24v2H8z"/><path class="spokes" d="M20 25q0-7 7-8"/><circle class="fire" cx="28" cy="16" r="2.5"/>`;
const chest = svg`<path class="leaf-shade" d="M5 51V35q0-7 7-7h16q7 0 7 7v16z"/><path class="gold" d="M10 28h3v23h-3zM27 28h3v23h-3zM17 35h6v8h-6z"/><path class="line" d="M5 37h12m6 0h12"/>`;
const sack = svg`<path class="canvas" d="M9 51q-6-16 8-22l-4-6h14l-4 6q14 6 8 22z"/><path class="spokes" d="M15 29h10"/><circle class="gold" cx="20" cy="41" r="4"/>`;
const crate = svg`<path class="plank" d="M7 51V26h26v25z"/><path class="line" d="M7 26l26 25M33 26L7 51"/>`;

/** @type {[RegExp, Drawing][]} */
const BY_WORD = [
  [/keg|drum|barrel|boiler|powder|dynamite|stove/i, keg],
  [/box|trunk|chest|safe|coffin/i, chest],
  [/payroll|gold|money|bag|sack|loot|silver/i, sack],
  [/lamp|lantern|chandelier|torch/i, svg`<path class="spokes" d="M14 26q6-14 12 0"/><path class="window" d="M14 29h12l2 17H12z"/><path class="iron" d="M12 25h16v4H12zM10 46h20v5H10z"/><path class="fire" d="M18 44q-2-5 2-9 4 4 2 9z"/>`],
  [/bell|alarm|gong/i, svg`<path class="timber" d="M5 51V18h30v33h-3V22H8v29z"/><path class="gold" d="M11 40q3-3 3-10 6-12 12 0 0 7 3 10z"/><circle class="iron" cx="20" cy="42" r="2"/>`],
  [/rock|boulder|stone/i, svg`<path class="rock" d="M5 51l2-16 10-10 13 4 6 22z"/><path class="rock-shade" d="M30 29l6 22H24z"/>`],
  [/cart|car\b|wagon|buckboard/i, svg`<path class="wood" d="M2 29h36l-3 13H5z"/>${wheel(11, 44, 7)}${wheel(29, 44, 7)}`],
  [/gate|door|shutter|\bbar\b|post|wood|fence/i, svg`<path class="plank" d="M4 28h32v4H4zM4 42h32v4H4zM6 43l27-14 1 3-27 14z"/><path class="timber" d="M4 22h4v29H4zM32 22h4v29h-4z"/>`],
  [/table|desk/i, svg`<path class="timber" d="M18 36h4v12l7 3H11l7-3z"/><ellipse class="leaf" cx="20" cy="34" rx="17" ry="5"/>`],
  [/\bhen\b|chicken|goose|rooster/i, svg`<path class="spokes" d="M18 45v6m5-6v6"/><path class="canvas" d="M6 29q6 6 17 5-1-11 6-11 5 1 4 8 2 15-13 15Q6 46 6 29z"/><path class="paint" d="M26 24q2-6 6-1z"/><path class="gold" d="M33 26l5 2-5 2z"/>`],
  [/mule|horse|donkey|cow/i, svg`<path class="stone" d="M5 32h20l5-8v-6l3 5 6 8-3 2-5-2-2 7v13h-3l-1-9H10l-1 9H6z"/><path class="canvas" d="M11 27h12v12H11z"/>`],
];

/** @type {(prop: ShownProp) => Drawing} */
export function propFor({ name, is_explosive, is_portable }) {
  const found = BY_WORD.find(([pattern]) => pattern.test(name));
  if (found) return found[1];
  if (is_explosive) return keg;
  return is_portable ? sack : crate;
}
