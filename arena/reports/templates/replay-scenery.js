// What the fight is about: who still stands, objectives, props, watched zones and the changing cover.

/** @type {<Prefix extends keyof Prefixed>(prefix: Prefix) => Prefixed[Prefix][]} */
const scenic = (prefix) => factsUnder(scenery, prefix).map(([, value]) => value);

// As in "1 of 3 standing, 1 got away with the strongbox".
/** @type {(side: string) => string} */
function standingOf(side) {
  const all = [...people.values()].filter((person) => person.side === side);
  const left = all.filter(({ facts }) => !facts.get("out"));
  const here = left.filter(({ facts }) => facts.get("zone")).length;
  const coming = left.length - here;
  const away = all.filter(isAway).map(({ name }) => name);
  const loot = scenic("prop/").filter(({ bearer }) => away.includes(bearer)).map(({ name }) => name);
  const gotAway = loot.length > 0 ? `got away with the ${loot.join(" and the ")}` : "got away";
  const surrendered = all.filter(({ facts }) => facts.get("out") === "surrendered").length;
  const groups = [
    { count: here, words: "standing" },
    { count: away.length, words: gotAway },
    { count: surrendered, words: "surrendered" },
  ].filter(({ count }) => count > 0);
  const [first = { count: 0, words: "standing" }, ...rest] = groups;
  if (coming > 0 && !isOver()) rest.push({ count: coming, words: "to come" });
  const others = rest.map(({ count, words }) => `, ${count} ${words}`);
  return `${first.count} of ${all.length - coming} ${first.words}${others.join("")}`;
}

function drawStanding() {
  const winner = scenery.facts.get("winner");
  const chips = sides.map((side) => chip(side, `${side}${side === winner ? " won" : ""}: ${standingOf(side)}`));
  byId("standing").replaceChildren(...chips);
}

/** @type {(objective: ShownObjective) => HTMLElement} */
function drawObjective({ side, aim, progress, rounds, status }) {
  const clock = rounds ? [" ", make("b", "clock", `${progress}/${rounds}`)] : [];
  const outcome = status === "open" ? [] : [" ", make("b", "outcome", status)];
  return make("li", status, chip(side, side), " ", make("span", "aim", aim), ...clock, ...outcome);
}

/** @type {(prop: ShownProp) => HTMLElement} */
const drawProp = ({ name, spent }) => make("span", spent ? "thing prop spent" : "thing prop", name);

/** @type {(person: Person) => HTMLElement} */
function drawWatcher(person) {
  return make("span", `thing watcher ${colourOf(person)}`, "watched by ", ...namesOf(person));
}

function drawScenery() {
  const props = scenic("prop/");
  byId("objectives").replaceChildren(...scenic("objective/").map(drawObjective));
  for (const [name, { box, notes, crowd, zone }] of cells) {
    const cover = scenery.facts.get(`cover/${name}`) ?? zone.cover;
    const watchers = peopleNamed(scenery.facts.get(`watchers/${name}`) ?? []);
    box.className = `zone cover-${cover}`;
    notes.replaceChildren(make("span", "cover", cover ? `cover ${cover}` : "open", zone.exit ? " · " : ""), zone.exit ? "exit" : "");
    for (const thing of box.querySelectorAll(":scope > .thing")) thing.remove();
    crowd.before(...props.filter((prop) => prop.zone === name).map(drawProp), ...watchers.map(drawWatcher));
  }
  for (const person of people.values()) {
    person.load.replaceChildren(...props.filter((prop) => prop.bearer === person.name).map(drawProp));
  }
}
