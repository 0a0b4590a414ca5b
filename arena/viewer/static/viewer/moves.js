// The game in words, one line a frame.

import { html, sentence } from "./dom.js";

export class MoveList {
  #list = html("ol", { class: "rp-lines", tabindex: 0, "aria-label": "Moves" });
  #current;

  constructor(go) {
    this.element = html("section", { class: "rp-panel rp-moves" }, html("h2", {}, "Moves"), this.#list);
    this.#list.addEventListener("click", (event) => {
      const line = event.target.closest("li");
      if (line) go?.(Number(line.dataset.frame));
    });
  }

  // Adds the lines up to frame `last` that are not there yet.
  fill(reel, last = reel.frames.length - 1) {
    const swings = new Set(reel.swings.map((swing) => swing.frame));
    for (let index = this.#list.children.length; index <= last; index++) {
      const frame = reel.frames[index];
      const isMove = frame.seat !== undefined;
      const fault = isMove && reel.faults.find((one) => one.action === frame.move - 1);
      const kind = !isMove ? "rp-heading" : frame.quiet && !fault ? "rp-quiet" : null;
      const words = html(
        "span",
        {},
        sentence(reel, frame.words),
        swings.has(index) && html("b", { class: "rp-tag" }, "◆ swing"),
        fault ? html("b", { class: "rp-tag rp-bad" }, `${fault.kind}: a stand-in plays on`) : null,
      );
      const number = html("small", {}, isMove ? frame.move : "");
      this.#list.append(html("li", { "data-frame": index, class: kind }, number, words));
    }
  }

  show(index) {
    this.#current?.removeAttribute("aria-current");
    const line = (this.#current = this.#list.children[index]);
    line.setAttribute("aria-current", "step");
    // Not scrollIntoView, which would drag the whole page along.
    const { scrollTop, clientHeight } = this.#list;
    const bottom = line.offsetTop + line.offsetHeight;
    if (line.offsetTop < scrollTop || bottom > scrollTop + clientHeight) {
      this.#list.scrollTop = line.offsetTop - clientHeight / 3;
    }
  }
}
