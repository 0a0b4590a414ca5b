// Above the table: which game of the match, whose eyes, a link to this move, full screen.

import { html, iconButton, setIcon, toggleFullscreen } from "./dom.js";

export class Toolbar {
  #title = html("span", { class: "rp-game" });

  constructor(replay) {
    this.replay = replay;
    this.previous = iconButton("back", "Previous game", () => replay.open(replay.number - 1));
    this.next = iconButton("forward", "Next game", () => replay.open(replay.number + 1));
    this.watcher = html("select", {
      change: () => replay.watchAs(this.watcher.value === "" ? null : Number(this.watcher.value)),
    });
    this.link = iconButton("link", "Copy a link to this move", () => this.#copyLink());
    this.element = html(
      "div",
      { class: "rp-toolbar" },
      html("div", {}, this.previous, this.#title, this.next),
      html("label", {}, html("span", {}, "Watch as"), this.watcher),
      this.link,
      document.fullscreenEnabled &&
        iconButton("expand", "Full screen", () => toggleFullscreen(replay)),
    );
  }

  show() {
    const { animation, number, games, watcher } = this.replay;
    this.#title.textContent = `Game ${number} of ${games}`;
    this.previous.disabled = number <= 1;
    this.next.disabled = number >= games;
    this.watcher.replaceChildren(
      html("option", { value: "" }, "Spectator"),
      ...animation.seats.map(({ short }, seat) =>
        html("option", { value: seat }, `Seat ${seat}: ${short}`),
      ),
    );
    this.watcher.value = watcher ?? "";
  }

  async #copyLink() {
    this.replay.playback.go(this.replay.playback.index);
    const address = this.replay.address();
    try {
      await navigator.clipboard.writeText(address);
    } catch {
      // A classroom site on plain HTTP has no clipboard.
      prompt("A link to this move", address);
      return;
    }
    setIcon(this.link, "done", "Copied");
    setTimeout(() => setIcon(this.link, "link", "Copy a link to this move"), 1500);
  }
}
