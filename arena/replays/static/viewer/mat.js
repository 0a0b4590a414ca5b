// A seat's mat, or beside a board its plate, with its name, its score and whether it is to play.

import { svg } from "./dom.js";
import { SIDE } from "./layout.js";

const CROWN = "M-9 6l-1.5-11 6 4.5L0-8l4.5 7.5 6-4.5L9 6z";
// What the score and the status take of the line that they share with the name.
const FIGURES_WIDTH = 140;

export class Mat {
  #outline = svg("rect", { rx: 12 });
  #badge;
  #name = svg("text", { class: "rp-label" });
  #crown = svg("path", { class: "rp-crown", d: CROWN });
  #status = svg("text", { class: "rp-status" });
  #score;
  #names;
  #room;
  #width;
  #style;

  // `names` go from the fullest to the shortest.
  constructor(seat, names, click) {
    this.#names = names;
    this.#badge = svg("g", {}, svg("circle", { r: 9 }), svg("text", { class: "rp-number" }, seat));
    this.#score = svg("text", { class: "rp-score", "data-score": seat });
    this.element = svg(
      "g",
      { class: `rp-mat rp-seat-${seat % 8}`, click },
      svg("title", {}, names[0]),
      [this.#outline, this.#badge, this.#name, this.#crown, this.#status, this.#score],
    );
  }

  // Takes a box from layout.js.
  place({ left, top, width, height, style }) {
    const beside = style === "beside";
    [this.#width, this.#style] = [width, style];
    this.element.dataset.style = style;
    this.#outline.setAttribute("width", width);
    this.#outline.setAttribute("height", height);
    moveTo(this.element, left, top);
    if (style === "plate") {
      this.#badge.setAttribute("transform", `translate(20 ${height / 2}) scale(1.3)`);
      moveTo(this.#name, 39, 13);
      moveTo(this.#score, width - 10, 31);
      return this.#writeName(width - 46);
    }
    moveTo(this.#badge, 18, beside ? 37 : 17);
    moveTo(this.#name, ...(beside ? [9, 15] : [33, 17]));
    moveTo(this.#score, ...(beside ? [32, 37] : [width - 12, 17]));
    this.#writeName(beside ? SIDE.width - 9 : width - 33 - FIGURES_WIDTH);
  }

  // Each measurement lays the page out again, so a name that must be cut is found by halving.
  #writeName(room) {
    const fits = (name) => {
      if (this.#name.textContent !== name) this.#name.textContent = name;
      return this.#name.getComputedTextLength() <= room;
    };
    if (room === this.#room && fits(this.#name.textContent)) return;
    this.#room = room;
    if (this.#names.some(fits)) return;
    const letters = [...this.#names.at(-1)].slice(0, 40);
    const cut = (length) => `${letters.slice(0, length).join("")}…`;
    let [least, most] = [1, letters.length];
    while (least < most) {
      const middle = Math.ceil((least + most) / 2);
      if (fits(cut(middle))) least = middle;
      else most = middle - 1;
    }
    this.#name.textContent = cut(least);
  }

  show({ score, status, turn, faulted, winner }) {
    this.#score.textContent = score;
    this.#status.textContent = status;
    const end = this.#width - 22 - 12 * Math.max(3, score.length);
    moveTo(this.#status, ...({ beside: [9, 57], plate: [39, 31] }[this.#style] ?? [end, 17]));
    moveTo(this.#crown, ...({ beside: [50, 57], plate: [76, 32] }[this.#style] ?? [end - 36, 17]));
    this.element.classList.toggle("rp-turn", turn);
    this.element.classList.toggle("rp-faulted", faulted);
    this.element.classList.toggle("rp-winner", winner);
  }
}

function moveTo(node, x, y) {
  node.setAttribute("transform", `translate(${x} ${y})`);
}
