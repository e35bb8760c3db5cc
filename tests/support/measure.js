// Measures a page as it is laid out, and lists what would make it hard to read.
// Each fault is a line that starts with its kind, such as "small" or "clipped".

const LEAST_FONT = 12;
const LEAST_CONTRAST = 4.5;
const LEAST_BUTTON = 24;
const LONGEST_WORD = 24; // A longer one may be broken.

const nameOf = (node) => (node.id ? `#${node.id}` : `${node.localName}.${node.getAttribute("class") ?? ""}`);
const isDrawn = (node) => node.checkVisibility({ visibilityProperty: true, opacityProperty: true, contentVisibilityAuto: true });

function rectsOf(text, start = 0, end = text.length) {
  const range = new Range();
  range.setStart(text, start);
  range.setEnd(text, end);
  return [...range.getClientRects()].filter((rect) => rect.width > 0.5 && rect.height > 0.5);
}

function shared(a, b) {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [right, bottom] = [Math.min(a.right, b.right), Math.min(a.bottom, b.bottom)];
  return { left, top, right, bottom, width: right - left, height: bottom - top };
}

// A line's box is taller than its letters.
function inkOf({ left, right, top, bottom, height }) {
  return { left, right, top: top + height * 0.2, bottom: bottom - height * 0.2 };
}

const isWithin = (inner, outer) =>
  inner.left >= outer.left - 1 && inner.right <= outer.right + 1 && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;

function remembered(work) {
  const answers = new Map();
  return (key) => (answers.has(key) ? answers : answers.set(key, work(key))).get(key);
}

const paint = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
const rgbaOf = remembered((colour) => {
  paint.clearRect(0, 0, 1, 1);
  paint.fillStyle = colour;
  paint.fillRect(0, 0, 1, 1);
  return [...paint.getImageData(0, 0, 1, 1).data];
});
const blend = (over, under, alpha) => under.map((channel, index) => channel + (over[index] - channel) * alpha);

function luminance(rgb) {
  const [red, green, blue] = rgb.map((it) => (it <= 10.31 ? it / 3294.6 : ((it / 255 + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

// What each element's text is seen against, and through.
function surroundings() {
  const around = remembered((node) => {
    if (!node) return { behind: [255, 255, 255], opacity: 1, faded: null, clips: [] };
    const [outer, style] = [around(node.parentElement), getComputedStyle(node)];
    const fill = rgbaOf(style.backgroundColor);
    const doesClip = style.overflowX !== "visible" && node !== document.body;
    return {
      style,
      behind: blend(fill, outer.behind, fill[3] / 255),
      opacity: outer.opacity * style.opacity,
      faded: outer.faded ?? (style.opacity < 1 ? outer.behind : null),
      clips: doesClip ? [{ node, rect: node.getBoundingClientRect() }, ...outer.clips] : outer.clips,
    };
  });
  return around;
}

function contrastOf(node, { style, behind, opacity, faded }) {
  const colour = rgbaOf(node instanceof SVGElement ? style.fill : style.color);
  const pair = [blend(colour, behind, colour[3] / 255), behind];
  const [dark, light] = pair.map((it) => luminance(faded ? blend(it, faded, opacity) : it)).sort((a, b) => a - b);
  return (light + 0.05) / (dark + 0.05);
}

function brokenWords(text) {
  const words = [...text.data.matchAll(/[\p{L}\p{N}_]{2,}/gu)].filter(([word]) => word.length <= LONGEST_WORD);
  const isBroken = (word) => new Set(rectsOf(text, word.index, word.index + word[0].length).map((it) => it.top)).size > 1;
  return words.filter(isBroken).map(([word]) => word);
}

// The part of a line that can be seen, and the first box to cut it that isn't meant to scroll.
function seenOf(rect, clips, mayScroll) {
  let seen = inkOf(rect);
  for (const { node, rect: box } of clips) {
    const mayPass = mayScroll && node.matches(mayScroll) ? { left: box.left, right: box.right, top: -Infinity, bottom: Infinity } : box;
    if (!isWithin(seen, mayPass)) return { cutBy: nameOf(node) };
    seen = shared(seen, box);
    if (seen.height <= 0) return {};
  }
  return seen.left < -1 || seen.right > document.documentElement.clientWidth + 1 ? { cutBy: "the screen" } : { seen };
}

function textFaults(mayScroll, lines) {
  const [faults, around] = [[], surroundings()];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = walker.nextNode()); ) {
    const node = text.parentElement;
    const rects = text.data.trim() && isDrawn(node) && !node.matches(".unseen-text") ? rectsOf(text) : [];
    if (rects.length === 0) continue;
    const [said, about] = [`"${text.data.trim().slice(0, 30)}"`, around(node)];
    const size = parseFloat(about.style.fontSize) * (node.getScreenCTM?.().a ?? 1);
    const contrast = contrastOf(node, about);
    if (size < LEAST_FONT - 0.01) faults.push(`small: ${said} is ${size.toFixed(1)} px`);
    if (contrast < LEAST_CONTRAST) faults.push(`faint: ${said} has a contrast of ${contrast.toFixed(1)}`);
    if (rects.length > 1) faults.push(...brokenWords(text).map((word) => `broken: ${word}`));
    for (const rect of rects) {
      const { seen, cutBy } = seenOf(rect, about.clips, mayScroll);
      if (cutBy) faults.push(`clipped: ${said} by ${cutBy}`);
      if (seen) lines.push({ ...seen, text, said });
    }
  }
  return faults;
}

function overlaps(lines) {
  const faults = [];
  lines.sort((a, b) => a.top - b.top);
  lines.forEach((line, index) => {
    for (let next = index + 1; lines[next]?.top < line.bottom; next++) {
      const both = shared(line, lines[next]);
      if (both.width > 1 && both.height > 1 && line.text !== lines[next].text) {
        faults.push(`overlapping: ${line.said} and ${lines[next].said}`);
      }
    }
  });
  return faults;
}

// A path may pass a word only behind something opaque.
function crossings(lines) {
  const faults = [];
  for (const path of [...document.querySelectorAll("path")].filter(isDrawn)) {
    const [toScreen, length, tried] = [path.getScreenCTM(), path.getTotalLength(), new Set()];
    for (let along = 0; along < length; along += 6) {
      const { x, y } = DOMPoint.fromPoint(path.getPointAtLength(along)).matrixTransform(toScreen);
      const line = lines.find((it) => x > it.left && x < it.right && y > it.top && y < it.bottom);
      if (!line || tried.has(line)) continue;
      tried.add(line);
      path.style.cssText = "pointer-events: stroke; stroke-dasharray: none";
      const label = line.text.parentElement.style;
      label.pointerEvents = "auto";
      const stack = document.elementsFromPoint(x, y);
      path.style.cssText = label.pointerEvents = "";
      const isOpaque = (node) => rgbaOf(getComputedStyle(node).backgroundColor)[3] === 255;
      if (stack.includes(path) && !stack.slice(0, stack.indexOf(path)).some(isOpaque)) {
        faults.push(`crossed: ${line.said} by a line`);
      }
    }
  }
  return faults;
}

function offScreen(selector) {
  const nodes = [...document.querySelectorAll(selector)].filter(isDrawn);
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const around = surroundings();
  const isWhole = (node) =>
    [screen, ...around(node.parentElement).clips.map((clip) => clip.rect)].every((box) => isWithin(node.getBoundingClientRect(), box));
  return nodes.length > 0 && nodes.every(isWhole) ? [] : [`off screen: ${selector}`];
}

// A term is a word in a line of text, and is as large as that text.
function smallButtons() {
  const isSmall = (node) => Math.min(node.offsetWidth, node.offsetHeight) < LEAST_BUTTON;
  return [...document.querySelectorAll("button:not(.term), input")].filter(isDrawn).filter(isSmall).map((node) => `hard to tap: ${nameOf(node)}`);
}

// `mayScroll` selects the lists that may run on downwards. Each of `onScreen` must be wholly in sight.
function faultsNow({ mayScroll = "", onScreen = [] }) {
  const lines = [];
  const { scrollWidth, clientWidth } = document.documentElement;
  return [
    ...(scrollWidth > clientWidth + 1 ? ["too wide: the page scrolls sideways"] : []),
    ...textFaults(mayScroll, lines),
    ...overlaps(lines),
    ...crossings(lines),
    ...onScreen.flatMap(offScreen),
    ...smallButtons(),
  ];
}

// On a replay page, `steps` is how many to measure, spread from the first to the last.
function measure(options) {
  document.getAnimations().forEach((animation) => animation.finish());
  if (!options.steps) return [...new Set(faultsNow(options))];
  const slider = document.getElementById("slider");
  const count = Math.min(options.steps, Number(slider.max) + 1);
  const firstSeen = new Map();
  for (let nth = 0; nth < count; nth++) {
    slider.value = Math.round((nth * slider.max) / (count - 1));
    slider.dispatchEvent(new Event("input"));
    document.getAnimations().forEach((animation) => animation.finish());
    for (const fault of faultsNow(options)) {
      if (!firstSeen.has(fault)) firstSeen.set(fault, Number(slider.value) + 1);
    }
  }
  return [...firstSeen].map(([fault, step]) => `${fault}, at step ${step}`);
}
