// The page shows one view at a time, and at most one dialog. Both are drawn again after any change.

import { Dialog } from "../board/dialog.js";
import { render } from "../vendor/lit-html.js";

const NOTICE_MILLISECONDS = 6000;
const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
const dialog = new Dialog();
/** @type {View | undefined} */
let view;
let drawDialog = () => {};
let noticeTimer = 0;
let usesKeys = false;

export const isTheHost = document.body.dataset.role === "host";

/** @type {(next: View) => void} */
export function show(next) {
  view?.close?.();
  view = next;
  closeDialog();
  say("");
  redraw();
  scrollTo(0, 0);
}

export function redraw() {
  const focused = document.activeElement;
  render(view?.drawing(), screen);
  view?.settle?.();
  if (dialog.element.open) drawDialog();
  if (!focused?.isConnected || focused.matches(":disabled")) focusOn("[data-first]");
}

/** @type {(selector: string) => void} */
export function focusOn(selector) {
  const element = screen.querySelector(selector);
  if (usesKeys && element instanceof HTMLElement) element.focus();
}

/** @type {(title: string, content: () => Drawing) => void} */
export function openDialog(title, content) {
  drawDialog = () => dialog.show(title, content());
  drawDialog();
}

export const closeDialog = () => dialog.close();

// It is shown over any dialog. One that `lasts` stays until the next.
/** @type {(text: string, lasts?: boolean) => void} */
export function say(text, lasts = false) {
  clearTimeout(noticeTimer);
  (dialog.element.open ? dialog.element : document.body).append(notice);
  notice.textContent = text;
  if (!lasts) noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_MILLISECONDS);
}

// A click's handler. The second half of a double click is passed over, since another button may be there by then.
/** @type {(act: (event: PointerEvent) => void) => (event: PointerEvent) => void} */
export const once = (act) => (event) => {
  if (event.detail > 1) return;
  act(event);
  redraw();
};

addEventListener("pointerdown", () => {
  usesKeys = false;
});

addEventListener("keydown", (event) => {
  usesKeys = true;
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
  view?.onKey?.(event.key);
});
