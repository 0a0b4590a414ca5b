// Play, pause, step, scrub and speed, by pointer and by keyboard.

import { html, iconButton, setIcon } from "./dom.js";
import { SPEEDS } from "./playback.js";

export class Controls {
  #count = html("span", { class: "rp-count" });

  constructor(playback) {
    const { go } = (this.playback = playback);
    this.toggle = iconButton("play", "Play", playback.toggle);
    this.toggle.classList.add("rp-toggle");
    this.scrubber = html("input", {
      type: "range",
      min: 0,
      "aria-label": "Move",
      input: () => go(this.scrubber.valueAsNumber),
    });
    this.speed = html(
      "select",
      { "aria-label": "Speed", change: () => (playback.speed = Number(this.speed.value)) },
      SPEEDS.map((speed) => html("option", { value: speed }, `${speed}×`)),
    );
    this.element = html(
      "div",
      { class: "rp-controls" },
      iconButton("start", "Go to the start", () => go(0)),
      iconButton("back", "Step back", () => go(playback.index - 1)),
      this.toggle,
      iconButton("forward", "Step forward", () => go(playback.index + 1)),
      iconButton("end", "Go to the end", () => go(Infinity)),
      this.scrubber,
      this.#count,
      this.speed,
    );
  }

  show() {
    const { frames, index, playing, atEnd, speed } = this.playback;
    if (playing) setIcon(this.toggle, "pause", "Pause");
    else setIcon(this.toggle, ...(atEnd ? ["again", "Watch again"] : ["play", "Play"]));
    const [move, moves] = [frames[index].move, frames.at(-1).move];
    this.scrubber.max = frames.length - 1;
    this.scrubber.value = index;
    this.scrubber.setAttribute("aria-valuetext", `Move ${move} of ${moves}`);
    this.#count.textContent = `${move} / ${moves}`;
    if (Number(this.speed.value) !== speed) this.speed.value = speed;
  }
}

export const KEY_HELP = [
  ["Space", "play or pause"],
  ["← →", "step"],
  ["Shift ← →", "skip passes"],
  ["Home End", "start or end"],
  ["− +", "speed"],
  ["P N", "other games"],
  ["F", "full screen"],
];

// A click leaves the focus on a control, but only someone who tabs to one means to work it by key.
// :focus-visible cannot tell the two apart, since any key press turns it on.
let focusCameByPointer = false;
addEventListener("pointerdown", () => (focusCameByPointer = true), true);
addEventListener("keydown", ({ key }) => (focusCameByPointer &&= key !== "Tab"), true);

function isForControl({ target, key }) {
  if (target.closest("textarea, input:not([type=range]), [contenteditable]")) return true;
  if (focusCameByPointer) return false;
  if (target.closest("select")) return key !== "ArrowLeft" && key !== "ArrowRight";
  return key === " " && target.closest("button, summary");
}

// Runs the action of a key, unless the key is meant for the focused control or the browser.
export function handleKey(event, actions) {
  if (event.ctrlKey || event.metaKey || event.altKey || isForControl(event)) return;
  const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (!action) return;
  event.preventDefault();
  action(event);
}

export function playbackKeys(playback) {
  const step = (direction) => (event) =>
    event.shiftKey ? playback.skip(direction) : playback.go(playback.index + direction);
  return {
    " ": playback.toggle,
    ArrowLeft: step(-1),
    ArrowRight: step(1),
    Home: () => playback.go(0),
    End: () => playback.go(Infinity),
    "-": () => playback.changeSpeed(-1),
    "+": () => playback.changeSpeed(1),
    "=": () => playback.changeSpeed(1),
  };
}
