// <arena-table> seats a person at a game. The server decides all that they see and may do.

import { html, sentence } from "./dom.js";
import { MoveList } from "./moves.js";
import { Playback, SPEEDS } from "./playback.js";
import { resultPanel } from "./result.js";
import { Table } from "./table.js";

const POLL_MS = { first: 100, longest: 2000 };

// The server sends only the latest frames, and numbers their art afresh.
function prepend(earlier, latest) {
  for (const { put = [], fly = [] } of latest.frames)
    for (const piece of [...put, ...fly]) piece.art += earlier.art.length;
  latest.art = earlier.art.concat(latest.art);
  latest.table = earlier.table;
  const kept = earlier.frames.filter(({ move }) => move < latest.frames[0].move);
  latest.frames = kept.concat(latest.frames);
}

class ArenaTable extends HTMLElement {
  playback = new Playback(
    (duration) => this.#draw(duration),
    () => this.#offer(),
  );
  #moves = new MoveList();
  #caption = html("p", { class: "rp-caption", role: "status" });
  #stage = html("div", { class: "rp-stage", hidden: true });
  #choices = html("div", {
    class: "rp-choices",
    tabindex: -1,
    role: "group",
    "aria-label": "Your move",
  });
  #below = html("div", { class: "rp-below" });
  #answer;

  connectedCallback() {
    const pace = html(
      "select",
      { change: () => (this.playback.speed = Number(pace.value)) },
      SPEEDS.map((speed) => html("option", { value: speed, selected: speed === 1 }, `${speed}×`)),
    );
    const toolbar = html(
      "div",
      { class: "rp-toolbar" },
      html("label", {}, "Pace of the bots", pace),
    );
    const main = html("div", { class: "rp-main" }, this.#stage, this.#choices);
    const side = html("div", { class: "rp-side" }, this.#moves.element, toolbar);
    this.replaceChildren(html("div", { class: "rp-detailed" }, main, this.#below, side));
    addEventListener("resize", () => this.table?.fit());
    this.#wait("Dealing…");
    this.#ask({});
  }

  // Asks until the bots have moved. A lost connection is only a reason to ask again.
  async #ask({ body, waiting = false }, pause = POLL_MS.first) {
    const since = this.playback.frames?.at(-1)?.move ?? 0;
    const address = `${this.dataset.state}?since=${since}${waiting ? "&waiting" : ""}`;
    const headers = { "X-CSRFToken": this.dataset.token };
    const response = await fetch(address, body && { method: "POST", body, headers }).catch(
      () => null,
    );
    const answer = await response?.json().catch(() => null);
    if (answer?.table) {
      this.#receive(answer);
      if (answer.table.status !== "bots") return;
      waiting = true;
    } else if (response && response.status < 500 && !(response.ok && answer)) {
      this.playback.stop();
      return this.#stop(answer?.detail ?? "This game has been left, or you have been signed out.");
    } else if (!answer) {
      this.#wait("The site does not answer. Trying again…");
    } else if (answer.no_worker) {
      this.#wait("No worker is running. The game goes on as soon as one is.");
    }
    setTimeout(() => this.#ask({ waiting }, Math.min(pause * 1.2, POLL_MS.longest)), pause);
  }

  #receive(answer) {
    const earlier = this.#answer?.table.animation;
    answer.table.animation = answer.table.reel;
    this.#answer = answer;
    const { animation, seat, status } = answer.table;
    if (!animation) return this.#offer();
    if (earlier) prepend(earlier, animation);
    this.playback.frames = animation.frames;
    if (this.table) {
      // Earlier frames never change, so the pieces stay where they lie.
      this.table.pieces.animation = animation;
    } else {
      this.table = new Table(animation, seat);
      this.#stage.hidden = false;
      this.#stage.replaceChildren(this.table.element, this.#caption);
      // After a reload, go on from where the person last moved.
      const last = animation.frames.findLastIndex((frame) => frame.seat === seat);
      this.playback.go(last < 0 ? 0 : status === "person" ? Infinity : last);
    }
    this.playback.resume();
  }

  #draw(duration) {
    const { animation, seat } = this.#answer.table;
    const { index } = this.playback;
    this.table.show(index, seat, duration);
    this.#caption.replaceChildren(sentence(animation, animation.frames[index], seat));
    this.#moves.animation = animation;
    this.#moves.show(index, seat);
  }

  #offer() {
    const { table, notice, replay } = this.#answer;
    if (table.status === "failed")
      return this.#stop("The site could not run the bots. That is not your doing.");
    if (table.status === "bots") return;
    if (replay) {
      this.#below.replaceChildren(resultPanel(table.animation));
      const watch = html("a", { class: "button primary", href: replay }, "Watch the replay");
      return this.#choices.replaceChildren(watch, this.#again());
    }
    const parts = [...Map.groupBy(table.buttons, (button) => button.group)].flatMap(
      ([group, buttons]) => {
        const made = buttons.map(({ action, words }) =>
          html(
            "button",
            {
              type: "button",
              class: "button",
              "data-action": action,
              click: () => this.#move(action),
            },
            words,
          ),
        );
        return group
          ? html("div", { role: "group", "aria-label": group }, html("span", {}, group), made)
          : made;
      },
    );
    if (notice) parts.unshift(html("p", { role: "alert" }, notice));
    this.#choices.replaceChildren(...parts);
    // On a phone, bring the person's own mat out from under the buttons.
    if (this.querySelector(".rp-narrow"))
      this.#stage.parentElement.scrollIntoView({ block: "end" });
  }

  #move(action) {
    // The next Tab then finds the next buttons, and a second Enter cannot play one unseen.
    this.#choices.focus({ preventScroll: true });
    this.#wait("The bots are playing…");
    this.#ask({ body: new URLSearchParams({ action, moves: this.#answer.table.moves }) });
  }

  #wait(words) {
    this.#choices.replaceChildren(
      html("p", { class: "muted" }, html("span", { class: "spinner" }), words),
    );
  }

  #stop(words) {
    this.#choices.replaceChildren(html("p", { role: "alert" }, words), this.#again());
  }

  #again() {
    return html("a", { class: "button", href: this.dataset.again }, "Start a new game");
  }
}

customElements.define("arena-table", ArenaTable);
