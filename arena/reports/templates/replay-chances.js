// The chances of winning, drawn along the timeline, and the mistakes.

const MARK_WIDTH = 26;
/** @type {(chance: number) => string} */
const percent = (chance) => `${Math.round(100 * chance)}%`;

// Each side is a band as deep as its chance. What is left at the bottom is the chance of a draw.
function buildChances() {
  /** @type {[number, number[]][]} */
  const judged = fight.frames.flatMap((frame, index) => (frame.chances ? [[index, frame.chances]] : []));
  if (judged.length === 0) return;
  if ((fight.frames[judged[0][0]].round ?? 0) <= 1) judged[0][0] = 0;
  /** @type {[number, number[]][]} */
  const steps = [...judged, [last, judged[judged.length - 1][1]]];
  /** @type {(bands: number) => string[]} */
  const edge = (bands) =>
    steps.flatMap(([index, chances], nth) => {
      const depth = chances.slice(0, bands).reduce((sum, chance) => sum + chance, 0);
      return [`${index},${depth}`, `${steps[nth + 1]?.[0] ?? last},${depth}`];
    });
  const chart = byId("chances");
  chart.setAttribute("viewBox", `0 0 ${last} 1`);
  sides.forEach((side, place) => {
    shape(chart, "polygon", { class: colourOf({ side }), points: [...edge(place), ...edge(place + 1).reverse()].join(" ") });
  });
}

// Mistakes too close for a mark each share one, which goes to each of them in turn.
function buildMistakes() {
  const marks = byId("marks");
  const width = marks.clientWidth;
  /** @type {Array<{ left: number, steps: number[] }>} */
  const groups = [];
  for (const index of indexesWhere((frame) => frame.mistakes)) {
    const left = clamp((width * index) / last, MARK_WIDTH / 2, width - MARK_WIDTH / 2);
    if (groups.length === 0 || left - groups[groups.length - 1].left >= MARK_WIDTH) groups.push({ left, steps: [] });
    groups[groups.length - 1].steps.push(index);
  }
  for (const mark of marks.querySelectorAll(".mistake")) mark.remove();
  for (const { left, steps } of groups) {
    const mark = make("button", "query mistake", "?");
    mark.style.left = `${left}px`;
    mark.title = steps.flatMap((index) => fight.frames[index].mistakes).join("\n");
    mark.setAttribute("aria-label", mark.title);
    mark.onclick = () => go(steps.find((index) => index > at) ?? steps[0]);
    marks.append(mark);
  }
}

function drawChances() {
  /** @type {(frame: Frame, index: number) => unknown} */
  const isJudged = (frame, index) => frame.chances && index <= at;
  const latest = fight.frames.findLastIndex(isJudged);
  const index = latest < 0 ? fight.frames.findIndex((frame) => frame.chances) : latest;
  const chances = fight.frames[index]?.chances;
  if (!chances) return;
  const label = index === at ? "to win" : `to win at step ${index + 1}`;
  const chips = chances.map((chance, place) => chip(sides[place], `${sides[place]} ${percent(chance)}`));
  const draw = Math.max(1 - chances.reduce((sum, chance) => sum + chance), 0);
  byId("odds").replaceChildren(make("span", "label", label), ...chips, make("span", "chip draw", `draw ${percent(draw)}`));
}
