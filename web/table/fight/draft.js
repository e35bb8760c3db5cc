// An answer that is being put together: any extras, and then an action. The server gives the menu
// that follows each extra, so a part that it no longer offers drops out.

/** @type {(options: EngineOption[]) => string} */
const keyOf = (options) => JSON.stringify(options);
/** @type {(choices: Choice[]) => EngineOption[]} */
const answersOf = (choices) => choices.flatMap((choice) => choice.answers);
/** @type {(menu: Menu) => Choice[]} */
export const choicesIn = (menu) => menu.groups.flatMap((group) => group.choices);
/** @type {(one: Choice | undefined, other: Choice) => boolean} */
export const isSameChoice = (one, other) => one !== undefined && keyOf(one.answers) === keyOf(other.answers);

export class Draft {
  /** @type {Choice[]} */
  extras = [];
  /** @type {Choice | undefined} */
  action;
  /** @type {Choice | undefined} */
  pointed;
  /** @type {HintUpdate | "coming" | undefined} */
  hint;
  /** @type {Map<string, boolean>} */
  unfolded = new Map(); // By a group's label, if he has folded or unfolded it.
  isSent = false;
  isWaiting = false; // For the menu that follows the extras.
  /** @type {string[]} */
  #wanted = [];
  /** @type {Map<string, { menu: Menu, is_forecast: boolean }>} */
  #menus = new Map();
  #lastAsked = "";
  #send;

  /**
   * @param {Question} question
   * @param {Send} send
   */
  constructor(question, send) {
    this.question = question;
    this.menu = question.menu;
    this.isATurn = question.kind === "turn";
    this.#send = send;
    this.#menus.set(keyOf([]), { menu: question.menu, is_forecast: !this.isATurn });
    this.#workOut();
  }

  get parts() {
    return this.action ? [...this.extras, this.action] : this.extras;
  }

  get isForecast() {
    return this.#menus.get(keyOf(answersOf(this.extras)))?.is_forecast ?? false;
  }

  /** @type {Preview | undefined} */
  get preview() {
    const pointed = this.pointed && choicesIn(this.menu).find((choice) => isSameChoice(this.pointed, choice));
    const parts = pointed && !this.isSent ? [...this.extras, pointed] : this.parts;
    const last = parts.at(-1);
    if (!last) return undefined;
    const cost = parts.reduce((sum, part) => sum + part.scramble_cost, 0);
    return { actor: this.question.actor, deeds: parts.map((part) => part.deed), chance: last.chance, cost, risks: last.forecast?.risks ?? [] };
  }

  /** @type {(choice: Choice) => void} */
  add(choice) {
    const action = choice.is_extra ? this.action : choice;
    const extras = choice.is_extra ? [...this.extras, choice] : this.extras;
    this.#want([...extras, ...(action ? [action] : [])].map((part) => part.answers));
  }

  /** @type {(place: number) => void} */
  takeBack(place) {
    const parts = this.#isForced ? this.extras : this.parts;
    this.#want(parts.toSpliced(Math.min(place, parts.length - 1), 1).map((part) => part.answers));
  }

  askForHint() {
    this.hint = "coming";
    this.#send({ type: "hint", question: this.question.id });
  }

  /** @type {(hint: HintUpdate) => void} */
  follow(hint) {
    this.#want(hint.answers.map((answer) => [answer]));
  }

  commit() {
    this.isSent = true;
    this.#send({ type: "answer", question: this.question.id, answers: answersOf(this.parts) });
  }

  /** @type {(update: MenuUpdate) => void} */
  takeMenu(update) {
    const key = keyOf(update.extras);
    if (!this.#menus.get(key)?.is_forecast) this.#menus.set(key, update);
    this.#workOut();
  }

  // On a new connection, whatever was asked on the old one is asked again.
  sendAgain() {
    this.#lastAsked = "";
    if (this.isSent) return this.commit();
    if (this.hint === "coming") this.askForHint();
    this.#workOut();
  }

  // The extras have left him only one action, which goes only when one of them is taken back.
  get #isForced() {
    return this.extras.length > 0 && !this.isWaiting && choicesIn(this.menu).length === 1;
  }

  /** @type {(parts: EngineOption[][]) => void} */
  #want(parts) {
    if (this.isSent) return;
    [this.#wanted, this.pointed] = [parts.map(keyOf), undefined];
    this.#workOut();
  }

  #workOut() {
    [this.extras, this.action] = [[], undefined];
    const known = () => this.#menus.get(keyOf(answersOf(this.extras)));
    for (const key of this.#wanted) {
      const menu = known()?.menu;
      const choice = menu && choicesIn(menu).find((it) => keyOf(it.answers) === key);
      if (choice?.is_extra) this.extras.push(choice);
      else this.action = choice;
    }
    this.menu = known()?.menu ?? this.menu;
    this.isWaiting = known() === undefined;
    if (this.#isForced) [this.action] = choicesIn(this.menu);
    const extras = answersOf(this.extras);
    if (known()?.is_forecast || this.#lastAsked === keyOf(extras)) return;
    this.#lastAsked = keyOf(extras);
    this.#send({ type: "plan", question: this.question.id, extras });
  }
}
