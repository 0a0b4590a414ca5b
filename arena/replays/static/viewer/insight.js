// For a bot's owner: what the bot saw at a move, what it printed, and how long it took.

import { html, iconButton, seatName } from "./dom.js";

function cpuTime(seconds) {
  if (seconds === undefined) return null;
  return seconds ? `about ${Number((seconds * 1000).toPrecision(2))} ms` : "under 0.25 ms";
}

function printed(entries = []) {
  return entries.map(([kind, text]) =>
    html("pre", { class: `rp-log rp-${kind}`, tabindex: 0 }, text),
  );
}

export class Insights {
  #body = html("div", {
    class: "rp-insight-body",
    tabindex: 0,
    role: "group",
    "aria-label": "Decision",
  });
  #earlier;
  #later;
  #index = 0;
  #shown;

  constructor(animation, go) {
    this.animation = animation;
    const frames = [...new Set(animation.insights.map((insight) => insight.frame))];
    this.#earlier = iconButton("back", "Previous decision", () => {
      go(frames.findLast((frame) => frame < this.#index) ?? 0);
    });
    this.#later = iconButton("forward", "Next decision", () => {
      go(frames.find((frame) => frame > this.#index) ?? this.#index);
    });
    const title = html("header", {}, html("h2", {}, "Inside your bot"), this.#earlier, this.#later);
    this.element = html("section", { class: "rp-panel rp-insight" }, title, this.#body);
  }

  // Shows the latest decision so far, of the watching seat if that is one of the owner's.
  show(index, watcher) {
    this.#index = index;
    const own = this.animation.insights.filter(({ seat }) => seat === watcher);
    const insights = own.length ? own : this.animation.insights;
    const latest = insights.findLast(({ frame }) => frame <= index)?.frame;
    if (this.#shown === `${latest} ${watcher}`) return;
    this.#shown = `${latest} ${watcher}`;
    const parts = insights.filter(({ frame }) => frame === latest).map((one) => this.#part(one));
    if (!parts.length)
      parts.push(html("p", {}, "Its view, prints and time appear at its first decision."));
    this.#body.replaceChildren(...parts);
  }

  #part({ seat, when, answer, seconds, log, view, command }) {
    const facts = [when, cpuTime(seconds)].filter(Boolean).join(" · ");
    const fields = Object.entries(view ?? {}).flatMap(([name, value]) => [
      html("dt", {}, name),
      html("dd", {}, value),
    ]);
    return html(
      "div",
      {},
      html(
        "p",
        {},
        seatName(this.animation, seat),
        " ",
        answer && html("code", {}, answer),
        " ",
        html("small", {}, facts),
      ),
      printed(log),
      fields.length > 0 && html("dl", {}, fields),
      command && html("p", {}, html("small", {}, "To run it again under a debugger:")),
      command && html("pre", { class: "rp-log", tabindex: 0 }, command),
    );
  }
}
