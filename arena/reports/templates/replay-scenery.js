// What the fight is about: who still stands, objectives, props, watched zones and the changing cover.

const scenic = (prefix) => factsUnder(scenery, prefix).map(([, value]) => value);

function drawStanding() {
  const chips = sides.map((side) => {
    const all = [...people.values()].filter((person) => person.side === side);
    const left = all.filter(({ facts }) => !facts.get("out"));
    const here = left.filter(({ facts }) => facts.get("zone")).length;
    const coming = left.length - here;
    return chip(side, `${side}: ${here} of ${all.length - coming}${coming ? `, ${coming} to come` : ""}`);
  });
  byId("standing").replaceChildren(make("span", "label", "standing"), ...chips);
}

function drawObjective({ side, aim, progress, rounds, status }) {
  const clock = rounds ? [" ", make("b", "clock", `${progress}/${rounds}`)] : [];
  const outcome = status === "open" ? [] : [" ", make("b", "outcome", status)];
  return make("li", status, chip(side, side), " ", make("span", "aim", aim), ...clock, ...outcome);
}

const drawProp = ({ name, spent }) => make("span", spent ? "thing prop spent" : "thing prop", name);

function drawWatcher(name) {
  const person = people.get(name) ?? { name, initials: name };
  return make("span", `thing watcher ${colourOf(person)}`, "watched by ", ...namesOf(person));
}

function drawScenery() {
  const props = scenic("prop/");
  byId("objectives").replaceChildren(...scenic("objective/").map(drawObjective));
  for (const [name, { box, notes, crowd, zone }] of cells) {
    const cover = scenery.facts.get(`cover/${name}`) ?? zone.cover;
    const watchers = scenery.facts.get(`watchers/${name}`) ?? [];
    box.className = `zone cover-${cover}`;
    notes.replaceChildren(make("span", "cover", cover ? `cover ${cover}` : "open", zone.exit ? " · " : ""), zone.exit ? "exit" : "");
    box.querySelectorAll(":scope > .thing").forEach((thing) => thing.remove());
    crowd.before(...props.filter((prop) => prop.zone === name).map(drawProp), ...watchers.map(drawWatcher));
  }
  for (const person of people.values()) {
    person.load.replaceChildren(...props.filter((prop) => prop.bearer === person.name).map(drawProp));
  }
}
