// The panels: each combatant's card, this moment's words, dice and reasons, and the story so far.

const JOURNAL_LENGTH = 80;
const MOST_THROWS = 12;
const PIPS = { 1: [4], 2: [0, 8], 3: [0, 4, 8], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const WOUNDS = ["mild", "major", "severe"];

function buildCast() {
  for (const side of sides) {
    for (const person of people.values()) {
      if (person.side !== side) continue;
      person.sheet = make("article", "");
      byId("cast").append(person.sheet);
    }
  }
}

const row = (label, ...content) => make("div", "row", make("span", "label", label), ...content);

function trackRow(person, track, count) {
  const boxes = Array.from({ length: count }, (_, index) =>
    make("b", person.facts.get(`${track}/${index + 1}`) ? "box marked" : "box", index + 1),
  );
  return row(track, make("span", "boxes", ...boxes));
}

function poolRow(person, pool, most) {
  const left = person.facts.get(pool);
  const gauge = make("i", "gauge");
  gauge.style.setProperty("--full", left / most);
  return row(pool, gauge, make("span", `pool ${pool}`, `${left}/${most}`));
}

function drawSheet(person) {
  const fact = (key) => person.facts.get(key);
  const waiting = fact("zone") ? "" : "yet to come";
  const state = fact("out") || waiting || (fact("unseen") ? "unseen" : "");
  const means = [
    ...["scramble", "initiative", "card"].filter((key) => fact(key) != null),
    ...["fate", "jokers"].filter(fact),
  ].map((key) => `${key} ${fact(key)}`);
  means.push(...factsUnder(person, "ammo/").map(([weapon, rounds]) => `${weapon} ${rounds}`));
  const marks = factsUnder(person, "mark/").map(([name, source]) =>
    WOUNDS.includes(source) ? make("p", "wound", `${source}: ${name}`) : make("p", "aspect", name),
  );
  person.sheet.className = `sheet ${colourOf(person)}${fact("out") ? " out" : ""}`;
  person.sheet.replaceChildren(
    make("h3", "", make("span", "name", person.name), make("span", "state", state)),
    make("p", "notes", `${person.side} · ${person.agent}`),
    ...person.tracks.map((track) => trackRow(person, ...track)),
    ...person.pools.map((pool) => poolRow(person, ...pool)),
    make("p", "means", means.join(" · ")),
    ...(fact("bleeding") ? [make("p", "wound", "bleeding")] : []),
    ...marks,
  );
}

function faceOf(kind, face) {
  if (kind === "card") return make("div", face === "joker" ? "card joker" : "card", face);
  if (kind === "fudge") return make("div", "fudge", face > 0 ? `+${face}` : face, make("small", "", "4dF"));
  const spots = Array.from({ length: 9 }, (_, spot) => make("i", PIPS[face]?.includes(spot) ? "pip" : ""));
  const die = make("div", "die", ...spots);
  die.title = face;
  return die;
}

function drawThrow([kind, face, who, total]) {
  const sum = total === null ? [] : [make("b", "", `total ${total}`)];
  return make("figure", "", faceOf(kind, face), make("figcaption", "", make("span", "", who), ...sum));
}

function drawReason([who, choice, notes]) {
  const agent = people.get(who)?.agent ?? "";
  const because = notes.map((note) => make("q", "", note));
  return make("p", "reason", make("b", "", who), ` (${agent}) chose: ${choice}`, ...because);
}

function drawWords(frame) {
  return frame.words.map(({ text, dice, tone }) =>
    make("p", tone, text, ...(dice ? [make("small", "", dice)] : [])),
  );
}

// An act that was declared a while ago is shown with the reason that was given then.
function reasonsFor(frame) {
  if (frame.reasons) return frame.reasons;
  if (!frame.target) return [];
  const his = (reason) => reason[0] === frame.actor && reason[1].includes(frame.target);
  const reason = latestThisRound((earlier) => earlier.reasons?.findLast(his));
  return reason ? [reason] : [];
}

function drawMoment(frame) {
  byId("words").replaceChildren(...drawWords(frame));
  byId("throws").replaceChildren(...(frame.throws ?? []).slice(-MOST_THROWS).map(drawThrow));
  byId("reasons").replaceChildren(...reasonsFor(frame).map(drawReason));
}

function drawOrder(frame) {
  const order = latestThisRound((earlier) => earlier.order) ?? [];
  const chips = order.flat().filter((name) => people.has(name)).map((name) => {
    const person = people.get(name);
    const mood = name === frame.actor ? " up" : person.facts.get("out") ? " out" : "";
    return make("span", `chip ${colourOf(person)}${mood}`, name);
  });
  byId("order").replaceChildren(...(chips.length ? [make("span", "label", "fastest first"), ...chips] : []));
}

function drawJournal() {
  const first = Math.max(at + 1 - JOURNAL_LENGTH, 0);
  const entries = frames.slice(first, at + 1).map((frame, index) => {
    const entry = make("li", "", ...drawWords(frame));
    entry.dataset.frame = first + index;
    return entry;
  });
  byId("journal").replaceChildren(...entries);
  byId("journal").scrollTop = byId("journal").scrollHeight;
}
