// The host's address says which game he is at, if any. A guest's link has only one.

import { GameView } from "./game.js";
import { HomeView } from "./home/home.js";
import { isTheHost, show } from "./screen.js";

function route() {
  const game = new URLSearchParams(location.hash.slice(1)).get("game") ?? "";
  show(isTheHost && !game ? new HomeView() : new GameView(game));
}

addEventListener("hashchange", route);
route();
