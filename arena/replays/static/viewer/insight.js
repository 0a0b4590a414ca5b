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
  #watcher = null;
  #shown;
  #uncovered = false;

  constructor(animation, go) {
    this.animation = animation;
    this.#earlier = iconButton("back", "Previous decision", () => {
      go(this.#insights.findLast(({ frame }) => frame < this.#index)?.frame ?? 0);
    });
    this.#later = iconButton("forward", "Next decision", () => {
      go(this.#insights.find(({ frame }) => frame > this.#index)?.frame ?? this.#index);
    });
    const title = html("header", {}, html("h2", {}, "Inside your bot"), this.#earlier, this.#later);
    this.element = html("section", { class: "rp-panel rp-insight" }, title, this.#body);
  }

  get #insights() {
    return this.animation.insights.filter(({ seat }) => seat === (this.#watcher ?? seat));
  }

  // Shows the latest decision so far.
  show(index, watcher) {
    if (watcher !== this.#watcher) this.#uncovered = false;
    [this.#index, this.#watcher] = [index, watcher];
    const insights = this.#insights;
    const latest = insights.findLast(({ frame }) => frame <= index)?.frame;
    if (this.#shown === `${latest} ${watcher}`) return;
    this.#shown = `${latest} ${watcher}`;
    const parts = insights.filter(({ frame }) => frame === latest).map((one) => this.#part(one));
    const instead = insights.length
      ? "Its view, prints and time appear at its first decision."
      : `Seat ${watcher} cannot see inside your bot.`;
    this.#body.replaceChildren(...(parts.length ? parts : [html("p", {}, instead)]));
  }

  // A bot may be told what a real table hides, such as its rivals' chips, and may print it.
  #covered(parts) {
    if (this.#watcher === null) return parts;
    const cover = html(
      "details",
      { open: this.#uncovered, toggle: () => (this.#uncovered = cover.open) },
      html("summary", {}, "Its view and prints, which may give away what is covered"),
      parts,
    );
    return cover;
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
      this.#covered([...printed(log), fields.length > 0 && html("dl", {}, fields)]),
      command && folded(command),
    );
  }
}

/** A beginner needs no terminal, so the command is there only for those who ask. */
function folded(command) {
  const details = html(
    "details",
    {},
    html("summary", {}, html("small", {}, "If you use a terminal: debug this move")),
    html("pre", { class: "rp-log", tabindex: 0 }, command),
  );
  details.addEventListener("toggle", () => details.scrollIntoView({ block: "nearest" }));
  return details;
}
