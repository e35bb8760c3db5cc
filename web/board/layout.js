// Where each zone, figure and prop goes, in pixels.

import { clamp } from "./picture.js";

export const SIGN_HEIGHT = 26;
export const TALLNESS = 1.3; // A figure's height, for its width.
const LABEL_HEIGHT = 22;
const BAR_HEIGHT = 6; // What is left of a label in a crowd.
const LEAST_LABELLED = 30;
const LEAST_FIGURE = 24;
const LEAST_PITCH = 9; // From one row of a crowd to the next.
const GAP = 12; // Between one zone's crowd and the next.
const WIDEST_LABEL = 104;
const LEAST_PLOT = { width: 108, height: 88 };
const BEST_SHAPE = 1.35; // A plot's width, for its height.

// Each layer takes some of the lanes. One that shares none with the last follows it by half a step.
/** @type {(layers: Zone[][], lanes: number) => { length: number, cells: Cell[] }} */
function inLanes(layers, lanes) {
  /** @type {Cell[]} */
  const cells = [];
  /** @type {number[]} */
  let taken = [];
  let step = -0.5;
  for (const layer of layers) {
    const free = Array.from({ length: lanes }, (_, lane) => lane).filter((lane) => taken.every((it) => Math.abs(it - lane) >= 1));
    const centred = layer.map((_, nth) => nth + (lanes - layer.length) / 2);
    const isStaggered = free.length >= layer.length && (taken.length > 0 || lanes === 2);
    const spread = layer.map((_, nth) => free[Math.round((nth * (free.length - 1)) / Math.max(layer.length - 1, 1))]);
    step += isStaggered || taken.length === 0 ? 0.5 : 1;
    taken = isStaggered ? spread : centred;
    layer.forEach((zone, nth) => {
      cells.push([zone.name, step, taken[nth]]);
    });
  }
  return { length: step + 1, cells };
}

// The layers may run across the board or down it. A grid that is too wide is a last resort.
/** @type {(layers: Zone[][], width: number) => Grid[]} */
function gridsFor(layers, width) {
  const fewest = Math.max(...layers.map((layer) => layer.length), 1);
  const grids = [fewest, fewest + 1].flatMap((lanes) => {
    const { length, cells } = inLanes(layers, lanes);
    const turned = cells.map(([name, step, lane]) => /** @type {Cell} */ ([name, lane, step]));
    return [
      { columns: length, rows: lanes, cells },
      { columns: lanes, rows: length, cells: turned },
    ];
  });
  const fitting = grids.filter((grid) => grid.columns * LEAST_PLOT.width <= width);
  return fitting.length > 0 ? fitting : grids;
}

// Any grid that isn't too tall beats every one that is.
/** @type {(layers: Zone[][], size: Size) => Grid} */
function roomiestGrid(layers, { width, height }) {
  const grids = gridsFor(layers, width);
  const scores = grids.map(({ columns, rows }) => Math.min(width / columns / BEST_SHAPE, height / rows) + (rows * LEAST_PLOT.height <= height ? height : 0));
  return grids[scores.indexOf(Math.max(...scores))];
}

// What a board of this width needs, to show the whole field with its names.
/** @type {(layers: Zone[][], width: number) => number} */
export const leastHeightOf = (layers, width) => Math.min(...gridsFor(layers, width).map((grid) => grid.rows)) * (LEAST_PLOT.height + 10) + 4;

/** @type {(width: number) => number} */
const mostAbreast = (width) => Math.floor((width - GAP) / LEAST_FIGURE);

/** @type {(count: number, plot: Size, label: number, largest: number) => { rows: number, size: number }} */
function bestRows(count, { width, height }, label, largest) {
  const fits = Array.from({ length: count }, (_, fewer) => {
    const rows = fewer + 1;
    const size = Math.min((width - GAP) / Math.ceil(count / rows), ((height - SIGN_HEIGHT) / rows - label) / TALLNESS, largest);
    return { rows, size };
  });
  return fits.reduce((best, fit) => (fit.size > best.size * 1.1 ? fit : best));
}

/** @type {(count: number, plot: Plot) => Spot[]} */
function spotsIn(count, plot) {
  const largest = clamp(Math.min(plot.height * 0.27, plot.width * 0.24), 34, 72);
  const labelled = bestRows(count, plot, LABEL_HEIGHT, largest);
  const hasLabels = labelled.size >= LEAST_LABELLED;
  const bare = bestRows(count, plot, BAR_HEIGHT, largest);
  const packed = { rows: Math.ceil(count / mostAbreast(plot.width)), size: LEAST_FIGURE };
  const { rows, size } = hasLabels ? labelled : bare.size >= LEAST_FIGURE ? bare : packed;
  const label = hasLabels ? LABEL_HEIGHT : BAR_HEIGHT;
  const rowHeight = size * TALLNESS + label;
  const pitch = Math.min(rowHeight, (plot.height - SIGN_HEIGHT - rowHeight) / (rows - 1 || 1)); // Packed rows overlap.
  const columns = Math.ceil(count / rows);
  const room = Math.min((plot.width - GAP) / columns, WIDEST_LABEL);
  return Array.from({ length: count }, (_, nth) => {
    const row = Math.floor(nth / columns);
    const abreast = Math.min(columns, count - row * columns);
    return {
      x: plot.x + plot.width / 2 + ((nth % columns) - (abreast - 1) / 2) * room,
      y: plot.y + plot.height - SIGN_HEIGHT - label - (rows - 1 - row) * Math.max(pitch, LEAST_PITCH),
      size,
      room: hasLabels ? room : 0,
      column: nth % columns,
    };
  });
}

// A field that doesn't fit is larger than the board, which then scrolls.
/** @type {(picture: Picture, people: Person[], size: Size) => Layout} */
export function layOut(picture, people, size) {
  const sky = size.height > 440 ? size.height * 0.06 : 0;
  const { columns, rows, cells } = roomiestGrid(picture.layers, { ...size, height: size.height - sky });
  const crowds = cells.map(([zone]) => ({
    figures: people.filter((it) => it.zone === zone).sort((a, b) => picture.sides.indexOf(a.side) - picture.sides.indexOf(b.side)),
    props: picture.props.filter((prop) => prop.zone === zone),
  }));
  const most = Math.max(...crowds.map(({ figures, props }) => figures.length + props.length));
  const width = Math.max(size.width / columns, LEAST_PLOT.width);
  const crowdsHeight = (Math.ceil(most / mostAbreast(width)) - 1) * LEAST_PITCH + LEAST_FIGURE * TALLNESS + BAR_HEIGHT;
  const height = Math.max((size.height - sky - 4) / rows, LEAST_PLOT.height, SIGN_HEIGHT + crowdsHeight);
  /** @type {Layout} */
  const layout = { width: width * columns, height: sky + 4 + height * rows, plots: new Map(), figures: new Map(), props: new Map() };
  cells.forEach(([zone, column, row], nth) => {
    const plot = { x: column * width, y: sky + row * height, width, height };
    const { figures, props } = crowds[nth];
    const spots = figures.length + props.length > 0 ? spotsIn(figures.length + props.length, plot) : [];
    layout.plots.set(zone, plot);
    for (const [place, figure] of figures.entries()) layout.figures.set(figure.name, spots[place]);
    for (const [place, prop] of props.entries()) layout.props.set(prop.name, spots[figures.length + place]);
  });
  return layout;
}

// An opening's scene has only those who face each other. They stand in an arc, with its ends furthest off.
/** @type {(names: string[], size: Size) => Layout} */
export function layOutOpening(names, { width, height }) {
  const isAPair = names.length === 2;
  const share = width / names.length;
  const size = clamp(Math.min(share * (isAPair ? 0.56 : 0.7), height * (isAPair ? 0.34 : 0.24)), LEAST_FIGURE, 220);
  const spots = names.map((name, column) => {
    const nearness = isAPair ? 0.8 : Math.sin((Math.PI * column) / (names.length - 1 || 1));
    return /** @type {[string, Spot]} */ ([name, { x: share * (column + 0.5), y: height * (0.72 + 0.18 * nearness), size, room: share, column }]);
  });
  return { width, height, plots: new Map(), figures: new Map(spots), props: new Map() };
}

const ruler = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
ruler.font = "bold 12px system-ui, sans-serif";

/** @type {(label: string) => number} */
export const widthOf = (label) => ruler.measureText(label).width;

/** @type {(plot: Plot, layout: Layout) => Spot[]} */
export function spotsOn({ x, y, width, height }, { figures, props }) {
  return [...figures.values(), ...props.values()].filter((it) => it.x > x && it.x < x + width && it.y > y && it.y < y + height);
}

// The middle of a zone's ground.
/** @type {(plot: Plot) => Point} */
export const groundOf = (plot) => ({ x: plot.x + plot.width / 2, y: plot.y + plot.height * 0.68 });
