// Making the panels fit the screen. Text is never shrunk below reading size, or cut: a panel that is
// short of room takes its style sheet's next saving, and scrolls only when there are none left.

const STREET_SAVINGS = ["snug", "bare", "crowded", "packed", "scrolling"];
const MOMENT_SAVINGS = ["snug", "bare", "terse"];
const MOST_BANDS = 3;
const MOST_TRIALS = 6;
let plannedSavings = 0;

/** @type {(panel: HTMLElement) => boolean} */
const overflows = (panel) => panel.scrollHeight > panel.clientHeight + 1 || panel.scrollWidth > panel.clientWidth + 1;

/** @type {(panel: HTMLElement, savings: string[], count: number) => void} */
function applySavings(panel, savings, count) {
  for (const [index, saving] of savings.entries()) panel.classList.toggle(saving, index < count);
}

// Gives whether it does fit.
/** @type {(panel: HTMLElement, savings: string[], least?: number) => boolean} */
function fit(panel, savings, least = 0) {
  for (let count = least; count <= savings.length; count++) {
    applySavings(panel, savings, count);
    if (!overflows(panel)) return true;
  }
  return false;
}

function fitStreet() {
  byId("more").hidden = true;
  byId("more").hidden = fit(byId("street"), STREET_SAVINGS, plannedSavings);
}

const fitMoment = () => fit(byId("now"), MOMENT_SAVINGS);
const fitCast = () => isShown(byId("cast")) && fit(byId("cast"), ["snug"]);

// The two ends, and some of the steps between at which somebody changes zone.
function trialSteps() {
  const moves = indexesWhere((frame) => frame.changes?.some(([, key]) => key === "zone"));
  const every = Math.ceil(moves.length / MOST_TRIALS);
  return [...new Set([last, ...moves.filter((_, nth) => nth % every === 0), 0])];
}

// One arrangement serves the whole fight, so that the zones keep their places from step to step.
function planStreet() {
  const street = byId("street");
  const layers = fight.layers.length;
  const directions = street.clientWidth > 600 ? ["across", "down"] : ["down", "across"];
  const lengths = new Set(Array.from({ length: MOST_BANDS }, (_, fewer) => Math.ceil(layers / (fewer + 1))));
  const arrangements = [...lengths].flatMap((length) => directions.map((direction) => ({ direction, length })));
  const steps = trialSteps();
  byId("more").hidden = true;
  /** @type {(step: number) => boolean} */
  const fitsAt = (step) => {
    stage(step);
    return !overflows(street);
  };
  for (plannedSavings = 0; plannedSavings < STREET_SAVINGS.length; plannedSavings++) {
    applySavings(street, STREET_SAVINGS, plannedSavings);
    // A straight field is easier to follow, so it turns back only rather than lose names or scroll.
    const isTurnAllowed = plannedSavings >= STREET_SAVINGS.indexOf("crowded") || street.clientWidth > 600;
    for (const arrangement of isTurnAllowed ? arrangements : arrangements.slice(0, 2)) {
      arrangeZones(arrangement);
      if (steps.every(fitsAt)) return;
    }
  }
  arrangeZones({ direction: "down", length: layers });
}
