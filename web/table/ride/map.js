// The hunt's map. It runs across a wide screen and down a narrow one.

import { gallows, saloon } from "../../board/art/buildings.js";
import { camp, desert, horses, mesa } from "../../board/art/country.js";
import { html, nothing, svg } from "../../vendor/lit-html.js";
import { once } from "../screen.js";

const LANES = 3;
const KINDS = {
  job: { art: camp, words: "wanted" },
  hard_job: { art: mesa, words: "dangerous" },
  boss: { art: gallows, words: "the last job" },
  town: { art: saloon, words: "town" },
  road: { art: desert, words: "by the road" },
};

/** @type {(legs: Landmark[][]) => Drawing} */
function roadsOf(legs) {
  const roads = legs.flatMap((landmarks, leg) => landmarks.flatMap(({ lane, roads }) => roads.map((next) => [leg + 0.5, lane + 0.5, leg + 1.5, next + 0.5])));
  /** @type {(className: string, box: string, lines: string[]) => Drawing} */
  const layer = (className, box, lines) => html`<svg class=${className} viewBox=${box} preserveAspectRatio="none" aria-hidden="true">${svg`<path d=${lines.join("")}/>`}</svg>`;
  const across = roads.map(([x, y, toX, toY]) => `M${x} ${y}L${toX} ${toY}`);
  const down = roads.map(([y, x, toY, toX]) => `M${x} ${y}L${toX} ${toY}`);
  return html`${layer("roads across", `0 0 ${legs.length} ${LANES}`, across)}${layer("roads down", `0 0 ${LANES} ${legs.length}`, down)}`;
}

// `onPick` is given the number of the way that leads to a landmark of the next leg.
/** @type {(map: HuntMap, picked: number | undefined, onPick: (way: number) => void) => Drawing} */
export function mapFor({ here, ahead }, picked, onPick) {
  /** @type {Landmark} */
  const start = { kind: "road", name: "", lane: here?.lane ?? 1, roads: ahead[0]?.map((it) => it.lane) ?? [] };
  const legs = [[start], ...ahead];
  const landmarks = legs.flatMap((landmarks, leg) =>
    landmarks.map(({ kind, name, lane }, way) => {
      const { art, words } = leg === 0 ? { art: horses, words: "you are here" } : KINDS[kind];
      const place = `--leg:${leg + 1};--lane:${lane + 1}`;
      const face = html`<svg class="art" viewBox="0 0 160 90" aria-hidden="true">${art}</svg>${name ? html`<b>${name}</b>` : nothing}<small>${words}</small>`;
      if (leg !== 1) return html`<div class="landmark ${kind}" .style=${place}>${face}</div>`;
      return html`<button class="landmark ${kind}" .style=${place} aria-pressed=${way === picked} @click=${once(() => onPick(way))}><span class="number">${way + 1}</span>${face}</button>`;
    }),
  );
  return html`<section class="map" aria-label="The map" .style=${`--legs:${legs.length}`}>${roadsOf(legs)}${landmarks}</section>`;
}
