// The timeline, its buttons, its keys and swipes.

const SPEEDS = [0.5, 1, 2, 4, 8];
const MOST_MARKS = 120;
const LEAST_SWIPE = 40; // Pixels.
const has = (frame, tone) => frame.words.some(([its]) => its === tone);
const indexesWhere = (test) => frames.flatMap((frame, index) => (test(frame) ? [index] : []));
const headings = indexesWhere((frame) => has(frame, "heading"));
let speed = 1;
let timer = null;

// Brings the tokens, the cards and the scenery to a step, with no measuring.
function stage(to) {
  // A token in mid-glide may stick out of the map, which would then seem to be short of room.
  for (const animation of document.getAnimations()) animation.cancel();
  const isFirst = at < 0;
  const touched = seek(to);
  const isNewScene = touched.delete(scenery) || isFirst;
  if (isNewScene) drawScenery();
  for (const person of isNewScene ? people.values() : touched) {
    placeToken(person);
    drawSheet(person);
  }
  drawStanding();
  drawChances();
}

function show(wanted) {
  const to = clamp(wanted, 0, last);
  const frame = frames[to];
  const { actor, target } = frame.focus ?? {};
  const mover = to === at + 1 && !calm ? people.get(actor)?.token : undefined;
  const before = mover?.isConnected && { zone: mover.parentNode, box: boxOf(mover) };
  stage(to);
  markFocus(frame);
  byId("slider").value = at;
  const when = frame.round ? `Round ${frame.round}` : "Opening";
  byId("place").replaceChildren(make("span", "", `${when}, `), make("span", "", `${at + 1} of ${last + 1}`));
  if (isShown(byId("street"))) fitStreet();
  drawMoment(frame);
  drawInvolved(fitCast() ? [] : [actor, target]);
  fitMoment();
  if (isShown(byId("street"))) {
    keepInSight(frame);
    drawLines(frame);
    if (before && mover.isConnected && mover.parentNode !== before.zone) glide(mover, before.box);
  }
  if (isShown(byId("story"))) {
    drawOrder(frame);
    drawJournal();
  }
}

function layOut() {
  const step = Math.max(at, 0);
  if (isShown(byId("street"))) planStreet();
  show(step);
  buildMistakes();
  for (const button of document.querySelectorAll("nav button")) {
    button.setAttribute("aria-pressed", isShown(byId(button.dataset.view)));
  }
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOn() {
  if (at === last) return pause();
  const delay = frames[at].words.every(([tone]) => tone === "aside") ? 600 : 1400;
  byId("play").textContent = "Pause";
  timer = setTimeout(() => {
    show(at + 1);
    playOn();
  }, delay / SPEEDS[speed]);
}

function playOrPause() {
  if (timer !== null) return pause();
  show(at === last ? 0 : at + 1);
  playOn();
}

function go(to) {
  pause();
  show(to);
}

// As in fight.html#step=12.
function goToNamedStep() {
  const named = /^#step=(\d+)$/.exec(location.hash);
  if (named) go(Number(named[1]) - 1);
}

function setSpeed(index) {
  speed = Math.max(0, Math.min(index, SPEEDS.length - 1));
  byId("speed").textContent = `${SPEEDS[speed]}×`;
}

function buildTimeline() {
  byId("slider").max = last;
  const marks = { round: headings, fall: indexesWhere((frame) => has(frame, "fall")) };
  for (const [kind, indexes] of Object.entries(marks)) {
    const every = Math.ceil(indexes.length / MOST_MARKS);
    for (const index of indexes.filter((_, nth) => nth % every === 0)) {
      const mark = make("i", `tick ${kind}`);
      mark.style.left = `${(100 * index) / last}%`;
      byId("marks").append(mark);
    }
  }
}

const roundBack = () => go(headings.findLast((index) => index < at) ?? 0);
const roundOn = () => go(headings.find((index) => index > at) ?? last);
const KEYS = new Map([
  [" ", playOrPause],
  ["ArrowLeft", () => go(at - 1)],
  ["ArrowRight", () => go(at + 1)],
  ["ArrowUp", roundBack],
  ["ArrowDown", roundOn],
  ["Home", () => go(0)],
  ["End", () => go(last)],
  ["+", () => setSpeed(speed + 1)],
  ["=", () => setSpeed(speed + 1)],
  ["-", () => setSpeed(speed - 1)],
]);

document.addEventListener("keydown", (event) => {
  if (!KEYS.has(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS.get(event.key)();
});
// Or a button that has the focus would take the space bar as a click as well.
document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
byId("play").onclick = playOrPause;
byId("back").onclick = KEYS.get("ArrowLeft");
byId("on").onclick = KEYS.get("ArrowRight");
byId("round-back").onclick = roundBack;
byId("round-on").onclick = roundOn;
byId("speed").onclick = () => setSpeed((speed + 1) % SPEEDS.length);
byId("slider").oninput = (event) => go(Number(event.target.value));
byId("journal").onclick = (event) => {
  const entry = event.target.closest("li");
  if (entry) go(Number(entry.dataset.frame));
};
for (const button of document.querySelectorAll("nav button")) {
  button.onclick = () => {
    document.body.dataset.view = button.dataset.view;
    layOut();
  };
}
byId("stage").onpointerdown = (down) => {
  byId("stage").onpointerup = (up) => {
    const swipe = down.clientX - up.clientX;
    if (up.pointerType === "touch" && Math.abs(swipe) > LEAST_SWIPE) go(at + Math.sign(swipe));
  };
};
addEventListener("resize", layOut);
addEventListener("hashchange", goToNamedStep);

buildStreet();
buildCast();
buildTimeline();
buildChances();
layOut();
goToNamedStep();
