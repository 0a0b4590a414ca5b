// The event screen: standings for a while, then a recent game, and so on.

import { LOST, ask } from "./asking.js";
import { html, toggleFullscreen } from "./dom.js";

const STANDINGS_MS = 15000;
const RESULT_MS = 5000;
const LONGEST_GAME_MS = 150000;

const standings = document.getElementById("screen-standings");
const game = document.getElementById("screen-game");
const hold = document.getElementById("screen-hold");
const trouble = html("p", { class: "screen-note screen-trouble", role: "alert" });
standings.prepend(trouble);
let timer;

function nextAfter(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => (hold.ariaPressed === "true" ? nextAfter(1000) : next()), delay);
}

async function recentGame() {
  const reply = await ask(game.dataset.next);
  const refused = reply && (reply.status >= 400 || reply.redirected);
  const why = refused ? "Reload the page, and sign in if it asks." : !reply && LOST;
  trouble.textContent = why ? `No game can be shown. ${why}` : "";
  if (why) return null;
  return new DOMParser().parseFromString(reply.body, "text/html").querySelector("arena-replay");
}

async function next() {
  clearTimeout(timer);
  const replay = game.hidden ? await recentGame() : null;
  [game.hidden, standings.hidden] = [!replay, Boolean(replay)];
  game.replaceChildren(replay ?? "");
  nextAfter(replay ? LONGEST_GAME_MS : STANDINGS_MS);
}

game.addEventListener("replay-ended", () => nextAfter(RESULT_MS));
hold.addEventListener("click", () => (hold.ariaPressed = hold.ariaPressed !== "true"));
document.getElementById("screen-skip").addEventListener("click", next);
document
  .getElementById("screen-full")
  .addEventListener("click", () => toggleFullscreen(document.documentElement));
nextAfter(STANDINGS_MS);
