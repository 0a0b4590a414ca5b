// The places on the table that a person clicks to play, by mouse, by touch or by keyboard.

import { svg } from "./dom.js";
import { poser, shapesOf } from "./pieces.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// An arrow key keeps to its row or column, unless a spot beside that is far nearer.
const SIDEWAYS_COST = 3;

export function spotKey({ at, width, height }) {
  return [...at, width, height].join(" ");
}

export class Spots {
  element = svg("g", {
    class: "rp-spots",
    role: "group",
    "aria-label": "Your move on the table",
    tabindex: -1,
    keydown: (event) => this.#press(event),
  });
  #offered = [];
  #boxes;
  // Where the person last pointed. The keys go on from there.
  #last = null;

  // Takes {spot, words, actions, chosen, pick} for each, and the art that their pieces refer to.
  show(offered = [], art = []) {
    // A second Enter must not play the next move unseen, so no spot takes over the focus.
    if (this.element.contains(document.activeElement)) this.element.focus({ preventScroll: true });
    this.#offered = offered.map((offer) => this.#made(offer, art));
    this.element.replaceChildren(...this.#offered.flatMap(({ node, extras }) => [node, ...extras.keys()]));
    if (this.#boxes) this.place(this.#boxes);
    this.#nearest()?.node.setAttribute("tabindex", 0);
  }

  // `boxes` are those of layout.js, by area.
  place(boxes) {
    this.#boxes = boxes;
    const pose = poser(boxes);
    for (const offer of this.#offered) {
      const [area, x, y] = offer.spot.at;
      const { left, top, shift, style } = boxes.get(area);
      offer.point = [left + shift[0] + x, top + shift[1] + y];
      offer.node.style.transform = pose(offer.spot);
      for (const [node, piece] of offer.extras) node.style.transform = pose(piece);
      for (const node of [offer.node, ...offer.extras.keys()])
        node.style.display = style === "folded" ? "none" : "";
    }
  }

  #made(offer, art) {
    const { spot, words, action, chosen, pick } = offer;
    const { width, height } = spot;
    const made = { ...offer, extras: new Map() };
    made.node = svg(
      "g",
      {
        class: "rp-spot",
        role: "button",
        tabindex: -1,
        "aria-label": words,
        "aria-pressed": chosen && "true",
        "data-action": action,
        // Quick bots can put the next spots under the second half of a double click.
        click: ({ detail }) => detail > 1 || pick(),
        focus: () => this.#follow(made),
      },
      svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: 4 }),
    );
    for (const kind of ["preview", "mark"].filter((kind) => spot[kind])) {
      const attributes = { class: `rp-${kind}`, "aria-hidden": "true" };
      made.extras.set(svg("g", attributes, shapesOf(art[spot[kind].art])), spot[kind]);
    }
    return made;
  }

  // The spots are one stop for the Tab key.
  #follow(offer) {
    this.#last = offer.point;
    for (const { node } of this.#offered) node.setAttribute("tabindex", node === offer.node ? 0 : -1);
  }

  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const here = this.#offered.find(({ node }) => node === event.target);
    if (event.key in ARROWS) {
      (here ? this.#beside(here, ARROWS[event.key]) : this.#nearest())?.node.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) here?.pick();
    } else if (event.key === "Escape") {
      this.#offered.find(({ chosen }) => chosen)?.pick();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  #nearest() {
    const [x, y] = this.#last ?? [0, 0];
    return cheapest(this.#offered, ({ point }) => Math.hypot(point[0] - x, point[1] - y));
  }

  // Left and right go through all spots in reading order, so that none is out of reach.
  #beside(here, [right, down]) {
    if (right) {
      const order = this.#offered.toSorted(({ point: a }, { point: b }) => a[1] - b[1] || a[0] - b[0]);
      return order.at((order.indexOf(here) + right) % order.length);
    }
    const ahead = ({ point }) => down * (point[1] - here.point[1]);
    const aside = ({ point }) => Math.abs(point[0] - here.point[0]);
    const candidates = this.#offered.filter((offer) => ahead(offer) > 0);
    return cheapest(candidates, (offer) => ahead(offer) + SIDEWAYS_COST * aside(offer));
  }
}

function cheapest(items, cost) {
  return items.toSorted((one, other) => cost(one) - cost(other))[0];
}
