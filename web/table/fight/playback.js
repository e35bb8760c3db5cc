// The frames arrive all at once, and are shown one after another.

import { blankPicture, pictureAfter } from "../../board/picture.js";
import { preferenceOf } from "../preferences.js";
import { redraw } from "../screen.js";

/** @type {Record<string, number | undefined>} */
export const PACES = { slow: 2, steady: 1, quick: 0.4, instant: 0 };
const MILLISECONDS = { shot: 750, deed: 450, declaration: 150 };
const WATCHERS_PACE = 1.8; // He has reasons to read as well.
const LONGEST_WAIT = 6000; // For a player, however much has happened.

/** @type {(frame: Frame) => number} */
function lengthOf({ words = [], focus = {} }) {
  if (focus.arrow || focus.blast) return MILLISECONDS.shot;
  return words.every((passage) => passage.tone === "aside") ? MILLISECONDS.declaration : MILLISECONDS.deed;
}

export class Playback {
  /** @type {Frame[]} */
  frames = [];
  shown = 0;
  picture = blankPicture([]);
  isPaused = false;
  #timer = 0;
  #scale = 1;
  #isWatching;

  /** @param {boolean} isWatching */
  constructor(isWatching) {
    this.#isWatching = isWatching;
  }

  get isPlaying() {
    return this.#timer !== 0 || this.shown < this.frames.length;
  }

  // It keeps its place if it can, so that after a lost connection only what is new is played.
  /** @type {(frames: Frame[], sides: string[], place: number) => void} */
  restart(frames, sides, place) {
    this.stop();
    [this.frames, this.shown, this.picture] = [frames, 0, blankPicture(sides)];
    this.#advanceTo(Math.min(place, frames.length));
  }

  /** @type {(longest?: number) => void} */
  play(longest = LONGEST_WAIT) {
    const pace = PACES[preferenceOf("pace")] ?? 1;
    const whole = this.frames.slice(this.shown).reduce((sum, frame) => sum + lengthOf(frame), 0);
    this.#scale = this.#isWatching ? (pace || 1) * WATCHERS_PACE : pace * Math.min(1, longest / whole);
    if (this.#scale === 0) this.skip();
    else if (this.#timer === 0) this.#showNext();
  }

  skip() {
    this.stop();
    this.#advanceTo(this.frames.length);
  }

  pauseOrPlay() {
    this.isPaused = !this.isPaused;
    this.stop();
    this.play();
  }

  step() {
    this.isPaused = true;
    this.stop();
    this.#advanceTo(Math.min(this.shown + 1, this.frames.length));
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  #showNext() {
    this.#timer = 0;
    if (this.isPaused || this.shown === this.frames.length) return;
    const wait = lengthOf(this.frames[this.shown]) * this.#scale;
    this.#advanceTo(this.shown + 1);
    this.#timer = setTimeout(() => {
      this.#showNext();
      redraw();
    }, wait);
  }

  /** @type {(count: number) => void} */
  #advanceTo(count) {
    for (; this.shown < count; this.shown++) this.picture = pictureAfter(this.picture, this.frames[this.shown]);
  }
}
