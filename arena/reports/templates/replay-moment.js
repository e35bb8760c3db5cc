// This moment: its words, its dice and cards, and the reasons that were given.

/** @type {Record<string, number[] | undefined>} */
const PIPS = { 1: [4], 2: [0, 8], 3: [0, 4, 8], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

/** @type {(kind: ShownRoll[0], face: string) => HTMLElement} */
function faceOf(kind, face) {
  if (kind === "card") return make("div", face === "joker" ? "card joker" : "card", face);
  if (kind === "fudge") return make("div", "fudge", Number(face) > 0 ? `+${face}` : face);
  const spots = Array.from({ length: 9 }, (_, spot) => make("i", PIPS[face]?.includes(spot) ? "pip" : ""));
  const die = make("div", "die", ...spots);
  die.title = face;
  return die;
}

/** @type {(roll: ShownRoll) => HTMLElement} */
function drawThrow([kind, face, who, total]) {
  const sum = total === null ? [] : [" ", make("b", "", `total\u00a0${total}`)];
  return make("figure", "", faceOf(kind, String(face)), make("figcaption", "", make("span", "", who), ...sum));
}

/** @type {(reason: Reason) => HTMLElement} */
function drawReason([who, deed, notes, isMinor]) {
  const agent = people.get(who)?.agent ?? "";
  const because = notes.flatMap((note) => [" ", make("q", "", note)]);
  return make("p", isMinor ? "reason minor" : "reason", make("b", "", who), ...breakable(` (${agent}) ${deed}`), ...because);
}

// It stands in for the sentence and the cards when a crowd's order of play leaves no room for them.
/** @type {(order: string[][]) => HTMLElement} */
function drawRanks(order) {
  const chips = peopleNamed(order.flat()).map(({ name, side, initials, facts }) => {
    const rank = facts.get("card") ?? facts.get("initiative") ?? facts.get("scramble") ?? "";
    return chip(side, `${byId("street").matches(".crowded") ? initials : name} (${rank})`);
  });
  const ranks = make("div", "", "Fastest first:", ...chips);
  ranks.id = "ranks";
  return ranks;
}

/** @type {(frame: Frame) => void} */
function drawMoment(frame) {
  const words = frame.words.map(([tone, text, dice]) => make("p", tone, text, ...(dice ? [make("small", "", dice)] : [])));
  const mistakes = (frame.mistakes ?? []).map((text) => make("p", "mistake", text));
  const reasons = (frame.reasons ?? []).map((number) => drawReason(fight.reasons[number]));
  byId("words").replaceChildren(...words, ...(frame.order ? [drawRanks(frame.order)] : []));
  byId("throws").replaceChildren(...(frame.throws ?? []).map(drawThrow));
  byId("reasons").replaceChildren(...mistakes, ...reasons);
  byId("now").scrollTop = 0;
}
