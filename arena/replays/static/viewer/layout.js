// Arranges the centre and the mats so that all of them fit the room, and draw as large as they can.

// As in games.drawing: the centre's number, and the top of a mat that holds its name and score.
export const CENTRE = -1;
export const HEADER = 30;
// The same words, when they stand at a mat's left instead.
export const SIDE = { width: 116, height: 66 };
const FOLDED_HEIGHT = 34;
const PLATE = { width: 150, widest: 230, height: 44 };
const AIRY = { gap: 16, margin: 14 };
const TIGHT = { gap: 7, margin: 8 };
// Pixels to a unit.
const SCALE = { comfortable: 0.7, legible: 0.5 };

function span(from, to) {
  return Array.from({ length: Math.max(0, to - from) }, (_, index) => from + index);
}

// Each arrangement is rows of areas. These go clockwise around the centre, from the bottom.
function rings(seats) {
  const pick = (indexes) => indexes.map((index) => seats[index]);
  const count = seats.length;
  const found = [];
  for (const sides of [0, 1]) {
    const rest = count - 2 * sides;
    if (rest < 0) continue;
    const below = sides ? Math.ceil(rest / 2) : Math.max(1, Math.floor(rest / 2));
    const middle = sides ? [seats[below], CENTRE, seats[count - 1]] : [CENTRE];
    const above = pick(span(below + sides, count - sides));
    found.push([above, middle, pick(span(0, below)).reverse()].filter((row) => row.length));
  }
  if (count % 2 && count > 3) {
    const half = (count + 1) / 2;
    const pairs = span(1, half).map((index) => [seats[index], seats[count - index]]);
    found.push([...pairs.slice(1).reverse(), [CENTRE], pairs[0], [seats[0]]]);
  }
  return found;
}

// These read like a page, with the watcher's mat and the centre nearest to the buttons.
function lists(seats, watcher) {
  const areas = watcher === null ? [CENTRE, ...seats] : [...seats.slice(1), CENTRE, seats[0]];
  return [1, 2, 3].map((columns) =>
    span(0, Math.ceil(areas.length / columns)).map((row) =>
      areas.slice(row * columns, (row + 1) * columns),
    ),
  );
}

// A box is an area's outline. `shift` leads from its corner to the one that pieces are placed from.
function matBox([width, height], style) {
  if (style === "folded") return { style, width, height: FOLDED_HEIGHT, shift: [0, 0] };
  if (style === "full") return { style, width, height, shift: [0, 0] };
  return {
    style,
    width: width + SIDE.width,
    height: Math.max(height - HEADER, SIDE.height),
    shift: [SIDE.width, -HEADER],
  };
}

function measure(rows, boxOf, { gap, margin }) {
  const across = (row) => row.reduce((sum, area) => sum + boxOf(area).width + gap, -gap);
  const width = Math.max(...rows.map(across)) + 2 * margin;
  const boxes = new Map();
  let top = margin;
  for (const row of rows) {
    const tall = Math.max(...row.map((area) => boxOf(area).height));
    let left = (width - across(row)) / 2;
    for (const area of row) {
      const box = boxOf(area);
      boxes.set(area, { ...box, left, top: top + (tall - box.height) / 2 });
      left += box.width + gap;
    }
    top += tall + gap;
  }
  return { boxes, width, height: top - gap + margin };
}

// A board has no mats. Each seat gets a name plate, above the board or beside it.
export function arrangeBoard({ centre, seats, width, height }) {
  const { gap, margin } = TIGHT;
  const middle = { style: "full", width: centre[0], height: centre[1], shift: [0, 0] };
  const plate = (wide) => ({ style: "plate", width: wide, height: PLATE.height, shift: [0, 0] });
  const across = Math.min(seats, Math.max(2, Math.floor((centre[0] + gap) / (PLATE.width + gap))));
  const even = Math.min(Math.max((centre[0] + gap) / across - gap, PLATE.width), PLATE.widest);
  const rows = span(0, Math.ceil(seats / across)).map((row) =>
    span(row * across, Math.min((row + 1) * across, seats)),
  );
  const above = measure([...rows, [CENTRE]], (area) => (area === CENTRE ? middle : plate(even)), TIGHT);

  const column = seats * (PLATE.height + gap) - gap;
  const tall = Math.max(column, centre[1]);
  const boxes = new Map(
    span(0, seats).map((seat) => {
      const top = margin + (tall - column) / 2 + seat * (PLATE.height + gap);
      return [seat, { ...plate(PLATE.width), left: margin, top }];
    }),
  );
  const left = PLATE.width + 2 * margin;
  boxes.set(CENTRE, { ...middle, left, top: margin + (tall - centre[1]) / 2 });
  const beside = { boxes, width: left + centre[0] + margin, height: tall + 2 * margin };
  const scale = (layout) => Math.min(width / layout.width, height / layout.height);
  return scale(beside) > scale(above) ? beside : above;
}

// Takes the areas' sizes, the seat that looks on or null, and the room in pixels.
// Returns each area's box and the whole size. If the table `folds`, mats other than the watcher's
// and that of `inFocus` show only their name and score.
export function arrange({ centre, mats, watcher, inFocus, width, height }) {
  const seats = mats.map((_, index) => (index + (watcher ?? 0)) % mats.length);
  const middle = { style: "full", width: centre[0], height: centre[1], shift: [0, 0] };
  const measured = (arrangements, spacing, styleOf) =>
    arrangements.map((rows) =>
      measure(rows, (area) => (area === CENTRE ? middle : matBox(mats[area], styleOf(area))), spacing),
    );
  const scale = (layout) => Math.min(width / layout.width, height / layout.height);
  // A later one is plainer, so it must draw clearly larger to be chosen.
  const best = (layouts, gain = 1) =>
    layouts.reduce((one, other) => (scale(other) > gain * scale(one) ? other : one));

  const ring = best(measured(rings(seats), AIRY, () => "full"));
  if (scale(ring) >= SCALE.comfortable) return ring;
  const listed = (styleOf) => best(measured(lists(seats, watcher), TIGHT, styleOf));
  const whole = best([ring, listed(() => "full"), listed(() => "beside")], 1.05);
  if (scale(whole) >= SCALE.legible) return whole;
  const folded = (open) => listed((seat) => (seat === open || seat === watcher ? "full" : "folded"));
  // Judged with a rival's mat open, so that the choice is the same on every move.
  if (scale(folded(seats.at(-1))) < 1.2 * scale(whole)) return whole;
  return { ...folded(inFocus), folds: true };
}
