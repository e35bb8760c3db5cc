// What this browser remembers of how its owner likes to play.

const DEFAULTS = {
  pace: matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "steady",
  questions: "that matter",
};

/** @type {(name: keyof typeof DEFAULTS) => string} */
export const preferenceOf = (name) => localStorage.getItem(name) ?? DEFAULTS[name];

/** @type {(name: keyof typeof DEFAULTS, value: string) => void} */
export const prefer = (name, value) => localStorage.setItem(name, value);
