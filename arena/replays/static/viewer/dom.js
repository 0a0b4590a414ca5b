// Builds elements. Strings always become text nodes, so names and logs can never be markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child !== false && child != null));
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M8 5.5v13M16 5.5v13M7 5.5h2v13H7zM15 5.5h2v13h-2z",
  again: "M5 12a7 7 0 1 0 2.5-5.4M6.5 3v4.5H11",
  back: "M14.5 6l-6 6 6 6",
  forward: "M9.5 6l6 6-6 6",
  start: "M7 6v12M17 6l-6 6 6 6",
  end: "M17 6v12M7 6l6 6-6 6",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  done: "M5 12.5l4.5 4.5L19 7.5",
  rules: "M8.5 9a3.5 3.5 0 1 1 5.3 3c-1.1.7-1.8 1.3-1.8 2.7M12 18.5v.1",
  expand: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
};

export function setIcon(button, name, label) {
  button.title = label;
  button.setAttribute("aria-label", label);
  // Replacing the icon under the pointer would swallow a click in progress.
  if (button.dataset.icon === name) return;
  button.dataset.icon = name;
  button.replaceChildren(
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] })),
  );
}

export function iconButton(name, label, click) {
  const button = html("button", { type: "button", class: "rp-button", click });
  setIcon(button, name, label);
  return button;
}

// A seat is known by its number as well as by its colour.
export function seatName(animation, seat) {
  return html(
    "span",
    { class: `rp-name rp-seat-${seat % 8}` },
    html("i", { "aria-hidden": "true" }, seat),
    html("bdi", {}, animation.seats[seat].short),
  );
}

// A frame in words. Python writes "{seat 2} takes 17", and the name goes in here.
export function sentence(animation, frame, watcher) {
  const parts = frame.words
    .split(/\{seat (\d+)\}/)
    .map((part, index) => (index % 2 && animation.seats[part] ? seatName(animation, Number(part)) : part));
  const aside = frame.aside && (watcher ?? frame.seat) === frame.seat ? ` (${frame.aside})` : null;
  return html("span", {}, parts, aside);
}

export function figure(number) {
  return String(Math.round(number * 100) / 100);
}

export function ordinal(rank) {
  return rank + ({ 1: "st", 2: "nd", 3: "rd" }[rank] ?? "th");
}

export function toggleFullscreen(element) {
  if (document.fullscreenElement) document.exitFullscreen();
  else element.requestFullscreen?.();
}

// Scrolls a table onto the screen as it appears, and again when it grows past the bottom edge.
// Someone who has scrolled away from it is left alone.
export function keepInView(element) {
  let earlier = 0;
  new ResizeObserver(() => {
    const { top, bottom, height } = element.getBoundingClientRect();
    const wasInView = top > -1 && top + earlier < innerHeight + 1;
    if (wasInView && bottom > innerHeight)
      element.scrollIntoView({ block: "end", behavior: "instant" });
    earlier = height;
  }).observe(element);
}

export const calm = matchMedia("(prefers-reduced-motion: reduce)");
