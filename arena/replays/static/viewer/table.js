// The cloth, with a mat for each seat that shows its name, its score and whose turn it is.

import { figure, html, ordinal, svg } from "./dom.js";
import { arrange } from "./layout.js";
import { Pieces } from "./pieces.js";

const CROWN = "M-9 6l-1.5-11 6 4.5L0-8l4.5 7.5 6-4.5L9 6z";
const NAME_LETTERS = 21;

export class Table {
  #mats;
  #layout;
  #shown = [0, null];

  // `person` is the seat of someone who is playing.
  constructor(animation, person = null) {
    this.pieces = new Pieces(animation);
    this.#mats = animation.seats.map((_, seat) => this.#mat(animation, seat, seat === person));
    const mats = this.#mats.map((mat) => mat.node);
    this.canvas = svg("svg", { role: "img", "aria-label": `A table of ${animation.title}` }, mats);
    this.canvas.append(svg("g", {}, this.pieces.element));
    this.element = html("div", { class: "rp-cloth" }, this.canvas);
    this.element.style.setProperty("--rp-cloth", animation.table.cloth);
  }

  #mat(animation, seat, isPerson) {
    const [width] = animation.table.mat;
    const { label, short } = animation.seats[seat];
    const letters = [...(isPerson ? "You" : label.length > NAME_LETTERS ? short : label)];
    const name =
      letters.slice(0, NAME_LETTERS).join("") + (letters.length > NAME_LETTERS ? "…" : "");
    const score = svg("text", { class: "rp-score", x: width - 12, y: 17, "data-score": seat });
    const status = svg("text", { class: "rp-status", x: width - 60, y: 17 });
    const node = svg(
      "g",
      { class: `rp-mat rp-seat-${seat % 8}` },
      svg("rect", { width, rx: 12 }),
      svg("circle", { cx: 18, cy: 17, r: 9 }),
      svg("text", { class: "rp-number", x: 18, y: 17 }, seat),
      svg("text", { class: "rp-label", x: 33, y: 17 }, name, svg("title", {}, label)),
      svg("path", { class: "rp-crown", d: CROWN, transform: `translate(${width - 98} 17)` }),
      status,
      score,
    );
    return { node, score, status };
  }

  // Call when the room for the table has changed.
  fit() {
    this.#layout = null;
    this.show(...this.#shown, 0);
  }

  #arrange(watcher, covered) {
    const { table, seats } = this.pieces.animation;
    const width = this.element.clientWidth || 800;
    const tallest = parseFloat(getComputedStyle(this.element).maxHeight) || 600;
    const low = [table.mat[0], table.covered_height ?? table.mat[1]];
    const mats = seats.map((_, seat) => (covered && seat !== watcher ? low : table.mat));
    const layout = arrange(table.centre, mats, watcher, width, tallest);
    this.#layout = { ...layout, watcher, covered };
    this.element.classList.toggle("rp-narrow", Boolean(layout.narrow));
    this.canvas.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
    this.#mats.forEach(({ node }, seat) => {
      node.setAttribute("transform", `translate(${layout.origins.get(seat)})`);
      node.firstChild.setAttribute("height", mats[seat][1]);
    });
  }

  show(index, watcher, duration) {
    const { animation } = this.pieces;
    const frame = animation.frames[index];
    const covered = watcher !== null && !frame.open;
    if (watcher !== this.#layout?.watcher || covered !== this.#layout.covered) {
      this.#arrange(watcher, covered);
      if (animation.table.covered_height) duration = 0;
    }
    this.#shown = [index, watcher];
    const ranks = index === animation.frames.length - 1 ? animation.result?.ranks : null;
    this.#mats.forEach(({ node, score, status }, seat) => {
      const points = frame.scores[seat];
      const secret = covered && watcher !== seat;
      score.textContent = secret || points === null ? "?" : figure(points);
      const fault = animation.faults.find((one) => one.seat === seat && one.action < frame.move);
      const turn = frame.turn === seat;
      if (ranks) status.textContent = ordinal(ranks[seat]);
      else status.textContent = fault ? "stand-in" : turn ? "to play" : "";
      node.classList.toggle("rp-turn", turn);
      node.classList.toggle("rp-faulted", Boolean(fault));
      node.classList.toggle("rp-winner", ranks?.[seat] === 1);
    });
    this.pieces.show(index, watcher, this.#layout.origins, duration);
  }
}
