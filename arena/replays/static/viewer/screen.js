// The event screen: standings for a while, then a recent game, and so on.

import { toggleFullscreen } from "./dom.js";

const STANDINGS_MS = 15000;
const RESULT_MS = 5000;
const LONGEST_GAME_MS = 150000;

const standings = document.getElementById("screen-standings");
const game = document.getElementById("screen-game");
const hold = document.getElementById("screen-hold");
let timer;

function nextAfter(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => (hold.ariaPressed === "true" ? nextAfter(1000) : next()), delay);
}

async function recentGame() {
  const response = await fetch(game.dataset.next).catch(() => null);
  if (response?.status !== 200) return null;
  const page = new DOMParser().parseFromString(await response.text().catch(() => ""), "text/html");
  return page.querySelector("arena-replay");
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
