// The judge's chances, drawn along the timeline, and the mistakes.

const SVG = "http://www.w3.org/2000/svg";
const MARK_WIDTH = 22;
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
    const band = document.createElementNS(SVG, "polygon");
    band.setAttribute("class", colourOf({ side }));
    band.setAttribute("points", [...edge(place), ...edge(place + 1).reverse()].join(" "));
    chart.append(band);
  });
  chart.classList.add("drawn");
}

// Marks that would overlap are moved apart, working back from the end.
function buildMistakes() {
  const marks = byId("marks");
  marks.querySelectorAll(".mistake").forEach((mark) => mark.remove());
  let limit = marks.clientWidth;
  for (let index = last; index >= 0; index--) {
    for (const mistake of frames[index].mistakes ?? []) {
      const mark = make("button", "mistake", "?");
      const left = Math.max(Math.min((marks.clientWidth * index) / last, limit), 0);
      limit = left - MARK_WIDTH;
      mark.style.left = `${left}px`;
      mark.title = mistake;
      mark.setAttribute("aria-label", mistake);
      mark.onclick = () => go(index);
      marks.prepend(mark);
    }
  }
}

function drawChances(frame) {
  const isJudged = (each) => each.chances;
  const chances = (frames.slice(0, at + 1).findLast(isJudged) ?? frames.find(isJudged))?.chances ?? [];
  const chips = chances.map((chance, place) =>
    make("span", `chip ${colourOf({ side: sides[place] })}`, `${sides[place]} ${percent(chance)}`),
  );
  byId("odds").replaceChildren(...(chips.length ? [make("span", "label", "to win"), ...chips] : []));
  byId("reasons").prepend(...(frame.mistakes ?? []).map((text) => make("p", "mistake", text)));
}
