// The game in words, one line a frame.

import { html, sentence } from "./dom.js";
import { knownFaults, knownSwings } from "./secrets.js";

export class MoveList {
  #list = html("ol", { class: "rp-lines", tabindex: 0, "aria-label": "Moves" });
  #current;
  #watcher;

  // Without `go`, the game is still being played.
  constructor(animation, go) {
    [this.animation, this.go] = [animation, go];
    this.element = html(
      "section",
      { class: "rp-panel rp-moves" },
      html("h2", {}, "Moves"),
      this.#list,
    );
    this.#list.addEventListener("click", (event) => {
      const line = event.target.closest("li");
      if (line) go?.(Number(line.dataset.frame));
    });
  }

  #fill(last) {
    const { animation } = this;
    const swings = new Set(knownSwings(animation, last, this.#watcher).map(({ frame }) => frame));
    for (let index = this.#list.children.length; index <= last; index++) {
      const frame = animation.frames[index];
      const isMove = frame.seat !== undefined;
      const faults = knownFaults(animation, index).filter(({ action }) => isMove && action === frame.move - 1);
      const kind = frame.sequel ? null : !isMove ? "rp-heading" : frame.quiet && !faults.length ? "rp-quiet" : null;
      const words = html(
        "span",
        {},
        sentence(animation, frame, this.#watcher),
        swings.has(index) && html("b", { class: "rp-tag" }, "◆ swing"),
        faults.map(({ seat, kind }) =>
          html("b", { class: "rp-tag rp-bad" }, `${kind}: a stand-in takes seat ${seat}`),
        ),
      );
      const number = html("small", {}, isMove ? frame.move : "");
      this.#list.append(html("li", { "data-frame": index, class: kind }, number, words));
    }
  }

  show(index, watcher) {
    if (watcher !== this.#watcher) this.#list.replaceChildren();
    this.#watcher = watcher;
    // Only a spectator may read ahead.
    const last = watcher === null ? this.animation.frames.length - 1 : index;
    for (let extra = this.#list.children.length - 1 - last; extra > 0; extra--)
      this.#list.lastChild.remove();
    this.#fill(last);
    this.#current?.removeAttribute("aria-current");
    const line = (this.#current = this.#list.children[index]);
    line.setAttribute("aria-current", "step");
    requestAnimationFrame(() => line === this.#current && this.#reveal(line));
  }

  // Not scrollIntoView, which would drag the whole page along.
  #reveal(line) {
    const { scrollTop, clientHeight } = this.#list;
    // Beside the table, the list may reach below the window's edge.
    const onScreen = innerHeight - this.#list.getBoundingClientRect().top;
    const room = onScreen > clientHeight / 3 ? Math.min(onScreen, clientHeight) : clientHeight;
    const bottom = line.offsetTop + line.offsetHeight;
    if (line.offsetTop < scrollTop || bottom > scrollTop + room) {
      this.#list.scrollTop = line.offsetTop - room / 3;
    }
  }
}
