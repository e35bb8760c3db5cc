// The timeline, its buttons, its keys and swipes.

const SPEEDS = [0.5, 1, 2, 4, 8];
const MOST_MARKS = 120;
const LEAST_SWIPE = 40; // Pixels.
/** @type {(frame: Frame, tone: string) => boolean} */
const has = (frame, tone) => frame.words.some(([its]) => its === tone);
/** @type {(test: (frame: Frame) => unknown) => number[]} */
const indexesWhere = (test) => fight.frames.flatMap((frame, index) => (test(frame) ? [index] : []));
const headings = indexesWhere((frame) => has(frame, "heading"));
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const viewButtons = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("nav button"));
let speed = 1;
/** @type {number | undefined} */
let timer;

// Brings the tokens, the cards and the scenery to a step, with no measuring.
/** @type {(to: number) => void} */
function stage(to) {
  // A token in mid-glide may stick out of the map, which would then seem to be short of room.
  for (const animation of document.getAnimations()) animation.cancel();
  const isFirst = at < 0;
  const touched = seek(to);
  const isNewScene = touched.has(scenery) || isFirst;
  if (isNewScene) drawScenery();
  for (const person of people.values()) {
    if (!isNewScene && !touched.has(person)) continue;
    placeToken(person);
    drawSheet(person);
  }
  drawStanding();
  drawChances();
}

/** @type {(wanted: number) => void} */
function show(wanted) {
  const to = clamp(wanted, 0, last);
  const frame = fight.frames[to];
  const { actor, target } = frame.focus ?? {};
  const mover = to === at + 1 && !calm ? people.get(actor)?.token : undefined;
  const before = mover?.isConnected && { zone: mover.parentNode, box: boxOf(mover) };
  stage(to);
  markFocus(frame);
  slider.value = String(at);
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
  for (const button of viewButtons) {
    button.setAttribute("aria-pressed", String(isShown(byId(button.dataset.view ?? ""))));
  }
}

function pause() {
  clearTimeout(timer);
  timer = undefined;
  byId("play").textContent = "Play";
}

function playOn() {
  if (at === last) return pause();
  const delay = fight.frames[at].words.every(([tone]) => tone === "aside") ? 600 : 1400;
  byId("play").textContent = "Pause";
  timer = setTimeout(() => {
    show(at + 1);
    playOn();
  }, delay / SPEEDS[speed]);
}

function playOrPause() {
  if (timer !== undefined) return pause();
  show(at === last ? 0 : at + 1);
  playOn();
}

/** @type {(to: number) => void} */
function go(to) {
  pause();
  show(to);
}

// As in fight.html#step=12.
function goToNamedStep() {
  const named = /^#step=(\d+)$/.exec(location.hash);
  if (named) go(Number(named[1]) - 1);
}

/** @type {(index: number) => void} */
function setSpeed(index) {
  speed = Math.max(0, Math.min(index, SPEEDS.length - 1));
  byId("speed").textContent = `${SPEEDS[speed]}×`;
}

function buildTimeline() {
  slider.max = String(last);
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

const stepBack = () => go(at - 1);
const stepOn = () => go(at + 1);
const roundBack = () => go(headings.findLast((index) => index < at) ?? 0);
const roundOn = () => go(headings.find((index) => index > at) ?? last);
const KEYS = new Map([
  [" ", playOrPause],
  ["ArrowLeft", stepBack],
  ["ArrowRight", stepOn],
  ["ArrowUp", roundBack],
  ["ArrowDown", roundOn],
  ["Home", () => go(0)],
  ["End", () => go(last)],
  ["+", () => setSpeed(speed + 1)],
  ["=", () => setSpeed(speed + 1)],
  ["-", () => setSpeed(speed - 1)],
]);

document.addEventListener("keydown", (event) => {
  const action = KEYS.get(event.key);
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
// Or a button that has the focus would take the space bar as a click as well.
document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
byId("play").onclick = playOrPause;
byId("back").onclick = stepBack;
byId("on").onclick = stepOn;
byId("round-back").onclick = roundBack;
byId("round-on").onclick = roundOn;
byId("speed").onclick = () => setSpeed((speed + 1) % SPEEDS.length);
slider.oninput = () => go(slider.valueAsNumber);
byId("journal").onclick = (event) => {
  const entry = event.target instanceof Element && event.target.closest("li");
  if (entry) go(Number(entry.dataset.frame));
};
for (const button of viewButtons) {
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
