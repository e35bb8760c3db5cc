// The judge's chances, drawn along the timeline, and the mistakes.

const MARK_WIDTH = 26;
const percent = (chance) => `${Math.round(100 * chance)}%`;

// Each side is a band as deep as its chance. What is left at the bottom is the chance of a draw.
function buildChances() {
  const judged = frames.flatMap((frame, index) => (frame.chances ? [[index, frame.chances]] : []));
  if (judged.length === 0) return;
  const steps = [[0, judged[0][1]], ...judged, [last, judged.at(-1)[1]]];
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
  const groups = [];
  for (const index of indexesWhere((frame) => frame.mistakes)) {
    const left = clamp((width * index) / last, MARK_WIDTH / 2, width - MARK_WIDTH / 2);
    if (groups.length === 0 || left - groups.at(-1).left >= MARK_WIDTH) groups.push({ left, steps: [] });
    groups.at(-1).steps.push(index);
  }
  marks.querySelectorAll(".mistake").forEach((mark) => mark.remove());
  for (const { left, steps } of groups) {
    const mark = make("button", "query mistake", "?");
    mark.style.left = `${left}px`;
    mark.title = steps.flatMap((index) => frames[index].mistakes).join("\n");
    mark.setAttribute("aria-label", mark.title);
    mark.onclick = () => go(steps.find((index) => index > at) ?? steps[0]);
    marks.append(mark);
  }
}

function drawChances() {
  const isJudged = (frame, index) => frame.chances && index <= at;
  const chances = (frames.findLast(isJudged) ?? frames.find((frame) => frame.chances))?.chances;
  if (!chances) return;
  const chips = chances.map((chance, place) => chip(sides[place], `${sides[place]} ${percent(chance)}`));
  const draw = Math.max(1 - chances.reduce((sum, chance) => sum + chance), 0);
  byId("odds").replaceChildren(make("span", "label", "to win"), ...chips, make("span", "chip draw", `draw ${percent(draw)}`));
}
