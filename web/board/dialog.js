// A sheet of paper that is laid over the page.

import { html, render } from "../vendor/lit-html.js";

export class Dialog {
  element = document.body.appendChild(document.createElement("dialog"));

  constructor() {
    this.element.onmousedown = (event) => {
      if (event.target === this.element) this.close();
    };
  }

  /** @type {(title: string, content: Drawing) => void} */
  show(title, content) {
    const close = html`<button @click=${() => this.close()}>Close</button>`;
    render(html`<div class="paper"><header><h2>${title}</h2>${close}</header>${content}</div>`, this.element);
    this.element.ariaLabel = title;
    if (!this.element.open) this.element.showModal();
  }

  close() {
    this.element.close();
  }
}
