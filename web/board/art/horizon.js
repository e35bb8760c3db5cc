// The sky, the far mesas and the plain, for a picture of any size.

import { svg } from "../../vendor/lit-html.js";

const RANGE = "M0 40V30l40-4 14-14h50l8 12 60 8 50-3 10-19h22l4 8h26l12 16 90 2 40-10h60l20 9 70-2 12-22h38l10 18 80 6 60-8 20-10h44l14 16 86 3V40z";
const RANGE_WIDTH = 940;

/** @type {(size: Size, horizon: number, sunX?: number) => Drawing} */
export function horizonFor({ width, height }, horizon, sunX = width * 0.82) {
  const [hills, sun] = [Math.min(horizon * 0.5, 70), Math.min(horizon * 0.3, 90)];
  const pebbles = Array.from({ length: 36 }, (_, nth) => {
    const [x, y] = [((nth * 0.618) % 1) * width, horizon + 8 + ((nth * 0.377) % 1) * (height - horizon)];
    return `M${x} ${y}h${3 + (nth % 4) * 3}`;
  });
  return svg`
    <rect class="sky" width=${width} height=${horizon}/>
    <rect class="glow" y=${horizon * 0.45} width=${width} height=${horizon * 0.55}/>
    <circle class="sun" cx=${sunX} cy=${horizon - hills * 0.5 - sun * 0.4} r=${sun}/>
    <path class="far" transform="translate(0 ${horizon - hills + 1}) scale(${Math.max(width, 700) / RANGE_WIDTH} ${hills / 40})" d=${RANGE}/>
    <rect class="plain" y=${horizon} width=${width} height=${Math.max(height - horizon, 0)}/>
    <path class="pebbles" d=${pebbles.join("")}/>`;
}
