// The story so far, and this round's order of play.

const PAGE_LENGTH = 50; // Steps.
const MOST_IN_ORDER = 8;
let written = 0; // The steps that the story holds.

// In a crowd, only those around the one who acts.
/** @type {(frame: Frame) => void} */
function drawOrder({ focus = {} }) {
  const order = peopleNamed((latestThisRound((earlier) => earlier.order) ?? []).flat());
  const start = clamp(order.findIndex(({ name }) => name === focus.actor) - 2, 0, order.length - MOST_IN_ORDER);
  const later = order.length - start - MOST_IN_ORDER;
  const chips = order.slice(start, start + MOST_IN_ORDER).map((person) => {
    const entry = chip(person.side, person.name);
    entry.classList.toggle("up", person.name === focus.actor);
    entry.classList.toggle("out", isDown(person));
    return entry;
  });
  if (order.length > 0) chips.unshift(make("span", "label", start ? `after ${start} faster` : "fastest first"));
  if (later > 0) chips.push(make("span", "label", `and ${later} more`));
  byId("order").replaceChildren(...chips);
}

// Only the difference from the last step shown is written or taken away.
function drawJournal() {
  const journal = byId("journal");
  for (; written > at + 1; written--) {
    journal.lastChild?.lastChild?.remove();
    if (!journal.lastChild?.hasChildNodes()) journal.lastChild?.remove();
  }
  for (; written <= at; written++) {
    if (written % PAGE_LENGTH === 0) journal.append(make("ol", ""));
    const entry = make("li", "", ...fight.frames[written].words.map(([tone, text]) => make("p", tone, text)));
    entry.dataset.frame = String(written);
    journal.lastElementChild?.append(entry);
  }
  byId("pages").scrollTop = 0;
}
