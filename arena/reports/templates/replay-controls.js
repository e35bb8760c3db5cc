// The timeline, its buttons and its keys.

const SPEEDS = [0.5, 1, 2, 4, 8];
const MOST_MARKS = 120;
const has = (frame, tone) => frame.words.some((words) => words.tone === tone);
const indexesWhere = (test) => frames.flatMap((frame, index) => (test(frame) ? [index] : []));
const headings = indexesWhere((frame) => has(frame, "heading"));
let speed = 1;
let timer = null;

function show(wanted) {
  const to = Math.max(0, Math.min(wanted, last));
  const [glide, first] = [Math.abs(to - at) === 1, at < 0];
  const touched = seek(to);
  if (touched.delete(scenery) || first) drawScenery();
  for (const person of first ? people.values() : touched) {
    placeToken(person, glide);
    drawSheet(person);
  }
  const frame = frames[at];
  drawMoment(frame);
  drawChances(frame);
  drawOrder(frame);
  drawJournal();
  drawBlast(frame);
  drawRoads();
  drawAim(frame);
  byId("slider").value = at;
  byId("place").value = `${frame.round ? `Round ${frame.round}` : "Start"} · ${at + 1} of ${last + 1}`;
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOn() {
  if (at === last) return pause();
  const delay = frames[at].words.every((words) => words.tone === "aside") ? 600 : 1400;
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
      const mark = make("i", kind);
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
addEventListener("resize", () => show(at));
addEventListener("resize", buildMistakes);

buildStreet();
buildCast();
buildTimeline();
buildChances();
show(0);
buildMistakes();
