// Keeps the pieces on the cloth in step with a frame, and slides them there.

import { svg } from "./dom.js";
import { HEADER } from "./layout.js";

const EASE = "cubic-bezier(.3, .1, .2, 1)";
const GRAVITY = "cubic-bezier(.45, 0, .9, .6)";

export function shapesOf(art) {
  return art.map(([tag, attributes, words]) => svg(tag, attributes, words));
}

// Takes the boxes of layout.js, and gives a function from a piece to its CSS transform.
export function poser(boxes) {
  return (piece, [area, x, y] = piece.at, wide = 1, tall = 1) => {
    const { left, top, height, shift, style } = boxes.get(area);
    // What lies on a part of the mat that is not shown stays with its own seat.
    const down = { full: y, beside: Math.max(y, HEADER + 8) }[style] ?? Math.min(y, height / 2);
    const scale = piece.scale ?? 1;
    const turn = `rotate(${piece.tilt ?? 0}deg) scale(${scale * wide}, ${scale * tall})`;
    return `translate(${left + shift[0] + x}px, ${top + shift[1] + down}px) ${turn}`;
  };
}

export class Pieces {
  element = svg("g");
  #drawn = new Map();
  #lying = new Map();
  #at = -1;

  constructor(animation) {
    this.animation = animation;
  }

  // Takes the same game as another watcher sees it.
  restart(animation) {
    [this.animation, this.#lying, this.#at] = [animation, new Map(), -1];
  }

  // Frames hold only changes, so going back starts again from the first.
  #seek(index) {
    if (index < this.#at) [this.#lying, this.#at] = [new Map(), -1];
    while (this.#at < index) {
      const frame = this.animation.frames[++this.#at];
      for (const key of frame.drop ?? []) this.#lying.delete(key);
      for (const piece of frame.put ?? []) this.#lying.set(piece.key, piece);
    }
  }

  // `boxes` are those of layout.js, by area.
  show(index, watcher, boxes, duration) {
    const stepped = index === this.#at + 1;
    this.#seek(index);
    const visible = (piece) =>
      watcher === null
        ? piece.cover_of === undefined
        : (piece.secret_of ?? watcher) === watcher && piece.cover_of !== watcher;
    const pose = poser(boxes);
    const unfolded = (piece) => boxes.get(piece.at[0]).style !== "folded";
    const pieces = [...this.#lying.values()].filter(visible).filter(unfolded);
    pieces.sort(
      (a, b) => (a.layer ?? 0) - (b.layer ?? 0) || a.at[1] - b.at[1] || a.at[2] - b.at[2],
    );
    const leaving = this.#drawn;
    this.#drawn = new Map();
    for (const piece of pieces) {
      this.#drawn.set(
        piece.key,
        this.#place(piece, leaving.get(piece.key), pose, duration, stepped),
      );
      leaving.delete(piece.key);
    }
    for (const { node } of leaving.values()) node.remove();
    [...this.#drawn.values()].forEach(({ node }, order) => {
      const there = this.element.children[order];
      if (there !== node) this.element.insertBefore(node, there ?? null);
    });

    if (!stepped || !duration) return;
    (this.animation.frames[index].fly ?? []).filter(visible).forEach((piece, order) => {
      this.#fly(piece, pose, duration, order);
    });
  }

  #place(piece, old, pose, duration, stepped) {
    const node = old?.node ?? svg("g", { "data-piece": piece.key });
    if (old?.art !== piece.art) {
      const was = old ? piece.flips && old.art : stepped && piece.arrives_as;
      if (duration && this.#differs(was, piece.art)) this.#flip(node, was, piece, duration);
      else node.replaceChildren(...this.#shapes(piece));
    }
    const transform = pose(piece);
    let motion = old?.motion;
    if (transform !== old?.transform) {
      motion?.cancel();
      node.style.transform = transform;
      if (duration && old) {
        motion = node.animate(
          { transform: [old.transform, transform] },
          { duration, easing: EASE },
        );
      } else if (duration && stepped) {
        motion = this.#enter(node, piece, pose, duration);
      }
    }
    return { node, transform, motion, art: piece.art };
  }

  // In a hand game, the same art can have two numbers.
  #differs(was, now) {
    const { art } = this.animation;
    return Number.isInteger(was) && JSON.stringify(art[was]) !== JSON.stringify(art[now]);
  }

  #flip(node, was, piece, duration) {
    const [down, up] = [was, piece.art].map((art) => svg("g", {}, this.#shapes({ art })));
    node.replaceChildren(down, up);
    const [flat, edgeOn] = ["scale(1, 1)", "scale(0, 1.15)"];
    const timing = { duration: duration * 0.7, delay: duration * (piece.delay ?? 0), fill: "backwards" };
    up.animate({ transform: [edgeOn, edgeOn, flat] }, timing);
    down.animate({ transform: [flat, edgeOn, edgeOn] }, { ...timing, fill: "both" }).onfinish = () => down.remove();
  }

  #enter(node, piece, pose, duration) {
    const timing = { duration, easing: EASE, fill: "backwards" };
    if (piece.falls && piece.comes_from) {
      const [area, x, y] = piece.at;
      const rebound = pose(piece, [area, x, y - Math.abs(y - piece.comes_from[2]) / 14]);
      const keyframes = [
        { transform: pose(piece, piece.comes_from), easing: GRAVITY },
        { transform: pose(piece), offset: 0.7, easing: "ease-out" },
        { transform: rebound, easing: "ease-in" },
        { transform: pose(piece) },
      ];
      return node.animate(keyframes, duration);
    }
    if (piece.turns_over) {
      const edgeOn = pose(piece, piece.comes_from, 0, 0.9);
      return node.animate({ transform: [edgeOn, pose(piece)] }, { ...timing, delay: duration / 4 });
    }
    if (piece.comes_from) {
      return node.animate({ transform: [pose(piece, piece.comes_from), pose(piece)] }, timing);
    }
    // A candle lights when its tile has landed.
    const delay = duration * (piece.delay ?? (this.animation.frames[this.#at].fly ? 0.7 : 0));
    const transform = [pose(piece, piece.at, 0.4, 0.4), pose(piece)];
    return node.animate(
      { transform, opacity: [0, 1] },
      { ...timing, duration: duration / 2, delay },
    );
  }

  #fly(piece, pose, duration, order) {
    const node = svg("g", { opacity: 0 }, this.#shapes(piece));
    this.element.after(node);
    const flight = node.animate(
      [
        { transform: pose(piece, piece.comes_from), opacity: 1, easing: EASE },
        { transform: pose(piece), opacity: 1, offset: 0.8 },
        { transform: pose(piece), opacity: 0 },
      ],
      { duration: duration * 1.2, delay: (duration * Math.min(order, 12)) / 16 },
    );
    flight.onfinish = flight.oncancel = () => node.remove();
  }

  #shapes(piece) {
    return shapesOf(this.animation.art[piece.art]);
  }
}
