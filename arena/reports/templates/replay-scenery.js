// What the fight is about: objectives, props, watched zones, blasts and the changing cover.

const scenic = (prefix) => factsUnder(scenery, prefix).map(([, value]) => value);

function drawObjective({ side, aim, progress, rounds, status }) {
  const clock = rounds ? [make("b", "clock", `${progress}/${rounds}`)] : [];
  const outcome = status === "open" ? [] : [make("b", "outcome", status)];
  return make("li", status, make("span", `chip ${colourOf({ side })}`, side), make("span", "aim", aim), ...clock, ...outcome);
}

const drawProp = ({ name, spent }) => make("span", spent ? "prop spent" : "prop", name);

function drawWatcher(name) {
  return make("span", `watcher ${colourOf(people.get(name) ?? {})}`, `watched by ${name}`);
}

function drawScenery() {
  const props = scenic("prop/");
  byId("objectives").replaceChildren(...scenic("objective/").map(drawObjective));
  for (const [name, { box, notes, things, zone }] of cells) {
    const cover = scenery.facts.get(`cover/${name}`) ?? zone.cover;
    const watchers = scenery.facts.get(`watchers/${name}`) ?? [];
    box.className = `zone cover-${cover}`;
    notes.textContent = [cover ? `cover ${cover}` : "open", ...(zone.exit ? ["exit"] : [])].join(" · ");
    things.replaceChildren(...props.filter((prop) => prop.zone === name).map(drawProp), ...watchers.map(drawWatcher));
  }
  for (const person of people.values()) {
    person.load.replaceChildren(...props.filter((prop) => prop.bearer === person.name).map(drawProp));
  }
}

function drawBlast(frame) {
  for (const [name, { box }] of cells) box.classList.toggle("blasted", name === frame.blast);
}
