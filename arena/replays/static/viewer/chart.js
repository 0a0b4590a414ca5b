// Each seat's score through the game, with the big swings marked.

import { figure, html, svg } from "./dom.js";
import { knownSwings, knowsScore } from "./secrets.js";

const CHART = { height: 150, left: 34, right: 46, top: 20, bottom: 10 };

// Where nothing scores until the last move, a chart would be flat.
export function hasRunningScores({ frames }) {
  const [start, end] = [frames[0], frames.at(-1)];
  return frames.some(({ move, scores }) => move < end.move && `${scores}` !== `${start.scores}`);
}

export class Chart {
  #canvas = svg("svg", { height: CHART.height, role: "group", "aria-label": "Scores by move" });
  #cursor = svg("line", { class: "rp-cursor", y1: CHART.top - 8, y2: CHART.height });
  #width = 0;
  #drawn;

  constructor(animation, go) {
    [this.animation, this.go] = [animation, go];
    const better = animation.lower_is_better ? "lowest wins" : "highest wins";
    const title = html("h2", {}, "Scores ", html("small", {}, `${better} · ◆ big swing`));
    this.element = html("section", { class: "rp-panel rp-chart" }, title, this.#canvas);
    const seek = (event) => {
      if (!event.buttons || event.target.closest(".rp-swing")) return;
      const across = event.clientX - this.#canvas.getBoundingClientRect().left - CHART.left;
      go(Math.round(across / (this.#x(1) - this.#x(0))));
    };
    this.#canvas.addEventListener("pointerdown", seek);
    this.#canvas.addEventListener("pointermove", seek);
  }

  #x(index) {
    const room = this.#width - CHART.left - CHART.right;
    return CHART.left + (room * index) / Math.max(1, this.animation.frames.length - 1);
  }

  // Call when the room for the chart has changed.
  fit() {
    this.#width = 0;
  }

  show(index, watcher) {
    // A seat sees its own line grow, and the whole chart once the game is over.
    const end = this.animation.frames.length - 1;
    if (index === end) watcher = null;
    const last = watcher === null ? end : index;
    if (!this.#width || this.#drawn !== `${last} ${watcher}`) {
      [this.#width, this.#drawn] = [this.#canvas.clientWidth, `${last} ${watcher}`];
      this.#draw(last, watcher);
    }
    this.#cursor.setAttribute("transform", `translate(${this.#x(index)})`);
  }

  #draw(last, watcher) {
    const { animation } = this;
    const frames = animation.frames.slice(0, last + 1);
    const shown = [...animation.seats.keys()].filter((seat) =>
      knowsScore(animation, frames[0], watcher, seat),
    );
    if (!shown.length) return this.#canvas.replaceChildren(this.#cursor);
    const all = frames.flatMap((frame) => shown.map((seat) => frame.scores[seat]));
    const low = all.reduce((a, b) => Math.min(a, b));
    const high = all.reduce((a, b) => Math.max(a, b), low + 1);
    const floor = CHART.height - CHART.bottom;
    const y = (score) => floor - ((score - low) / (high - low)) * (floor - CHART.top);
    this.#canvas.replaceChildren(
      ...this.#grid(low, high, y),
      this.#cursor,
      ...shown.map((seat) => this.#line(frames, seat, y)),
      ...this.#ends(frames, shown, y),
      ...knownSwings(animation, last, watcher).map((swing) => this.#swing(swing, y)),
    );
  }

  #grid(low, high, y) {
    const magnitude = 10 ** Math.floor(Math.log10((high - low) / 4));
    const step = magnitude * [1, 2, 5, 10].find((size) => size * magnitude * 4 >= high - low);
    const marks = [];
    for (let score = Math.ceil(low / step) * step; score <= high; score += step) {
      const d = `M${CHART.left} ${y(score)}H${this.#width - CHART.right}`;
      marks.push(svg("path", { class: "rp-rule", d }));
      marks.push(svg("text", { class: "rp-axis", x: CHART.left - 6, y: y(score) }, figure(score)));
    }
    return marks;
  }

  #line(frames, seat, y) {
    const steps = frames.map(({ scores }, index) => {
      if (!index) return `M${this.#x(0)} ${y(scores[seat])}`;
      const before = frames[index - 1].scores[seat];
      return before === scores[seat] ? "" : `H${this.#x(index)}V${y(scores[seat])}`;
    });
    const d = `${steps.join("")}H${this.#x(frames.length - 1)}`;
    return svg("path", { class: `rp-line rp-seat-${seat % 8}`, d });
  }

  // Each line ends in its seat's number. Close ones step aside, so that all can be read.
  #ends(frames, shown, y) {
    const { scores } = frames.at(-1);
    const taken = [-Infinity, -Infinity];
    return [...shown]
      .sort((a, b) => scores[b] - scores[a])
      .map((seat) => {
        const wanted = y(scores[seat]);
        const lane = wanted - taken[0] >= 16 || taken[0] <= taken[1] ? 0 : 1;
        taken[lane] = Math.max(wanted, taken[lane] + 16);
        const transform = `translate(${this.#x(frames.length - 1) + 11 + 17 * lane} ${taken[lane]})`;
        const badge = [svg("circle", { r: 8 }), svg("text", { class: "rp-number" }, seat)];
        return svg("g", { class: `rp-end rp-seat-${seat % 8}`, transform }, badge);
      });
  }

  #swing({ frame, seat, change }, y) {
    const { move, scores } = this.animation.frames[frame];
    const signed = (change > 0 ? "+" : "") + figure(change);
    const label = `${signed} for ${this.animation.seats[seat].short} at move ${move}`;
    return svg(
      "g",
      {
        class: `rp-swing rp-seat-${seat % 8}`,
        transform: `translate(${this.#x(frame)} ${y(scores[seat])})`,
        role: "button",
        tabindex: 0,
        "aria-label": label,
        click: () => this.go(frame),
        keydown: (event) => event.key === "Enter" && this.go(frame),
      },
      svg("title", {}, label),
      svg("circle", { r: 12 }),
      svg("path", { d: "M0-6 6 0 0 6-6 0z" }),
      svg("text", { y: -13 }, signed),
    );
  }
}
