// The table in its rim: the round above, the cloth with its mats and pieces, and the caption below.

import { html, ordinal, sentence, svg } from "./dom.js";
import { arrange, arrangeBoard } from "./layout.js";
import { Mat } from "./mat.js";
import { Pieces } from "./pieces.js";
import { knownFaults, scoreInWords } from "./secrets.js";

export class Table {
  caption = html("p", { class: "rp-caption" });
  #round = html("p", { class: "rp-round" });
  #canvas;
  #cloth;
  #mats;
  #layout;
  #shown;
  #spots;

  // `person` is the seat of someone who is playing, and `spots` what they click.
  constructor(animation, person = null, spots = null) {
    this.#spots = spots;
    this.pieces = new Pieces(animation);
    this.#mats = animation.seats.map(({ label, short }, seat) => {
      const unfold = () => this.#layout.folds && this.show(...this.#shown, 0, seat);
      return new Mat(seat, seat === person ? ["You"] : [label, short], unfold);
    });
    this.#canvas = svg(
      "svg",
      { role: spots ? "group" : "img", "aria-label": `A table of ${animation.title}` },
      this.#mats.map((mat) => mat.element),
      svg("g", { "aria-hidden": "true" }, this.pieces.element),
      spots?.element,
    );
    this.#cloth = html("div", { class: "rp-cloth" }, this.#canvas);
    this.#cloth.style.setProperty("--rp-cloth", animation.table.cloth);
    this.element = html("div", { class: "rp-stage" }, this.#round, this.#cloth, this.caption);
    this.element.classList.toggle("rp-board", !animation.table.mat);
  }

  // Call when the room for the table has changed.
  fit() {
    this.#layout = null;
    if (this.#shown) this.#draw(...this.#shown, 0);
  }

  show(index, watcher, duration, inFocus = null) {
    const { animation } = this.pieces;
    const frame = animation.frames[index];
    const round = animation.has_rounds && `Round ${(frame.round ?? 0) + 1}`;
    this.#round.textContent = [round, animation.target].filter(Boolean).join(" · ");
    this.caption.replaceChildren(sentence(animation, frame, watcher));
    this.#shown = [index, watcher];
    this.#draw(index, watcher, duration, inFocus);
  }

  #draw(index, watcher, duration, opened = null) {
    const { animation } = this.pieces;
    const frame = animation.frames[index];
    const covered = watcher !== null && !frame.open;
    const ranks = index === animation.frames.length - 1 ? animation.result?.ranks : null;
    const inFocus = opened ?? frame.seat ?? frame.turn ?? ranks?.indexOf(1);
    const old = this.#layout;
    if (watcher !== old?.watcher || covered !== old.covered || (old.folds && inFocus !== old.inFocus)) {
      this.#arrange(watcher, covered, inFocus);
      if (animation.table.covered_height && covered !== old?.covered) duration = 0;
    }
    this.#mats.forEach((mat, seat) => {
      const faulted = knownFaults(animation, index).some((one) => one.seat === seat && one.action < frame.move);
      const turn = frame.turn === seat;
      mat.show({
        score: scoreInWords(animation, index, watcher, seat),
        status: ranks ? ordinal(ranks[seat]) : faulted ? "stand-in" : turn ? "to play" : "",
        winner: ranks?.[seat] === 1,
        turn,
        faulted,
      });
    });
    this.pieces.show(index, watcher, this.#layout.boxes, duration);
  }

  #arrange(watcher, covered, inFocus) {
    const { table, seats } = this.pieces.animation;
    const low = () => [table.mat[0], table.covered_height ?? table.mat[1]];
    const mats = table.mat && seats.map((_, seat) => (covered && seat !== watcher ? low() : table.mat));
    // A picture that is far too tall stretches the cloth to all the room that the styles allow.
    this.#canvas.setAttribute("viewBox", "0 0 1 100");
    const [width, height] = [this.#cloth.clientWidth || 800, this.#cloth.clientHeight || 600];
    const room = { centre: table.centre, width, height };
    const layout = mats ? arrange({ ...room, mats, watcher, inFocus }) : arrangeBoard({ ...room, seats: seats.length });
    this.#layout = { ...layout, watcher, covered, inFocus };
    this.#canvas.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
    this.#mats.forEach((mat, seat) => mat.place(layout.boxes.get(seat)));
    this.#spots?.place(layout.boxes);
  }
}
