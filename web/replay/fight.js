// The fight that the page holds. Text from its log only ever reaches the page as text.

import { blankPicture, pictureAfter } from "../board/picture.js";

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{ frames: Frame[], agents: [string, string][], glossary: Topic[] }} */
const fight = JSON.parse(byId("fight").textContent);
export const frames = fight.frames;
export const glossary = fight.glossary;
export const agents = new Map(fight.agents);
export const last = frames.length - 1;

/** @type {Picture[]} */
export const pictures = [];
for (const frame of frames) pictures.push(pictureAfter(pictures.at(-1) ?? blankPicture([]), frame));

/** @type {(test: (frame: Frame) => unknown) => number[]} */
export const stepsWhere = (test) => frames.flatMap((frame, step) => (test(frame) ? [step] : []));

/** @type {(tone: string) => number[]} */
export const stepsWith = (tone) => stepsWhere((frame) => frame.words?.some((passage) => passage.tone === tone));
