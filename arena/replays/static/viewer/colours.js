// A game's own colours for its seats, such as dark and light, in place of those in table.css.

const MOST_COLOURS = 8;

export function paintSeats(element, colours) {
  // White on a white panel, or black on a black one, needs an outline.
  element.style.setProperty("--rp-seat-edge", colours.length ? "0 0 0 1px #8889" : "");
  for (let seat = 0; seat < MOST_COLOURS; seat++) {
    const colour = colours[seat];
    const lightness = (limit) => `oklch(from ${colour} ${limit} c h)`;
    const shades = {
      seat: colour,
      // Its number is white on a dark colour, and black on a light one.
      "on-seat": `oklch(from ${colour} clamp(0.2, (0.6 - l) * 999, 1) 0 0)`,
      stroke: `light-dark(${lightness("min(l, 0.66)")}, ${lightness("max(l, 0.58)")})`,
    };
    for (const [name, shade] of Object.entries(shades))
      element.style.setProperty(`--rp-${name}-${seat}`, colour ? shade : "");
  }
}
