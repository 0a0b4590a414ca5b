// The clock of a replay: which frame shows, and when the next one comes.

import { calm } from "./dom.js";

export const SPEEDS = [0.5, 1, 2, 4, 8];
const BEAT_MS = { quiet: 420, usual: 1100, reveal: 2200, result: 3500 };

export class Playback {
  frames = [];
  index = 0;
  speed = 1;
  playing = false;
  #timer;
  #shownAt = 0;

  // `draw(duration)` shows the present frame; `ended()` is called when play runs out of frames.
  constructor(draw, ended) {
    [this.draw, this.ended] = [draw, ended];
  }

  get atEnd() {
    return this.index >= this.frames.length - 1;
  }

  get #beat() {
    const frame = this.frames[this.index];
    const kind = frame.open ? "result" : frame.reveals ? "reveal" : frame.quiet ? "quiet" : "usual";
    return BEAT_MS[kind] / this.speed;
  }

  #show(index) {
    const target = Math.max(0, Math.min(index, this.frames.length - 1));
    const near = Math.abs(target - this.index) === 1 && !calm.matches;
    this.index = target;
    this.#shownAt = performance.now();
    this.draw(near ? Math.min(this.#beat * 0.85, 650) : 0);
  }

  // Going to a frame by hand stops the clock.
  go = (index) => {
    this.stop();
    this.#show(index);
  };

  stop() {
    clearTimeout(this.#timer);
    this.playing = false;
  }

  play(delay = 0) {
    this.stop();
    this.playing = true;
    this.#timer = setTimeout(this.#tick, delay);
  }

  // Plays on through frames that have just arrived, once the present one has had its time.
  resume() {
    if (!this.playing) this.play(this.atEnd ? 0 : this.#shownAt + this.#beat - performance.now());
  }

  #tick = () => {
    if (!this.atEnd) {
      this.playing = this.index + 2 < this.frames.length;
      this.#show(this.index + 1);
    }
    if (!this.atEnd) return this.play(this.#beat);
    this.playing = false;
    this.ended?.();
  };

  toggle = () => {
    if (this.playing) return this.go(this.index);
    const again = this.atEnd;
    this.play(again ? BEAT_MS.quiet : 0);
    this.#show(again ? 0 : this.index);
  };

  // The next or previous frame at which something happens.
  skip(direction) {
    let index = this.index + direction;
    while (this.frames[index]?.quiet) index += direction;
    this.go(index);
  }

  changeSpeed(steps) {
    this.speed = SPEEDS[SPEEDS.indexOf(this.speed) + steps] ?? this.speed;
    this.draw(0);
  }
}
