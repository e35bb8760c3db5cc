// Things that people built. Each is drawn in 160 by 90, and stands on the bottom edge.

import { svg } from "../../vendor/lit-html.js";

/** @type {(x: number, y: number, radius: number) => Drawing} */
export const wheel = (x, y, radius) => svg`
  <g transform="translate(${x} ${y}) scale(${radius / 10})">
    <circle r="10" class="spokes rim"/><path class="spokes" d="M-10 0H10M0-10V10M-7-7L7 7M7-7L-7 7"/><circle r="2" class="iron"/>
  </g>`;

const rails = svg`<path class="timber" d="M4 89l4-7h5l-3 7zM28 89l3-7h5l-2 7zM52 89l2-7h5l-1 7zM77 89v-7h6v7zM102 89l-1-7h5l2 7zM126 89l-2-7h5l3 7zM150 89l-3-7h5l4 7z"/><path class="iron" d="M0 82h160v2H0zM0 86h160v2H0z"/>`;

export const saloon = svg`
  <path class="paint" d="M28 88V16h16V9h22q14-11 28 0h22v7h16v72z"/><path class="line" d="M28 24h104M28 34h104"/>
  <path class="canvas" d="M54 13h52v9H54z"/><path class="line" d="M60 18h8m4 0h6m4 0h8m4 0h6"/>
  <path class="window" d="M40 28h14v15H40zM73 28h14v15H73zM106 28h14v15h-14zM37 62h22v16H37zM101 62h22v16h-22z"/>
  <path class="shade" d="M69 60h22v28H69z"/><path class="plank" d="M69 68q5-4 10 0v13H69zM81 68q5-4 10 0v13H81z"/>
  <path class="timber" d="M20 56l7-8h106l7 8zM23 56h3v32h-3zM134 56h3v32h-3zM18 86h124v4H18z"/>
  <path class="line" d="M27 39h106M34 39v9m12-9v9m12-9v9m12-9v9m20-9v9m12-9v9m12-9v9m12-9v9M48 62v16m64-16v16"/>`;

export const store = svg`
  <path class="wood" d="M34 88V22l10-4v-7h72v7l10 4v66z"/><path class="line" d="M34 32h92M34 40h92M34 64h92M34 72h92M34 80h92"/>
  <path class="canvas" d="M52 17h56v11H52z"/><path class="line" d="M59 23h10m4 0h14m4 0h10"/>
  <path class="window" d="M42 58h24v19H42zM96 58h22v19H96z"/><path class="shade" d="M73 58h16v30H73z"/><path class="line" d="M54 58v19m53-19v19"/>
  <path class="roof" d="M26 54l8-10h92l8 10z"/><path class="timber" d="M29 54h3v34h-3zM128 54h3v34h-3zM24 86h112v4H24z"/>`;

export const jail = svg`
  <path class="stone" d="M30 88V28h14v-7h72v7h14v60z"/><path class="line" d="M30 42h22m14 0h64M30 78h40m22 0h38M44 28v14m56-14v14M40 78v10m74-10v10"/>
  <path class="gold" d="M80 24l2.5 6h6.500l-5 4 2 6.5-6-4-6 4 2-6.5-5-4h6.500z"/>
  <path class="shade" d="M40 54h20v17H40zM100 54h20v17h-20z"/><path class="bars" d="M45 54v17m5-17v17m5-17v17m50-17v17m5-17v17m5-17v17"/>
  <path class="timber" d="M70 54h20v34H70zM26 46h108v4H26z"/><circle class="gold" cx="86" cy="72" r="1.5"/>`;

export const bank = svg`
  <path class="adobe" d="M34 88V32h92v56z"/><path class="stone" d="M28 32L80 8l52 24zM28 84h104v6H28z"/><circle class="gold" cx="80" cy="22" r="6"/>
  <path class="canvas" d="M38 34h8v50h-8zM58 34h8v50h-8zM94 34h8v50h-8zM114 34h8v50h-8z"/>
  <path class="iron" d="M70 50h20v34H70z"/>${wheel(80, 66, 5)}`;

export const barn = svg`
  <path class="paint" d="M34 88V44l14-24L80 6l32 14 14 24v44z"/><path class="roof" d="M28 46l17-29L80 1l35 16 17 29-5 1-16-25-31-14-31 14-16 25z"/>
  <path class="line" d="M44 40v48m72-48v48M54 22v26m52-26v26"/><path class="shade" d="M71 22h18v18H71z"/><path class="hay" d="M71 40q4-9 9-6 5-3 9 6z"/>
  <path class="timber" d="M56 50h48v38H56z"/><path class="trim" d="M56 50h48v38H56zM80 50v38M56 50l24 38 24-38M56 88l24-38 24 38"/>
  <path class="hay" d="M128 88v-12h22v12z"/>`;

export const shack = svg`
  <path class="stone" d="M102 44V18h10v30z"/><path class="wood" d="M42 88V48h76v40z"/><path class="line" d="M42 56h76M42 64h76M42 72h76M42 80h76"/>
  <path class="roof" d="M34 51l20-23h50l22 23z"/><path class="shade" d="M54 60h16v28H54z"/><path class="window" d="M86 59h19v15H86z"/><path class="line" d="M95 59v15"/>
  <path class="smoke" d="M107 14q-6-5 1-8t0-7"/>`;

export const chapel = svg`
  <path class="adobe" d="M36 88V48q16 0 22-14h6V20q16-16 32 0v14h6q6 14 22 14v40z"/><path class="timber" d="M79 0h2v3h4v2h-4v7h-2V5h-4V3h4z"/>
  <path class="shade" d="M72 38V26q8-10 16 0v12z"/><path class="gold" d="M75 35q2-2 2-6 3-4 6 0 0 4 2 6z"/>
  <path class="timber" d="M68 88V64q12-16 24 0v24z"/><path class="line" d="M80 56v32M104 78h12m-8 4h10M42 56h9"/><path class="window" d="M46 74V64q5-6 10 0v10zM104 72v-8q5-6 10 0v8z"/>`;

export const waterTower = svg`
  <path class="timber" d="M58 88l6-42h4l-5 42zM102 88l-6-42h-4l5 42z"/><path class="spokes" d="M65 52l32 18-36 16M95 52L63 70l36 16"/>
  <path class="wood" d="M58 46l2-28h40l2 28z"/><path class="line" d="M68 18v28m8-28v28m8-28v28m8-28v28"/><path class="iron" d="M59 24h42v2H59zM58 38h44v2H58zM102 40l22 10-1 3-21-9z"/>
  <path class="roof" d="M55 19L80 3l25 16z"/><path class="timber" d="M54 45h52v4H54z"/>`;

export const coach = svg`
  <path class="canvas" d="M58 24v-9h20v9z"/><path class="timber" d="M80 24v-7h18v7zM112 42h18l-3 14h-15zM124 72l34 6v2l-34-5z"/>
  <path class="paint" d="M46 28h66v26q0 18-20 18H66q-20 0-20-18z"/><path class="roof" d="M42 24h74v5H42z"/>
  <path class="shade" d="M52 34h13v14H52zM72 34h14v14H72zM93 34h13v14H93z"/><path class="trim" d="M69 31h20v36H69z"/>${wheel(52, 72, 17)}${wheel(112, 76, 13)}`;

export const wagon = svg`
  <path class="canvas" d="M38 56q-10-26 2-34 40 8 80 0 12 8 2 34z"/><path class="line" d="M58 25q-4 14-2 31M80 26v30m22-31q4 14 2 31"/>
  <path class="wood" d="M34 55h92l-4 17H38z"/><path class="timber" d="M122 68l34 14-1 2-34-12z"/>${wheel(54, 74, 15)}${wheel(108, 76, 13)}`;

export const railcar = svg`${rails}
  <path class="paint" d="M22 32h116v40H22z"/><path class="line" d="M32 32v40m10-40v40m10-40v40m56-40v40m10-40v40m10-40v40"/><path class="roof" d="M18 33q62-12 124 0z"/>
  <path class="shade" d="M64 38h24v34H64z"/><path class="wood" d="M86 37h16v35H86z"/><path class="iron" d="M16 71h128v4H16z"/>
  <circle class="iron" cx="36" cy="78" r="6"/><circle class="iron" cx="51" cy="78" r="6"/><circle class="iron" cx="109" cy="78" r="6"/><circle class="iron" cx="124" cy="78" r="6"/>`;

export const tracks = svg`${rails}
  <path class="timber" d="M32 82V28h3v54zM22 34h23v2H22zM124 82V28h3v54zM114 34h23v2h-23z"/><path class="line" d="M0 38q12 2 23-4 47 16 92 0M44 34q46 14 92 0 12 6 24 4"/>`;

export const depot = svg`
  <path class="hay" d="M36 82V44h88v38z"/><path class="line" d="M36 70h88"/><path class="roof" d="M18 48l22-22h80l22 22z"/>
  <circle class="canvas" cx="80" cy="36" r="7"/><path class="line" d="M80 31v5h4"/><path class="window" d="M44 54h18v13H44zM98 54h18v13H98z"/><path class="shade" d="M72 54h16v28H72z"/>
  <path class="timber" d="M24 48h3v34h-3zM133 48h3v34h-3z"/><path class="plank" d="M8 82h144v8H8z"/>`;

export const corral = svg`
  <path class="plank" d="M6 60l148 1v5L6 65zM6 73l148-1v5L6 78z"/>
  <path class="timber" d="M10 54h5v35h-5zM42 53h5v36h-5zM113 54h5v35h-5zM145 53h5v36h-5z"/>`;

export const gate = svg`
  <path class="adobe" d="M4 88V56h44v32zM112 88V56h44v32z"/><path class="line" d="M12 66h12m6 10h12m78-8h14m2 10h12"/>
  <path class="timber" d="M46 88V24h7v64zM107 88V24h7v64zM38 24h84v7H38z"/><path class="plank" d="M53 52l20 5v29l-20 2z"/>
  <path class="canvas" d="M66 20q6 6 10 4h8q4 2 10-4-2 9-9 9l-2 10h-6l-2-10q-7 0-9-9z"/>`;

export const bridge = svg`
  <path class="water" d="M40 90q6-14-2-24h84q-8 10-2 24z"/><path class="timber" d="M48 68h5v21h-5zM107 68h5v21h-5z"/><path class="plank" d="M8 66h144v6H8z"/>
  <path class="spokes" d="M14 66l22-24h88l22 24M36 42v24l22-24v24l22-24 22 24V42l22 24V42"/>`;

export const mine = svg`
  <path class="rock" d="M6 89l18-36 24-12 16-22 34 4 18 22 22 10 16 34z"/><path class="rock-shade" d="M98 23l18 22 22 10 16 34h-36l-6-36z"/>
  <path class="shade" d="M62 88V52h36v36z"/><path class="timber" d="M57 88V50h6v38zM97 88V50h6v38zM53 46h54v7H53z"/>
  <path class="iron" d="M22 72h26l-4 12H26z"/><circle class="iron" cx="29" cy="86" r="3"/><circle class="iron" cx="41" cy="86" r="3"/><circle class="window" cx="109" cy="60" r="3"/>`;

export const gallows = svg`
  <path class="timber" d="M52 70V8h6v62zM52 8h50v6H52zM58 30l16-16h6L58 36zM44 72h5v17h-5zM111 72h5v17h-5z"/><path class="plank" d="M38 66h84v7H38zM122 74h10v5h10v5h8v5h-28z"/>
  <path class="spokes" d="M94 14v18q-7 10 0 12 7-2 0-12"/>`;

export const crates = svg`
  <path class="plank" d="M44 88V60h30v28zM76 88V62h28v26zM60 60V36h26v24z"/><path class="line" d="M44 60l30 28M74 60L44 88M76 62l28 26M60 36l26 24M86 36L60 60"/>
  <path class="wood" d="M110 88q-5-14 0-28h18q5 14 0 28z"/><path class="line" d="M108 68h22m-22 12h22"/><path class="canvas" d="M22 88q-4-14 7-18l-2-4h9l-2 4q10 4 7 18z"/>`;

export const street = svg`
  <path class="timber" d="M22 88V66h4v22zM62 88V66h4v22zM18 66h52v4H18zM128 88V36h3v52z"/><path class="window" d="M125 24h9l-1 12h-7z"/><path class="iron" d="M123 24l6.5-6 6.5 6z"/>
  <circle class="hay" cx="96" cy="80" r="8"/><path class="line" d="M90 76q8 0 10 9m-11-3q6-8 13-6m-6-4q-4 8 0 16"/>`;

/** @type {(furniture: Drawing) => Drawing} */
const indoors = (furniture) => svg`
  <path class="wood" d="M14 88V22h132v66z"/><path class="line" d="M30 22v40m20-40v40m20-40v40m20-40v40m20-40v40m20-40v40"/>
  <path class="timber" d="M10 18h140v6H10zM14 62h132v26H14z"/>${furniture}`;

export const bar = indoors(svg`
  <path class="water" d="M56 29h48v22H56z"/><path class="plank" d="M20 45h30v3H20zM110 45h30v3h-30zM22 66h116v23H22zM18 62h124v5H18z"/>
  <path class="leaf" d="M24 45v-8l2-6 2 6v8zM42 45v-8l2-6 2 6v8zM123 45v-8l2-6 2 6v8z"/><path class="gold" d="M33 45v-8l2-6 2 6v8zM114 45v-8l2-6 2 6v8zM132 45v-8l2-6 2 6v8zM22 82h116v2H22z"/>`);

export const room = indoors(svg`
  <path class="window" d="M28 31h24v23H28zM108 31h24v23h-24z"/><path class="paint" d="M26 29h9l-5 27h-4zM54 29h-9l5 27h4zM106 29h9l-5 27h-4zM134 29h-9l5 27h4z"/>
  <path class="canvas" d="M70 32h20v16H70z"/><path class="plank" d="M77 72h6v16h-6zM42 60h3v16h12v12h-3v-9h-9v9h-3zM118 60h-3v16h-12v12h3v-9h9v9h3z"/><ellipse class="leaf" cx="80" cy="70" rx="24" ry="4"/>`);

export const stairs = indoors(svg`
  <path class="plank" d="M30 88V78h16V68h16V58h16V48h16V38h46v50z"/><path class="spokes" d="M32 78V62l62-38h44M54 68V49m16 9V39m16 9V29m18 9V24m16 14V24m18 14V24"/>`);
