// What the seat that looks on may know. For a spectator, `watcher` is null.

import { figure } from "./dom.js";

export function knowsScore(animation, frame, watcher, seat) {
  if (watcher === null || frame.open || animation.knows_all_scores) return true;
  return seat === watcher && animation.knows_own_score;
}

// A covered score still shows what it was when the last round ended.
export function scoreInWords(animation, index, watcher, seat) {
  const frame = animation.frames[index];
  if (knowsScore(animation, frame, watcher, seat)) return figure(frame.scores[seat]);
  const ended = animation.frames.findLast((earlier, at) => at < index && earlier.open);
  return ended ? `${figure(ended.scores[seat])}+?` : "?";
}

// The swings that have been seen by the time of frame `index`.
export function knownSwings(animation, index, watcher) {
  if (watcher === null) return animation.swings;
  // A chance of winning rests on what the seat cannot see.
  if (animation.chances.length) return [];
  return animation.swings.filter(
    ({ frame, seat }) => frame <= index && knowsScore(animation, {}, watcher, seat),
  );
}

// What a stand-in plays is no secret, so a fault would give a sealed move away.
export function knownFaults(animation, index) {
  const { sealed = [] } = animation.frames[index];
  return animation.faults.filter(({ action }) => !sealed.includes(action));
}

// A game with sealed moves has frames of its own for each seat.
export function seenBy(animation, watcher) {
  const frames = animation.seen_by[watcher];
  return frames ? { ...animation, frames } : animation;
}
