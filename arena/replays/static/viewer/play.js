// <arena-table> seats a person at a game. The server decides all that they see and may do.
//
//   data-state     the address that gives the table, and takes moves
//   data-again     the address at which a new game starts
//   data-sign-in   the address at which to sign in

import { LOST } from "./asking.js";
import { Choices } from "./choices.js";
import { paintSeats } from "./colours.js";
import { html, keepInView } from "./dom.js";
import { Following } from "./following.js";
import { MoveList } from "./moves.js";
import { Playback, SPEEDS } from "./playback.js";
import { resultPanel } from "./result.js";
import { Table } from "./table.js";

const SENDING = "Sending your move…";
const FAILED = "The site could not run the bots. That is not your doing.";
const WAITING = "Waiting for the bots' turn.";
const USUAL_TURN_MS = 2000;

// The server sends only the latest frames, and numbers their art afresh.
function prepend(earlier, latest) {
  for (const { put = [], fly = [] } of latest.frames)
    for (const piece of [...put, ...fly])
      for (const side of ["art", "arrives_as"]) if (side in piece) piece[side] += earlier.art.length;
  latest.art = earlier.art.concat(latest.art);
  latest.table = earlier.table;
  const kept = earlier.frames.filter(({ move }) => move < latest.frames[0].move);
  latest.frames = kept.concat(latest.frames);
}

// Until the person's first move, it says why the game is already under way.
function openingNote(frames, person) {
  const moves = frames.filter(({ seat }) => seat !== undefined);
  const drawn = moves.filter(({ opening }) => opening).length;
  if (!drawn || moves.some(({ seat, opening }) => seat === person && !opening)) return "";
  const were = drawn === 1 ? "move was" : `${drawn} moves were`;
  return `The first ${were} drawn at random, so that games differ.`;
}

class ArenaTable extends HTMLElement {
  playback = new Playback(
    (duration) => this.#draw(duration),
    () => this.#offer(),
  );
  #following = new Following(this.dataset.state, (news) => this.#hear(news));
  #moves = new MoveList();
  #choices = new Choices();
  #main = html("div", { class: "rp-main" }, this.#choices.element);
  #below = html("div", { class: "rp-below" });
  #answer;
  #answeredAt = 0;
  // Why the last move was refused. It stays until the next.
  #notice = "";
  #isGone = false;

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
    const side = html("div", { class: "rp-side" }, this.#moves.element, toolbar);
    this.replaceChildren(html("div", { class: "rp-detailed" }, this.#main, this.#below, side));
    const fit = () => this.table?.fit();
    addEventListener("resize", fit);
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(this.#choices.element);
    // Another tab may have moved, left the game or signed in meanwhile.
    const catchUp = () => document.hidden || this.#following.catchUp();
    for (const event of ["focus", "online", "visibilitychange"]) addEventListener(event, catchUp);
    this.#choices.say("Dealing…", { busy: true });
    this.#following.catchUp();
  }

  #hear({ answer, moved, waiting, lost, signedOut, gone }) {
    const kept = this.#following.unsent ? " Your move is kept, and will be sent." : "";
    if (answer) {
      this.#receive(answer, moved);
    } else if (waiting) {
      const isSlow = waiting.no_worker || performance.now() - this.#answeredAt > USUAL_TURN_MS;
      this.#choices.say(isSlow ? `${WAITING} ${waiting.why}` : WAITING, { busy: !waiting.no_worker });
    } else if (lost) {
      this.#choices.say(LOST + kept, { busy: true });
    } else if (signedOut) {
      const link = { href: this.dataset.signIn, words: "Sign in to go on" };
      this.#choices.say(`You have been signed out.${kept}`, { link });
    } else {
      this.#isGone = true;
      this.playback.stop();
      this.#choices.say(gone);
      this.#choices.show(this.#again());
    }
  }

  #receive(answer, moved) {
    const { moves, status, reel: animation, seat } = answer.table;
    const earlier = this.#answer?.table;
    // Buttons that are still right stay, since a click on one may be under way.
    const isSame = moves === earlier?.moves && status === earlier.status && !this.#isGone;
    const isNews = moved || !isSame;
    if (isNews && animation && earlier?.reel) prepend(earlier.reel, animation);
    const whole = isNews ? animation : earlier.reel;
    this.#notice = answer.notice ?? this.#notice;
    if (this.#following.unsent) this.#choices.say(SENDING, { busy: true });
    else if (status === "bots") this.#choices.say(WAITING, { busy: true });
    else if (status === "failed") this.#choices.say(`${FAILED} ${answer.table.why_failed}`.trim());
    else this.#choices.say(this.#notice || openingNote(whole?.frames ?? [], seat));
    if (!isNews) return;
    [this.#answer, this.#answeredAt, this.#isGone] = [answer, performance.now(), false];
    this.#choices.show();
    if (!animation) return this.#offer();
    this.playback.frames = animation.frames;
    if (this.table) {
      // Earlier frames never change, so the pieces stay where they lie.
      this.table.pieces.animation = animation;
    } else {
      this.table = new Table(animation, seat, this.#choices.spots);
      paintSeats(this, animation.table.colours);
      this.table.caption.role = "status";
      this.#main.prepend(this.table.element);
      keepInView(this.#main);
      // After a reload, go on from where the person last moved.
      const last = animation.frames.findLastIndex((frame) => frame.seat === seat && !frame.opening);
      this.playback.go(last < 0 ? 0 : status === "person" ? Infinity : last);
    }
    this.playback.resume();
  }

  #draw(duration) {
    const { reel, seat } = this.#answer.table;
    const { index } = this.playback;
    this.table.show(index, seat, duration);
    this.#moves.animation = reel;
    this.#moves.show(index, seat);
  }

  #offer() {
    const { table, replay } = this.#answer;
    if (table.status === "failed") {
      this.#choices.show(this.#again());
    } else if (replay) {
      this.#below.replaceChildren(resultPanel(table.reel));
      const watch = html("a", { class: "button primary", href: replay }, "Watch the replay");
      this.#choices.show(watch, this.#again());
    } else if (table.status === "person" && !this.#following.unsent) {
      this.#choices.offer(table.buttons, table.button_art, (action) => this.#move(action, table.moves));
    }
  }

  #move(action, moves) {
    this.#notice = "";
    this.#choices.say(SENDING, { busy: true });
    this.#following.send(action, moves);
  }

  #again() {
    return html("a", { class: "button", href: this.dataset.again }, "Start a new game");
  }
}

customElements.define("arena-table", ArenaTable);
