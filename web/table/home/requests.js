// What the home page asks of the server.

import { say } from "../screen.js";

/** @type {(address: string, form?: object) => Promise<unknown>} */
export async function ask(address, form) {
  const reply = await fetch(address, form && { method: "POST", body: JSON.stringify(form) }).catch(() => {
    throw new Error("The server doesn't answer. Is `sixgun serve` still running?");
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

let isBeginning = false;

/** @type {(form: object) => Promise<void>} */
export async function begin(form) {
  if (isBeginning) return;
  isBeginning = true;
  try {
    const { game } = /** @type {{ game: string }} */ (await ask("games", form));
    location.hash = `game=${game}`;
  } catch (error) {
    say(/** @type {Error} */ (error).message);
  } finally {
    isBeginning = false;
  }
}
