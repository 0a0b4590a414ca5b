// Each seat's chance of winning, as a chart and in figures.

import { Chart } from "./chart.js";
import { html, seatName } from "./dom.js";

const MEANING = "How often a seat wins from here, as a trained bot judges it.";
const KEPT_BACK = "It rests on what this seat cannot see. Watch as a spectator, or go to the end.";

// Only a certainty reads as 0% or 100%.
function percent(chance) {
  const whole = Math.round(100 * chance);
  if (whole === 0 && chance > 0) return "<1%";
  return whole === 100 && chance < 1 ? ">99%" : `${whole}%`;
}

export class Chances {
  #figures = html("ul", { class: "rp-figures", "aria-label": "Chances at this move" });
  #keptBack = html("p", { class: "rp-kept-back" }, KEPT_BACK);
  #chart;

  // `about` is the address of the evidence, which a file has no site for.
  constructor(animation, go, about) {
    this.animation = animation;
    this.#chart = new Chart(animation, go, {
      title: "Chance of winning",
      values: animation.chances.map((row) => row.map((chance) => 100 * chance)),
      range: [0, 100],
      step: 25,
      unit: "%",
      sloped: true,
      knows: (watcher) => watcher === null,
      change: ({ chance }) => Math.round(100 * chance),
    });
    const question = "How accurate is it?";
    const evidence = about
      ? html("a", { href: about }, question)
      : `${question} See “Chances of winning” in Bot Arena's docs/house-bots.md.`;
    this.element = this.#chart.element;
    this.element.classList.add("rp-chances");
    this.element.append(this.#keptBack, this.#figures, html("small", {}, `${MEANING} `, evidence));
  }

  fit() {
    this.#chart.fit();
  }

  show(index, watcher) {
    const { animation } = this;
    const isKnown = watcher === null || index === animation.frames.length - 1;
    this.element.classList.toggle("rp-unknown", !isKnown);
    this.#chart.show(index, watcher);
    const figure = (chance, seat) =>
      html("li", {}, seatName(animation, seat), " ", html("span", {}, percent(chance)));
    this.#figures.replaceChildren(...(isKnown ? animation.chances[index].map(figure) : []));
  }
}
