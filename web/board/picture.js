// The board's facts at one frame. Each frame gives a new picture, and leaves the old one as it was.

const COLOURS = 6;

/** @type {(ownSides: string[]) => Picture} */
export function blankPicture(ownSides) {
  return {
    round: 0,
    initiative_name: "",
    order: [],
    layers: [],
    zones: [],
    objectives: [],
    props: [],
    triggers: [],
    opening: null,
    cards: [],
    winner: null,
    figures: new Map(),
    sides: ownSides,
  };
}

/** @type {(picture: Picture, frame: Frame) => Picture} */
export function pictureAfter(picture, { stage = {}, figures = [] }) {
  const next = { ...picture, ...stage };
  if (figures.length === 0) return next;
  next.figures = new Map(picture.figures);
  for (const changes of figures) {
    const figure = /** @type {Figure} */ ({ ...next.figures.get(changes.name), ...changes });
    next.figures.set(figure.name, figure);
    if (!next.sides.includes(figure.side)) next.sides = [...next.sides, figure.side];
  }
  return next;
}

/** @type {(picture: Picture, side: string) => string} */
export const colourOf = (picture, side) => `side-${Math.max(picture.sides.indexOf(side), 0) % COLOURS}`;

// They keep their order from frame to frame, so that each keeps his element and can glide.
/** @type {(picture: Picture) => Person[]} */
export function peopleIn(picture) {
  const cards = new Map(picture.cards.map((card) => [card.name, card]));
  return [...picture.figures.values()].flatMap((figure) => {
    const card = cards.get(figure.name);
    return card ? [{ ...figure, ...card, colour: colourOf(picture, figure.side) }] : [];
  });
}

// His place in this round's order, from 1, or 0 if he has none.
/** @type {(picture: Picture, name: string) => number} */
export const placeOf = (picture, name) => picture.order.findIndex((moment) => moment.includes(name)) + 1;

/** @type {(person: Figure, picture: Picture) => string} */
export function stateOf(person, picture) {
  if (person.status === "fled") return "got away";
  if (person.is_standing && person.absence && picture.winner !== null) return "never came";
  return person.absence || person.states.join(", ");
}

/** @type {(one: Subject | undefined, other: Subject) => boolean} */
export const isSame = (one, other) => one?.kind === other.kind && one.name === other.name;

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

// The same name always gives the same number, so that a man or a place keeps his looks.
/** @type {(name: string) => number} */
export const hashOf = (name) => [...name].reduce((hash, letter) => (hash * 31 + (letter.codePointAt(0) ?? 0)) % 99991, 7);
