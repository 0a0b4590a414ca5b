// A line for each seat through the game, with the big swings marked.

import { figure, html, svg } from "./dom.js";
import { knownSwings, knowsScore } from "./secrets.js";

const CHART = { height: 150, left: 34, right: 46, top: 20, bottom: 10 };

// Where nothing scores until the last move, a chart would be flat.
export function hasRunningScores({ frames }) {
  const [start, end] = [frames[0], frames.at(-1)];
  return frames.some(({ move, scores }) => move < end.move && `${scores}` !== `${start.scores}`);
}

export function scoreChart(animation, go) {
  return new Chart(animation, go, {
    title: "Scores",
    remark: animation.lower_is_better ? "lowest wins" : "highest wins",
    values: animation.frames.map(({ scores }) => scores),
    unit: "",
    knows: (watcher, seat) => knowsScore(animation, animation.frames[0], watcher, seat),
    change: animation.chances.length ? null : ({ change }) => change,
  });
}

// What it shows is a `series`:
//   title, remark   its heading
//   values, unit    by frame and seat
//   range, step     of the axis, unless that is to fit the values
//   sloped          whether lines run straight from move to move, and not in steps
//   knows           whether a watcher may see a seat's line
//   change          the size of a swing, if this is the chart that marks them
export class Chart {
  #canvas = svg("svg", { height: CHART.height, role: "group" });
  #cursor = svg("line", { class: "rp-cursor", y1: CHART.top - 8, y2: CHART.height });
  #width = 0;
  #drawn;

  constructor(animation, go, series) {
    [this.animation, this.go, this.series] = [animation, go, series];
    const remarks = [series.remark, series.change && "◆ big swing"].filter(Boolean).join(" · ");
    const title = html("h2", {}, `${series.title} `, html("small", {}, remarks));
    this.#canvas.setAttribute("aria-label", `${series.title} by move`);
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
    const { animation, series } = this;
    const rows = series.values.slice(0, last + 1);
    const shown = [...animation.seats.keys()].filter((seat) => series.knows(watcher, seat));
    if (!shown.length) return this.#canvas.replaceChildren(this.#cursor);
    const all = series.range ?? rows.flatMap((row) => shown.map((seat) => row[seat]));
    const low = all.reduce((a, b) => Math.min(a, b));
    const high = all.reduce((a, b) => Math.max(a, b), low + 1);
    const floor = CHART.height - CHART.bottom;
    const y = (value) => floor - ((value - low) / (high - low)) * (floor - CHART.top);
    const swings = series.change ? knownSwings(animation, last, watcher) : [];
    const labels = [];
    this.#canvas.replaceChildren(
      ...this.#grid(low, high, y),
      this.#cursor,
      ...shown.map((seat) => this.#line(rows, seat, y)),
      ...this.#ends(rows, shown, y),
      ...swings.map((swing) => this.#swing(swing, y, labels)),
    );
  }

  #grid(low, high, y) {
    const magnitude = 10 ** Math.floor(Math.log10((high - low) / 4));
    const fitting = magnitude * [1, 2, 5, 10].find((size) => size * magnitude * 4 >= high - low);
    const { step = fitting, unit } = this.series;
    const marks = [];
    for (let value = Math.ceil(low / step) * step; value <= high; value += step) {
      const d = `M${CHART.left} ${y(value)}H${this.#width - CHART.right}`;
      marks.push(svg("path", { class: "rp-rule", d }));
      const place = { class: "rp-axis", x: CHART.left - 6, y: y(value) };
      marks.push(svg("text", place, figure(value) + unit));
    }
    return marks;
  }

  #line(rows, seat, y) {
    const steps = rows.map((row, index) => {
      if (!index) return `M${this.#x(0)} ${y(row[seat])}`;
      if (this.series.sloped) return `L${this.#x(index)} ${y(row[seat])}`;
      return rows[index - 1][seat] === row[seat] ? "" : `H${this.#x(index)}V${y(row[seat])}`;
    });
    const d = `${steps.join("")}H${this.#x(rows.length - 1)}`;
    return svg("path", { class: `rp-line rp-seat-${seat % 8}`, d });
  }

  // Each line ends in its seat's number. Close ones step aside, so that all can be read.
  #ends(rows, shown, y) {
    const row = rows.at(-1);
    const taken = [-Infinity, -Infinity];
    return [...shown]
      .sort((a, b) => row[b] - row[a])
      .map((seat, place) => {
        // Those still to come need room above the floor, two abreast.
        const lowest = CHART.height - CHART.bottom - 16 * Math.floor((shown.length - 1 - place) / 2);
        const wanted = Math.min(y(row[seat]), lowest);
        const lane = wanted - taken[0] >= 16 || taken[0] <= taken[1] ? 0 : 1;
        taken[lane] = Math.max(wanted, taken[lane] + 16);
        const transform = `translate(${this.#x(rows.length - 1) + 11 + 17 * lane} ${taken[lane]})`;
        const badge = [svg("circle", { r: 8 }), svg("text", { class: "rp-number" }, seat)];
        return svg("g", { class: `rp-end rp-seat-${seat % 8}`, transform }, badge);
      });
  }

  // `labels` gathers where the figures stand. One that would cover another goes below its mark.
  #swing(swing, y, labels) {
    const { frame, seat } = swing;
    const { move } = this.animation.frames[frame];
    const change = this.series.change(swing);
    const signed = (change > 0 ? "+" : "") + figure(change) + this.series.unit;
    const label = `${signed} for ${this.animation.seats[seat].short} at move ${move}`;
    const [left, top] = [this.#x(frame), y(this.series.values[frame][seat])];
    const isTaken = labels.some(([x, y]) => Math.abs(x - left) < 34 && Math.abs(y - top + 13) < 16);
    const offset = isTaken ? 15 : -13;
    labels.push([left, top + offset]);
    return svg(
      "g",
      {
        class: `rp-swing rp-seat-${seat % 8}`,
        transform: `translate(${left} ${top})`,
        role: "button",
        tabindex: 0,
        "aria-label": label,
        click: () => this.go(frame),
        keydown: (event) => event.key === "Enter" && this.go(frame),
      },
      svg("title", {}, label),
      svg("circle", { r: 12 }),
      svg("path", { d: "M0-6 6 0 0 6-6 0z" }),
      svg("text", { y: offset }, signed),
    );
  }
}
