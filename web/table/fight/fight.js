// A fight as this page knows it: what the server has sent, and how much of that has been shown.

import { learnTerms } from "../../board/glossary.js";
import { pictureAfter } from "../../board/picture.js";
import { preferenceOf } from "../preferences.js";
import { say } from "../screen.js";
import { Draft } from "./draft.js";
import { Playback } from "./playback.js";

const SHARE_OF_A_COUNTDOWN = 0.1; // The most that a playback may take.

export class Fight {
  /** @type {Draft | undefined} */
  draft;
  /** @type {ReviewUpdate | undefined} */
  review;
  /** @type {Subject | undefined} */
  picked;
  /** @type {number | undefined} */
  deadline; // By `performance.now()`.
  sideAtTheScreen = "";
  /** @type {Choice[]} */
  lastAnswer = [];

  /**
   * @param {FightUpdate} update
   * @param {Introduction} introduction
   * @param {Send} send
   */
  constructor(update, introduction, send) {
    this.introduction = introduction;
    this.controls = update.controls;
    this.send = send;
    this.agents = new Map(introduction.agents);
    this.isWatching = this.agents.size > 0;
    this.playback = new Playback(this.isWatching);
    const firstDeed = update.frames.findIndex((frame) => frame.words?.some((passage) => passage.tone === "heading"));
    this.#takeFrames(update, this.isWatching && firstDeed > 0 ? firstDeed : update.frames.length);
  }

  // Two who share a screen each look away from the other's questions.
  get isCovered() {
    return this.introduction.sides.length > 1 && this.draft !== undefined && this.draft.question.side !== this.sideAtTheScreen;
  }

  // The question, once all that led to it has been shown.
  get asked() {
    return this.playback.isPlaying || this.isCovered ? undefined : this.draft;
  }

  get isOver() {
    return this.controls.is_over && !this.playback.isPlaying;
  }

  get picture() {
    const { picture } = this.playback;
    return this.asked ? pictureAfter(picture, this.asked.question.frame) : picture;
  }

  /** @type {(update: Update) => void} */
  take(update) {
    const draft = "question" in update && update.question === this.draft?.question.id ? this.draft : undefined;
    if (update.type === "fight") this.#takeFrames(update, this.playback.shown);
    else if (update.type === "review") this.review = update;
    else if (update.type === "menu") draft?.takeMenu(update);
    else if (update.type === "hint" && draft) draft.hint = update;
    else if (update.type === "refusal" && this.draft) this.draft = new Draft(this.draft.question, this.send);
  }

  /** @type {(toTheMistake?: boolean) => void} */
  undo(toTheMistake = false) {
    this.send({ type: "undo", undos: this.controls.undos, to_the_mistake: toTheMistake });
  }

  sendPreferences() {
    this.send({ type: "ask_all", is_wanted: preferenceOf("questions") === "all" });
  }

  close() {
    this.playback.stop();
  }

  /** @type {(update: FightUpdate, place: number) => void} */
  #takeFrames({ introduction, frames, question, controls }, place) {
    const [wasOver, isUndone] = [this.controls.is_over, controls.undos > this.controls.undos];
    this.controls = controls;
    if (introduction) {
      [this.introduction, this.review] = [introduction, undefined];
      learnTerms(introduction.glossary);
      this.playback.restart(frames, introduction.sides, isUndone ? frames.length : place);
    } else {
      this.playback.frames.push(...frames);
      const fault = frames.flatMap((frame) => frame.words ?? []).find((passage) => passage.tone === "fault");
      if (fault && !this.isWatching) say(fault.text);
    }
    if (question?.id !== this.draft?.question.id || isUndone) {
      if (this.draft || isUndone) this.lastAnswer = this.draft?.isSent && !isUndone ? this.draft.parts : [];
      [this.draft, this.picked] = [question ? new Draft(question, this.send) : undefined, undefined];
    } else if (introduction) {
      this.draft?.sendAgain();
    }
    if (isUndone) say("A decision has been undone.");
    if (introduction) this.sendPreferences();
    if (controls.is_over && (introduction || !wasOver) && this.introduction.sides.length > 0) this.send({ type: "review" });
    const milliseconds = question?.seconds_left ? question.seconds_left * 1000 : undefined;
    this.deadline = milliseconds && performance.now() + milliseconds;
    this.playback.play(milliseconds && milliseconds * SHARE_OF_A_COUNTDOWN);
  }
}
