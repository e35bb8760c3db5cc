// A game's socket, which opens itself again whenever it is lost. The server then sends all afresh.

const FIRST_RETRY = 200; // Milliseconds, as are the next two.
const LONGEST_RETRY = 2000;
const BETWEEN_PINGS = 5000;
const DEAD_LINK = "This link no longer works. Ask the host for a new one.";

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #retry = FIRST_RETRY;
  #isAlive = true; // Something has been heard since the last ping.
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
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(command));
  };

  close() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
  }

  #open() {
    this.#socket = new WebSocket(this.#address);
    this.#socket.onclose = () => this.#openAgain();
    this.#socket.onmessage = ({ data }) => {
      const update = JSON.parse(data);
      [this.#isAlive, this.#retry] = [true, FIRST_RETRY];
      if (update.type !== "pong") this.#onUpdate(update);
    };
    this.#isAlive = true;
    this.#timer = setTimeout(() => this.#ping(), BETWEEN_PINGS);
  }

  // A phone that changes network may never be told that its old connection is dead.
  #ping() {
    if (!this.#isAlive) return this.#openAgain();
    this.#isAlive = false;
    this.send({ type: "ping" });
    this.#timer = setTimeout(() => this.#ping(), BETWEEN_PINGS);
  }

  #openAgain() {
    this.close();
    this.#onLost();
    this.#timer = setTimeout(() => this.#open(), this.#retry);
    this.#retry = Math.min(this.#retry * 2, LONGEST_RETRY);
    // A socket that is refused doesn't say why.
    const isRefused = fetch(".", { method: "HEAD" }).then((reply) => reply.status === 403, () => false);
    isRefused.then((is) => is && this.#onUpdate({ type: "refusal", text: DEAD_LINK, is_final: true }));
  }
}
