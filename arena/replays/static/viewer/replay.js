// <arena-replay> shows the games of a match.
//
//   data-games, data-number   how many games there are, and which to open (from 1)
//   data-page                 the address of a game's page, with NUMBER in it; its frames lie
//                             beside it. Without it, the frames are in this document.
//   data-rules                the address of the game's rules
//   data-chances              the address of the evidence for the chances of winning
//   data-mode                 "page": everything, with the keyboard and the address bar
//                             "compact": the table, game after game; "screen": one game, briskly
// It fires "replay-ended" when a game has played to its end, or cannot be shown.

import { LOST, ask } from "./asking.js";
import { Chances } from "./chances.js";
import { hasRunningScores, scoreChart } from "./chart.js";
import { paintSeats } from "./colours.js";
import { Controls, KEY_HELP, handleKey, playbackKeys } from "./controls.js";
import { calm, html, keepInView, setIcon, toggleFullscreen } from "./dom.js";
import { Insights } from "./insight.js";
import { MoveList } from "./moves.js";
import { Playback } from "./playback.js";
import { resultPanel } from "./result.js";
import { seenBy } from "./secrets.js";
import { Table } from "./table.js";
import { Toolbar } from "./toolbar.js";

const FIRST_MOVE_MS = 900;
const NEXT_GAME_MS = 6000;
const RETRY_MS = 3000;

class ArenaReplay extends HTMLElement {
  watcher = null;
  playback = new Playback(
    (duration) => this.#draw(duration),
    () => this.#ended(),
  );
  #controls = new Controls(this.playback);
  #toolbar = new Toolbar(this);
  #main = html("div", { class: "rp-main" }, this.#controls.element);
  #below = html("div", { class: "rp-below" });
  #side = html("div", { class: "rp-side" });
  #resizes = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
  #pageLink = html("a", { class: "rp-button" });
  #charts = [];
  #panels = [];
  #moves;
  #drawnFor;
  #wanted;
  #timer;

  connectedCallback() {
    this.games = Number(this.dataset.games);
    this.mode = this.dataset.mode;
    this.playback.speed = this.mode === "screen" ? 2 : 1;
    // A click anywhere in it then brings the keys here.
    this.tabIndex = -1;
    this.#resizes.observe(this);
    this.listening = new AbortController();
    const { signal } = this.listening;
    const keys = {
      ...playbackKeys(this.playback),
      p: () => this.open(this.number - 1),
      n: () => this.open(this.number + 1),
      f: () => toggleFullscreen(this),
    };
    const onKey = (event) => this.animation && handleKey(event, keys);
    (this.mode === "page" ? document : this).addEventListener("keydown", onKey, { signal });
    addEventListener("resize", () => this.fit(), { signal });
    if (this.mode !== "page") return this.open(Number(this.dataset.number));
    // Not `location`, which a playing replay may already have written over.
    addEventListener("hashchange", ({ newURL }) => this.#followLink(newURL), { signal });
    keepInView(this.#main);
    this.#followLink(location.href);
  }

  disconnectedCallback() {
    this.#wanted = null;
    this.playback.stop();
    clearTimeout(this.#timer);
    this.#resizes.disconnect();
    this.listening.abort();
  }

  #followLink(address) {
    const link = new URLSearchParams(new URL(address).hash.slice(1));
    const whole = (name) => (/^\d+$/.test(link.get(name)) ? Number(link.get(name)) : null);
    this.watcher = whole("seat");
    const number = whole("game") || this.number || Number(this.dataset.number);
    this.open(Math.min(number, this.games), whole("move"), link.has("then"));
  }

  // A link to what is on the screen.
  address() {
    const link = new URLSearchParams();
    if (!this.dataset.page) link.set("game", this.number);
    const { frames, index, playing, atEnd } = this.playback;
    if (!playing) link.set("move", frames[index].move);
    // The result, a round's start and a sequel have the number of the move that they follow.
    if (!playing && frames[index].move === frames[index - 1]?.move)
      link.set("then", atEnd ? "result" : "round");
    if (this.watcher !== null) link.set("seat", this.watcher);
    const address = new URL(this.dataset.page?.replace("NUMBER", this.number) ?? "", location);
    address.hash = link;
    return address.href;
  }

  // Gives the game, or else why not and whether that may pass.
  async #fetch(number) {
    if (!this.dataset.page)
      return { animation: JSON.parse(document.getElementById(`game-${number}`).textContent) };
    const reply = await ask(`${this.dataset.page.replace("NUMBER", number)}frames.json`);
    if (!reply) return { trouble: LOST, passing: true };
    if (reply.body.frames) return { animation: reply.body };
    const why = reply.body.detail ?? "Reload the page to try again.";
    return { trouble: `This game cannot be shown. ${why}` };
  }

  // With `then`, it opens on what follows the move: the result, or the next round's start.
  async open(number, move = null, then = false) {
    if (number < 1 || number > this.games) return;
    const wanted = (this.#wanted = {});
    this.playback.stop();
    clearTimeout(this.#timer);
    const { animation, trouble, passing } = await this.#fetch(number);
    if (wanted !== this.#wanted) return;
    if (trouble) {
      this.animation = null;
      if (this.textContent !== trouble)
        this.replaceChildren(html("p", { class: "rp-notice", role: "alert" }, trouble));
      if (passing) this.#timer = setTimeout(() => this.open(number, move, then), RETRY_MS);
      this.dispatchEvent(new Event("replay-ended", { bubbles: true }));
      return;
    }
    [this.animation, this.number] = [animation, number];
    if (!animation.seats[this.watcher]) this.watcher = null;
    this.#build();
    const linked = then
      ? animation.frames.findLastIndex((frame) => frame.move <= move)
      : animation.frames.findIndex((frame) => frame.move >= move);
    Object.assign(this.playback, {
      frames: animation.frames,
      index: linked < 0 ? animation.frames.length - 1 : linked,
    });
    if (move === null && (!calm.matches || this.mode === "screen"))
      this.playback.play(FIRST_MOVE_MS);
    this.#draw(0);
  }

  #build() {
    const { animation } = this;
    const { go } = this.playback;
    const detailed = this.mode === "page";
    this.table?.element.remove();
    this.table = new Table(animation);
    this.#drawnFor = null;
    paintSeats(this, animation.table.colours);
    this.#main.prepend(this.table.element);
    if (detailed) {
      const moves = (this.#moves = new MoveList(animation, go));
      const insights = animation.insights.length ? [new Insights(animation, go)] : [];
      this.#charts = [
        animation.chances.length && new Chances(animation, go, this.dataset.chances),
        hasRunningScores(animation) && scoreChart(animation, go),
      ].filter(Boolean);
      this.#panels = [...this.#charts, ...insights, moves];
      this.result = resultPanel(animation);
      const keys = KEY_HELP.map(([key, use]) => html("span", {}, html("kbd", {}, key), ` ${use}`));
      const help = html("p", { class: "rp-keys" }, keys);
      const charts = html("div", { class: "rp-charts" }, this.#charts.map(({ element }) => element));
      this.#below.replaceChildren(this.result, charts, help);
      this.#side.replaceChildren(...[...insights, moves].map((panel) => panel.element));
      this.#toolbar.show();
    } else if (!this.#pageLink.parentNode) {
      const rules = html("a", { class: "rp-button", href: this.dataset.rules });
      setIcon(rules, "rules", `Rules of ${animation.title}`);
      setIcon(this.#pageLink, "expand", "Open the full replay");
      this.#controls.element.append(rules, this.#pageLink);
    }
    // The buttons stay in place from game to game, and so keep the focus.
    const main = this.#main;
    if (this.contains(main)) return;
    const parts = detailed ? [this.#toolbar.element, main, this.#below, this.#side] : [main];
    this.replaceChildren(html("div", { class: detailed ? "rp-detailed" : null }, parts));
  }

  watchAs(seat) {
    this.watcher = seat;
    this.#draw(0);
  }

  fit() {
    if (!this.animation) return;
    this.table.fit();
    for (const chart of this.#charts) {
      chart.fit();
      chart.show(this.playback.index, this.watcher);
    }
  }

  #draw(duration) {
    const { index, atEnd, playing } = this.playback;
    const frame = this.animation.frames[index];
    this.dataset.move = frame.move;
    if (this.mode === "compact") this.#pageLink.href = this.address();
    this.#controls.show();
    // A screen reader follows steps made by hand, and is spared the running commentary.
    this.table.caption.setAttribute("aria-live", playing ? "off" : "polite");
    if (this.#drawnFor !== this.watcher) {
      const seen = seenBy(this.animation, (this.#drawnFor = this.watcher));
      this.table.pieces.restart(seen);
      if (this.#moves) this.#moves.animation = seen;
    }
    this.table.show(index, this.watcher, duration);
    if (this.result) this.result.hidden = !atEnd;
    for (const panel of this.#panels) panel.show(index, this.watcher);
    clearTimeout(this.#timer);
    // Browsers limit how often the address may change, and scrubbing would pass that limit.
    if (this.mode === "page")
      this.#timer = setTimeout(() => history.replaceState(null, "", this.address()), 200);
  }

  #ended() {
    this.dispatchEvent(new Event("replay-ended", { bubbles: true }));
    if (this.mode !== "compact") return;
    this.#timer = setTimeout(() => this.open((this.number % this.games) + 1), NEXT_GAME_MS);
  }
}

customElements.define("arena-replay", ArenaReplay);
