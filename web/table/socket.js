// A game's socket, which opens itself again whenever it is lost. The server then sends all afresh.

const FIRST_RETRY = 200; // Milliseconds, as are the next two.
const LONGEST_RETRY = 2000;
const LONGEST_SILENCE = 8000; // After a command that always has a reply.

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #retry = FIRST_RETRY;
  #address;
  #onUpdate;
  #onLost;

  /**
   * @param {string} game
   * @param {(update: Update) => void} onUpdate
   * @param {() => void} onLost
   */
  constructor(game, onUpdate, onLost) {
    this.#address = new URL(`socket?${new URLSearchParams({ game })}`, location.href).href.replace("http", "ws");
    this.#onUpdate = onUpdate;
    this.#onLost = onLost;
    this.#open();
  }

  /** @type {Send} */
  send = (command) => {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(command));
    if (command.type !== "answer" && command.type !== "way") return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#openAgain(), LONGEST_SILENCE);
  };

  close() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
  }

  #open() {
    this.#socket = new WebSocket(this.#address);
    this.#socket.onclose = () => this.#openAgain();
    this.#socket.onmessage = ({ data }) => {
      clearTimeout(this.#timer);
      this.#retry = FIRST_RETRY;
      this.#onUpdate(JSON.parse(data));
    };
  }

  #openAgain() {
    this.close();
    this.#onLost();
    this.#timer = setTimeout(() => this.#open(), this.#retry);
    this.#retry = Math.min(this.#retry * 2, LONGEST_RETRY);
  }
}
