// Open country. Each is drawn in 160 by 90, and stands on the bottom edge.

import { svg } from "../../vendor/lit-html.js";

const tuft = "l-3-6m3 6v-8m0 8l3-6";

export const desert = svg`
  <path class="leaf" d="M34 88V66q-12 0-12-12V44q3-4 6 0v10q0 6 6 6V34q4-6 8 0v20q6 0 6-6v-8q3-4 6 0v8q0 12-12 12v28z"/>
  <path class="rock" d="M112 88l5-9 11-2 8 11z"/><path class="grass" d="M70 88${tuft}M146 87${tuft}M14 89${tuft}"/>`;

export const meadow = svg`
  <path class="grass" d="M20 86${tuft}M44 82${tuft}M72 87${tuft}M104 82${tuft}M140 87${tuft}"/>
  <path class="leaf" d="M112 88q-4-14 8-14 6-10 12 0 10 2 6 14z"/><path class="timber" d="M28 88V62h4v26z"/><path class="plank" d="M20 64h20l5 4-5 4H20z"/>`;

export const rocks = svg`
  <path class="rock" d="M44 88l4-38 18-18 24 4 14 22 2 30z"/><path class="rock-shade" d="M90 36l14 22 2 30H84l4-28z"/>
  <path class="rock" d="M14 88l6-20 18-6 16 12 2 14zM100 88l6-24 20-6 16 14 4 16z"/><path class="rock-shade" d="M126 58l16 14 4 16h-18z"/><path class="line" d="M62 44l4 14-6 10M30 70l4 8"/>`;

export const mesa = svg`
  <path class="rock" d="M2 89l24-22 8-44 10-5h48l6 6 4 22h18l6 22 32 21z"/><path class="rock-shade" d="M92 18l6 6 4 22h18l6 22 32 21h-52L90 62z"/>
  <path class="line" d="M32 34h58M29 50h40m10 0h12M26 67h56M48 18v10m18 6v12"/>`;

export const hill = svg`
  <path class="dirt" d="M2 89q30-6 46-28t40-18q16 4 28 20t42 26z"/><path class="line" d="M60 62q12-8 24-4M92 72q10-2 18 4"/>
  <path class="grass" d="M76 44${tuft}M40 80${tuft}M118 80${tuft}"/><path class="stone" d="M92 50l4-7 8 2 3 10z"/>`;

export const ditch = svg`
  <path class="dirt" d="M2 88l10-24 40-6 12 26h32l14-24 38 4 10 24z"/><path class="rock-shade" d="M52 58l12 26H48l-6-14zM110 60L96 84h14l8-14z"/>
  <path class="grass" d="M24 62${tuft}M134 62${tuft}"/><path class="stone" d="M72 88l3-5 7 1 2 4z"/>`;

export const trees = svg`
  <path class="timber" d="M44 88l2-36h6l2 36zM104 88l3-44h7l3 44z"/>
  <path class="leaf" d="M28 60q-14-8-2-20 0-18 18-16 14-10 22 6 16 6 6 20 0 12-16 10z"/>
  <path class="leaf-shade" d="M86 54q-16-8-4-22 0-20 20-18 16-14 26 4 18 6 10 22 4 16-16 14z"/><path class="line" d="M38 44q6 4 12 0m50-12q8 4 14-2"/>`;

export const deadTree = svg`
  <path class="timber" d="M70 88l5-32-22-18-10-18 14 14 20 10-1-22-6-14 11 12 3 28 16-14 4-18 1 18 16-6-17 12-18 20 4 30z"/>
  <path class="shade" d="M112 27q0-7 6-6l4 1-3 2q0 4-7 3z"/><path class="grass" d="M40 88${tuft}M120 88${tuft}"/>`;

export const brush = svg`
  <path class="leaf-shade" d="M44 88q-10-24 10-28 6-18 24-10 20-6 22 14 14 8 6 24z"/>
  <path class="leaf" d="M12 88q-4-16 12-18 10-12 20 0 12 4 8 18zM98 88q-4-18 14-18 10-12 20 0 18 2 14 18z"/><path class="line" d="M76 88V70l-8-8m8 12l10-10"/>`;

const stalk = "v-40m0 30q-8-2-10-10m10 2q8-2 10-10m-10 0q-6-2-7-8";
export const corn = svg`<path class="grass" d="M22 88${stalk}M42 86${stalk}M62 88${stalk}M82 85${stalk}M102 88${stalk}M122 86${stalk}M140 88${stalk}"/>`;

export const river = svg`
  <path class="water" d="M2 76q22-14 48-8t52-2 56 6l-4 14q-26-6-52 2t-52-2-46 2z"/><path class="ripple" d="M22 78q6-3 12 0m26-1q6 3 12 0m26-1q6-3 12 0m18 1q6-2 12 1"/>
  <path class="grass" d="M24 68v-20m4 20l3-16m-11 17l-3-14M132 66V48m4 19l4-14"/><path class="stone" d="M78 83l3-6 8 1 2 6z"/>`;

export const graves = svg`
  <path class="dirt" d="M16 89q18-14 40 0zM100 89q20-14 44 0z"/><path class="stone" d="M68 88V58q12-16 24 0v30z"/><path class="line" d="M74 64h12m-12 6h12m-10 6h8"/>
  <path class="plank" d="M33 84l2-22-9-1v-5l10 1 1-9h5l-1 10 9 1v5l-10-1-2 21zM120 83l-2-19-8 1-1-5 9-1-1-8h5l1 7 8-1 1 5-9 1 2 20z"/>`;

export const camp = svg`
  <path class="canvas" d="M14 88l34-52 38 52z"/><path class="shade" d="M38 88l10-32 10 32z"/><path class="spokes" d="M44 28l4 8 5-8"/>
  <path class="timber" d="M102 88l30-7 1 4-28 5zM134 88l-30-7-1 4 28 5z"/><path class="fire" d="M108 82q-4-12 6-18-1 6 3 7 0-10 6-15-1 10 5 16 3 6-1 10z"/><path class="smoke" d="M120 50q-7-7 1-13t-1-14"/>`;

const horse = svg`<path d="M6 20q-6 4-5 16l4-10 1 22h4l2-14h20l2 14h4l1-20 6-12 8 3 2-4-9-10-1-4-3 4q-8 3-12 12H12z"/><path class="paint" d="M17 17h11v10H17z"/>`;
export const horses = svg`
  <path class="timber" d="M70 88V62h4v26zM88 88V62h4v26zM64 62h34v4H64z"/>
  <g class="wood" transform="translate(8 36) scale(1.1)">${horse}</g><g class="stone" transform="translate(154 36) scale(-1.1 1.1)">${horse}</g>`;
