// What a person who plays may do: spots on the table, buttons below it, and a line on what goes on.

import { html } from "./dom.js";
import { narrowed } from "./picking.js";
import { Spots } from "./spots.js";

const HINT = {
  pointer: "Your move: choose on the table.",
  keys: " By keyboard: Tab, the arrows, Enter.",
};

export class Choices {
  #spinner = html("span", { class: "spinner", hidden: true });
  #words = html("span");
  #news = html("p", { role: "status" }, this.#spinner, this.#words);
  #said;
  spots = new Spots();
  element = html(
    "div",
    { class: "rp-choices", tabindex: -1, role: "group", "aria-label": "Your move" },
    this.#news,
  );

  // `link` is {href, words}. It opens in a new tab, so that this one keeps an unsent move.
  say(words = "", { busy = false, link } = {}) {
    this.#spinner.hidden = !busy;
    if (words === this.#said) return;
    this.#said = words;
    const anchor = link ? [" ", html("a", { href: link.href, target: "_blank" }, link.words)] : [];
    this.#words.replaceChildren(words, ...anchor);
    this.#news.classList.toggle("rp-silent", !words);
  }

  show(...parts) {
    this.spots.show();
    while (this.#news.nextSibling) this.#news.nextSibling.remove();
    this.element.append(...parts);
  }

  // Takes the buttons of games.drawing with their art, and what to call with an action.
  offer(all, art, choose, clicked = []) {
    const { spots, buttons } = narrowed(all, clicked, {
      choose: (action) => {
        this.show();
        choose(action);
      },
      goOn: (longer) => this.offer(all, art, choose, longer),
    });
    const made = ({ action, words }) => {
      const click = (event) => {
        // Quick bots can put the next buttons under the second half of a double click.
        if (event.detail > 1) return;
        // The next Tab then finds the next buttons, and a second Enter cannot play one unseen.
        this.element.focus({ preventScroll: true });
        this.show();
        choose(action);
      };
      return html("button", { type: "button", class: "button", "data-action": action, click }, words);
    };
    const parts = [...Map.groupBy(buttons, ({ group }) => group)].flatMap(([group, members]) =>
      group
        ? html("div", { role: "group", "aria-label": group }, html("span", {}, group), members.map(made))
        : members.map(made),
    );
    if (clicked.length) {
      const click = () => this.offer(all, art, choose);
      parts.push(html("button", { type: "button", class: "button", click }, "Choose again"));
    } else if (spots.length) {
      parts.unshift(html("p", { class: "rp-hint" }, HINT.pointer, html("span", {}, HINT.keys)));
    }
    this.show(...parts);
    this.spots.show(spots, art);
    // It keeps its greatest height, so that the table does not change size on every move.
    this.element.style.setProperty("--rp-held", `${this.element.offsetHeight}px`);
  }
}
